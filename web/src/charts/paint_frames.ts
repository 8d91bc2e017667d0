import { clamp, length, overlaps } from "../data/lists";
import type { Blind, Cause, Frame, Span } from "../data/model";
import { involves } from "../data/ranking";
import { duration, seconds } from "../text/format";
import type { Surface } from "./canvas";
import type { Mark } from "./frame_marks";
import { paintBlindSpots } from "./paint_blind";
import { frameTimeScale, type Scale, timeScale, timeTicks } from "./scale";

export type Measure = "duration" | "frameTime";

export const CHART_HEIGHT = 264;
/** Above the bars runs a lane with a marker for each late frame and stall, however short its bar. */
const LANE_BOTTOM = 16;
export const BASELINE = CHART_HEIGHT - 24;
const TOP = LANE_BOTTOM + 10;
const PALE_FROM_PIXELS = 32;
const LABEL_FROM_PIXELS = 50;
const LEAST_CEILING = 20_000;

const valueOf = (frame: Frame, measure: Measure): number | null =>
  measure === "duration" ? length(frame) : frame.frameTime;

/** From its left edge to its right, in pixels. A good frame gives way to the next, so that bars stay apart. */
export function extentOf(mark: Mark, scale: Scale): Span {
  const start = scale.x(mark.start);
  const width = scale.x(mark.bad ? mark.end : Math.min(mark.end, mark.next)) - start;
  return { start, end: start + Math.max(mark.bad ? 3 : 1, width > 4 ? width - 1 : width) };
}

export function heightScale(marks: Mark[], view: Span, measure: Measure) {
  let ceiling = LEAST_CEILING;
  for (const mark of marks) {
    if (mark.frame && overlaps(mark, view)) ceiling = Math.max(ceiling, valueOf(mark.frame, measure) ?? 0);
  }
  return frameTimeScale(ceiling, TOP, BASELINE);
}

export interface Scene {
  marks: Mark[];
  blindSpots: Blind[];
  view: Span;
  measure: Measure;
  heights: ReturnType<typeof heightScale>;
  only: Cause | null;
}

function paintAxes({ context, width, color, font }: Surface, { view, heights }: Scene, scale: Scale): void {
  context.fillStyle = color("grid");
  for (const tick of heights.ticks) context.fillRect(0, Math.round(tick.y), width, 1);
  context.font = font(11);
  context.fillStyle = color("text-faint");
  const { times, decimals } = timeTicks(view, width, 0, 1_000_000);
  for (const time of times) {
    const label = seconds(time, decimals);
    const [x, size] = [Math.round(scale.x(time)), context.measureText(label).width];
    context.fillRect(x, BASELINE + 1, 1, 4);
    context.fillText(label, clamp(x - size / 2, 0, width - size), BASELINE + 15);
  }
}

function paintMark({ context, color }: Surface, scene: Scene, scale: Scale, mark: Mark): void {
  const extent = extentOf(mark, scale);
  const [x, width] = [extent.start, length(extent)];
  const dimmed = scene.only && mark.bad && !(mark.incident && involves(mark.incident, scene.only));
  const alpha = dimmed ? 0.16 : 1;
  context.fillStyle = color(mark.color);
  context.globalAlpha = alpha;
  if (!mark.frame) {
    context.fillRect(x, 2, width, 5);
    context.globalAlpha = alpha * 0.14;
    context.fillRect(x, 7, width, BASELINE - 7);
    return;
  }
  if (mark.bad) {
    const centre = x + Math.min(width / 2, 4);
    context.beginPath();
    context.moveTo(centre - 4, LANE_BOTTOM - 7);
    context.lineTo(centre + 4, LANE_BOTTOM - 7);
    context.lineTo(centre, LANE_BOTTOM);
    context.fill();
  }
  const value = valueOf(mark.frame, scene.measure);
  if (value === null) return;
  const y = Math.min(scene.heights.y(value), BASELINE - 1);
  context.fillRect(x, y, width, BASELINE - y);
  if (mark.bad && width > PALE_FROM_PIXELS) {
    context.fillStyle = color("surface");
    context.globalAlpha = 0.62;
    context.fillRect(x + 3, y + 2, width - 3, BASELINE - y - 2);
  }
}

function paintDeadlines({ context, color }: Surface, scene: Scene, scale: Scale, marks: Mark[]): void {
  context.fillStyle = color("deadline");
  context.globalAlpha = 0.6;
  context.beginPath();
  for (const mark of marks) {
    const deadline = mark.frame?.deadline ?? mark.start;
    if (deadline <= mark.start) continue;
    const extent = extentOf(mark, scale);
    const y = scene.heights.y(deadline - mark.start);
    if (y > TOP) context.rect(extent.start, Math.round(y), length(extent), 1);
  }
  context.fill();
}

/** Names the bad marks that are wide enough. One that starts inside a named one goes without. */
function paintLabels({ context, width, color, font }: Surface, scale: Scale, marks: Mark[]): void {
  context.globalAlpha = 1;
  context.fillStyle = color("text");
  context.font = font(12, 500);
  let taken = 0;
  for (const mark of marks) {
    const extent = extentOf(mark, scale);
    const [x, end] = [Math.max(0, extent.start), Math.min(width, extent.end)];
    if (!mark.bad || x < taken || end - x < LABEL_FROM_PIXELS) continue;
    const time = duration(length(mark));
    const labels = [`${time} · ${mark.incident?.breakdown[0].cause.title ?? ""}`, time];
    const label = labels
      .slice(mark.incident ? 0 : 1)
      .find((each) => context.measureText(each).width < end - x - 14);
    if (label) context.fillText(label, x + 9, BASELINE - 12);
    if (label) taken = x + 14 + context.measureText(label).width;
  }
}

export function paintFrames(surface: Surface, scene: Scene): void {
  const scale = timeScale(scene.view, surface.width);
  const visible = scene.marks.filter((mark) => overlaps(mark, scene.view));
  paintAxes(surface, scene, scale);
  paintBlindSpots(surface, scene.blindSpots, scale, BASELINE);
  // Stalls and wide bars lie behind the frames that start while they last; a narrow bad one is never hidden.
  const isWide = (mark: Mark): boolean => length(extentOf(mark, scale)) > PALE_FROM_PIXELS;
  const layerOf = (mark: Mark): number => (!mark.bad ? 1 : mark.frame && !isWide(mark) ? 2 : 0);
  for (const layer of [0, 1, 2]) {
    for (const mark of visible) if (layerOf(mark) === layer) paintMark(surface, scene, scale, mark);
  }
  if (scene.measure === "duration") paintDeadlines(surface, scene, scale, visible);
  paintLabels(surface, scale, visible);
}
