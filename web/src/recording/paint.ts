import type { Frames, Series } from "@api";
import type { Surface } from "../charts/canvas";
import { clockTicks, frameTimeScale, linearScale, timeScale, type ValueScale } from "../charts/scale";
import { clamp, item, length, lowerBound } from "../data/lists";
import type { Span } from "../data/model";
import type { Lane, Line } from "./lanes";
import { betweenReadings, indicesIn, JANK, lagOf, type Samples } from "./samples";
import { unitOf } from "./units";
import { catalog } from "../text/catalog";

export const JANK_COLORS = ["frame-on-time", "small-jank", "jank", "big-jank"];
const MARGIN = 10;
const MARKERS_HEIGHT = 22;
const LEAST_CEILING_MS = 25;
// An axis from 0 would flatten these.
const FAR_FROM_ZERO = ["°C", "mV"];

/** The ticks that tell of `view`. */
const ticksOf = (series: Series, view: Span): Span => ({
  start: view.start + lagOf(series),
  end: view.end + lagOf(series),
});

export function laneScale(lane: Lane, samples: Samples, view: Span, height: number): ValueScale {
  let [low, high] = [Infinity, -Infinity];
  for (const { series } of lane.lines) {
    const { start, end } = indicesIn(samples.times, ticksOf(series, view));
    for (let i = start; i < end; i++) {
      low = Math.min(low, series.min[i] ?? Infinity);
      high = Math.max(high, series.max[i] ?? -Infinity);
    }
  }
  if (low > high) return { y: () => height, ticks: [] };
  const { size } = unitOf(lane.metric);
  const floating = FAR_FROM_ZERO.includes(lane.metric.unit);
  [low, high] = floating ? [low - 1, high + 1] : [Math.min(0, low / size), Math.max(0, high / size)];
  const { y, ticks } = linearScale(low, high || (low ? 0 : 3), MARGIN + 2, height - MARGIN);
  return { y: (value) => y(value / size), ticks };
}

export function framesScale(frames: Frames, view: Span, height: number): ValueScale {
  const { start, end } = indicesIn(frames.t, view);
  let ceiling = LEAST_CEILING_MS;
  for (let i = start; i < end; i++) ceiling = Math.max(ceiling, item(frames.max_ms, i));
  return frameTimeScale(ceiling * 1000, MARKERS_HEIGHT, height - MARGIN);
}

function paintGrid({ context, width, height, color }: Surface, view: Span, values: ValueScale): void {
  const scale = timeScale(view, width);
  context.fillStyle = color("grid");
  for (const { y } of values.ticks) context.fillRect(0, Math.round(y), width, 1);
  for (const time of clockTicks(view, width).times) context.fillRect(Math.round(scale.x(time)), 0, 1, height);
}

function paintGaps(
  { context, width, height, color, font }: Surface,
  view: Span,
  series: Series | undefined,
): void {
  if (!series) return;
  const scale = timeScale(ticksOf(series, view), width);
  const bands = series.gaps
    .filter((gap) => !betweenReadings(gap) && gap.reason !== "absent")
    .map(({ from, to, reason }) => ({
      x: clamp(scale.x(from), 0, width),
      end: clamp(scale.x(to), 0, width),
      reason,
    }))
    .filter(({ x, end }) => end > x);
  if (bands.length === 0) return;
  context.save();
  context.beginPath();
  for (const { x, end } of bands) context.rect(x, 0, Math.max(1, end - x), height);
  context.clip();
  context.fillStyle = color("sunken");
  context.fillRect(0, 0, width, height);
  context.strokeStyle = color("border");
  context.beginPath();
  for (let x = 0; x < width + height; x += 8) {
    context.moveTo(x, 0);
    context.lineTo(x - height, height);
  }
  context.stroke();
  context.restore();

  context.font = font(10.5, 500);
  context.fillStyle = color("text-muted");
  let taken = 0;
  for (const { x, end, reason } of bands.sort((a, b) => a.x - b.x)) {
    const label = catalog.reason(reason);
    const size = context.measureText(label).width;
    const upright = size + 4 > end - x;
    if (x < taken - 1 || (upright && (end - x < 13 || size > height))) continue;
    context.save();
    context.translate((x + end) / 2, height / 2);
    if (upright) context.rotate(-Math.PI / 2);
    context.fillText(label, -size / 2, 0);
    context.restore();
    taken = end;
  }
}

/** The runs of buckets that have values. A line never crosses from one to the next. */
function runsOf(values: (number | null)[], { start, end }: Span): Span[] {
  const runs: Span[] = [];
  for (let i = start; i < end; i++) {
    const last = runs.at(-1);
    if (typeof values[i] !== "number") continue;
    if (last?.end === i) last.end++;
    else runs.push({ start: i, end: i + 1 });
  }
  return runs;
}

export interface Scene {
  samples: Samples;
  view: Span;
  values: ValueScale;
}

/** Guides the eye from one reading of a slow source to the next. It is dotted, since nothing was measured there. */
function paintGuides({ context, width, color }: Surface, { samples, view, values }: Scene, line: Line): void {
  const { mean, gaps } = line.series;
  const scale = timeScale(ticksOf(line.series, view), width);
  context.save();
  context.beginPath();
  for (const gap of gaps.filter(betweenReadings)) {
    const [before, after] = [lowerBound(samples.times, gap.from) - 1, lowerBound(samples.times, gap.to)];
    const [from, to] = [mean[before], mean[after]];
    if (samples.ticksPerBucket > 1 || typeof from !== "number" || typeof to !== "number") continue;
    context.moveTo(scale.x(item(samples.times, before)), values.y(from));
    context.lineTo(scale.x(item(samples.times, after)), values.y(to));
  }
  context.strokeStyle = color(line.color);
  context.lineWidth = 1;
  context.setLineDash([2, 3]);
  context.stroke();
  context.restore();
}

interface Column {
  time: number;
  min: number;
  max: number;
  mean: number;
}

/** Joins the buckets of a run `step` at a time, since a line is slow to draw and a pixel shows only one. */
function columnsOf(times: number[], series: Series, run: Span, step: number): Column[] {
  const columns: Column[] = [];
  for (let first = run.start, end = first; first < run.end; first = end) {
    end = Math.min(run.end, first - (first % step) + step);
    const time = (item(times, first) + item(times, end - 1)) / 2;
    const column = { time, min: Infinity, max: -Infinity, mean: 0 };
    for (let i = first; i < end; i++) {
      column.min = Math.min(column.min, series.min[i] ?? Infinity);
      column.max = Math.max(column.max, series.max[i] ?? -Infinity);
      column.mean += (series.mean[i] ?? 0) / (end - first);
    }
    columns.push(column);
  }
  return columns;
}

function paintLine(surface: Surface, { samples, view, values }: Scene, line: Line, lane: Lane): void {
  const { context } = surface;
  const ticks = ticksOf(line.series, view);
  const scale = timeScale(ticks, surface.width);
  const floor = values.ticks[0]?.y ?? surface.height;
  const shown = indicesIn(samples.times, ticks);
  const step = Math.max(1, Math.floor(length(shown) / surface.width));
  const [stroke, area, dots] = [new Path2D(), new Path2D(), new Path2D()];
  context.fillStyle = context.strokeStyle = surface.color(line.color);
  context.globalAlpha = 0.5;
  for (const run of runsOf(line.series.mean, shown)) {
    const columns = columnsOf(samples.times, line.series, run, step);
    for (const [i, { time, min, max, mean }] of columns.entries()) {
      const [x, y, top, bottom] = [scale.x(time), values.y(mean), values.y(max), values.y(min)];
      if (i === 0) {
        stroke.moveTo(x, y);
        area.moveTo(x, floor);
      } else stroke.lineTo(x, y);
      area.lineTo(x, y);
      if (i === columns.length - 1) area.lineTo(x, floor);
      if (bottom - top > 1) context.fillRect(x - 0.75, top, 1.5, bottom - top);
      if (columns.length > 1) continue;
      dots.moveTo(x, y);
      dots.arc(x, y, 2.3, 0, 2 * Math.PI);
    }
  }
  context.globalAlpha = 0.1;
  if (lane.lines.length === 1) context.fill(area);
  context.globalAlpha = 1;
  // The first lies beneath and is wider, so that an equal one does not hide it.
  context.lineWidth = lane.lines.length > 1 && line === lane.lines[0] ? 2.75 : 1.4;
  context.lineJoin = "bevel";
  context.stroke(stroke);
  context.fill(dots);
}

export function paintLane(surface: Surface, scene: Scene, lane: Lane): void {
  const { lines } = lane;
  paintGrid(surface, scene.view, scene.values);
  // The line with the fewest gaps speaks for the lane, so that no reason lies under values.
  const missing = (line: Line): number => line.series.mean.filter((value) => value === null).length;
  const [fullest] = [...lines].sort((a, b) => missing(a) - missing(b));
  paintGaps(surface, scene.view, fullest?.series);
  for (const line of lines) paintGuides(surface, scene, line);
  for (const line of lines) paintLine(surface, scene, line, lane);
}

/** The time that a row of several frames stands for. */
function reachOf({ t, count, mean_ms: mean }: Frames, i: number): Span {
  const [time, total] = [item(t, i), (item(count, i) * item(mean, i)) / 1000];
  return {
    start: Math.max(time - total, (time + (t[i - 1] ?? -Infinity)) / 2),
    end: Math.min(time + total, (time + (t[i + 1] ?? time)) / 2),
  };
}

/** Small janks have a dot, janks a triangle and big ones a diamond, so that colour alone tells nothing. */
function addMarker(path: Path2D, x: number, jankClass: number): void {
  if (jankClass < JANK) return path.rect(x - 1.5, 10, 3, 3);
  path.moveTo(x, 17);
  path.lineTo(x - 4.5, jankClass > JANK ? 10.5 : 8);
  if (jankClass > JANK) path.lineTo(x, 4);
  path.lineTo(x + 4.5, jankClass > JANK ? 10.5 : 8);
}

export function paintFrames(
  surface: Surface,
  { samples: { frames }, view, values }: Scene,
  fps: Series | undefined,
): void {
  const { context, color } = surface;
  const scale = timeScale(view, surface.width);
  const floor = values.y(0);
  paintGrid(surface, view, values);
  // Frames are seen before there is a whole second of them.
  paintGaps(surface, view, fps && { ...fps, gaps: fps.gaps.filter((gap) => gap.reason !== "warmup") });
  const bar = (span: Span, ms: number, least: number): void => {
    const [x, end, y] = [Math.round(scale.x(span.start)), Math.round(scale.x(span.end)), values.y(ms * 1000)];
    const width = Math.max(least, end - x > 4 ? end - x - 1 : end - x);
    context.fillRect(Math.min(x, end - least), y, width, floor - y);
  };
  const { start, end } = indicesIn(frames.t, view);
  // The worst are painted last, so that none is hidden.
  for (const [jankClass, token] of JANK_COLORS.entries()) {
    const markers = new Path2D();
    context.fillStyle = color(token);
    for (let i = start; i < end; i++) {
      if (jankClass === 0 && item(frames.count, i) > 1) bar(reachOf(frames, i), item(frames.mean_ms, i), 1);
      if (frames.class[i] !== jankClass) continue;
      const [time, ms] = [item(frames.t, i), item(frames.max_ms, i)];
      bar({ start: time - ms / 1000, end: time }, ms, jankClass > 0 ? 2 : 1);
      if (jankClass > 0)
        addMarker(markers, Math.min(scale.x(time - ms / 2000), scale.x(time) - 1), jankClass);
    }
    context.fill(markers);
  }
}
