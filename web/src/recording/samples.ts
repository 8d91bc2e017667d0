// What the charts draw: a stretch of a recording, reduced to about a value a pixel with every extreme kept.
import type { Frames, Gap, Series, SeriesName, SeriesRange, TickEvent } from "@api";
import { best, item, lowerBound } from "../data/lists";
import { type Measured, measured } from "../data/measured";
import type { Span } from "../data/model";

export interface Samples {
  /** The middle of each bucket of ticks. A tick stands for the second before it. */
  times: number[];
  ticksPerBucket: number;
  /** The last tick that was fetched. Later ones came live, and have a bucket each. */
  until: number;
  series: Series[];
  frames: Frames;
}

export interface FrameRow {
  /** When its longest frame was shown, and how long that took. */
  t: number;
  ms: number;
  class: number;
  count: number;
  janks: number;
}

export const SMALL_JANK = 1;
export const JANK = 2;
/** A source that is read every few seconds has nothing new in between. That is no fault. */
export const betweenReadings = (gap: Gap): boolean => gap.reason === "no-new-sample";
const OLDEST_READING = 15;

/** Presents come in batches, so their metrics are published a tick after the second that they tell of. */
export const lagOf = (series: SeriesName): number =>
  /^\w+\.frame\.(?!overrun|slow_share|frozen_share)/.test(series.metric) ? 1 : 0;

export function samplesOf({ t, to, ticks_per_bucket: ticks, series }: SeriesRange, frames: Frames): Samples {
  // The last bucket may have fewer ticks.
  const lastTick = (first: number): number => Math.max(first, Math.min(first + ticks - 1, Math.floor(to)));
  const times = t.map((first) => (first - 1 + lastTick(first)) / 2);
  return {
    times,
    ticksPerBucket: ticks,
    until: t.length > 0 ? lastTick(item(t, t.length - 1)) : 0,
    series,
    frames,
  };
}

/** Whether the value at `time` is a mean of several seconds. */
export const isMean = (samples: Samples, time: number): boolean =>
  samples.ticksPerBucket > 1 && time <= samples.until;

function nameOf(key: string): SeriesName {
  const [, metric = key, instance = null] = /^(.*?)\[(.*)\]$/s.exec(key) ?? [];
  return { key, metric, instance };
}

function extendSeries(series: Series, ticks: TickEvent[]): Series {
  const samples = ticks.map((tick) =>
    series.key in tick.samples ? measured(tick.samples, series.key) : null,
  );
  const values = samples.map((sample) => (typeof sample === "number" ? sample : null));
  const gaps = [...series.gaps];
  for (const [i, sample] of samples.entries()) {
    if (sample === null || typeof sample === "number") continue;
    const [{ t }, last] = [item(ticks, i), gaps.at(-1)];
    if (last?.reason === sample.missing && last.to > t - 1.5)
      gaps[gaps.length - 1] = { ...last, to: t, ticks: last.ticks + 1 };
    else gaps.push({ from: t - 1, to: t, ticks: 1, reason: sample.missing });
  }
  const { min, max, mean } = series;
  return { ...series, min: min.concat(values), max: max.concat(values), mean: mean.concat(values), gaps };
}

function extendFrames(frames: Frames, ticks: TickEvent[]): Frames {
  const last = frames.t.at(-1) ?? -1;
  const column = (name: Exclude<keyof Frames, "from" | "to" | "exact">): number[] =>
    frames[name].concat(
      ticks.flatMap((tick) => tick.frames[name].filter((_, i) => item(tick.frames.t, i) > last)),
    );
  return {
    ...frames,
    t: column("t"),
    max_ms: column("max_ms"),
    min_ms: column("min_ms"),
    mean_ms: column("mean_ms"),
    count: column("count"),
    class: column("class"),
    janks: column("janks"),
  };
}

/** With those of `ticks` that are newer. */
export function extend(samples: Samples, ticks: TickEvent[], metrics: string[]): Samples {
  if (ticks.length === 0) return samples;
  const fresh = ticks.filter((tick) => tick.t > samples.until);
  const known = new Set(samples.series.map((series) => series.key));
  const blank = samples.times.map(() => null);
  const added = [...new Set(fresh.flatMap((tick) => Object.keys(tick.samples)))]
    .filter((key) => !known.has(key))
    .map((key): Series => ({ ...nameOf(key), min: blank, max: blank, mean: blank, gaps: [] }))
    .filter((series) => metrics.includes(series.metric));
  return {
    ...samples,
    times: samples.times.concat(fresh.map((tick) => tick.t - 0.5)),
    series: [...samples.series, ...added].map((series) => extendSeries(series, fresh)),
    frames: extendFrames(samples.frames, ticks),
  };
}

/** The indices of the sorted `times` that are in `view`, and one more on each side. */
export const indicesIn = (times: number[], view: Span): Span => ({
  start: Math.max(0, lowerBound(times, view.start) - 1),
  end: Math.min(times.length, lowerBound(times, view.end) + 1),
});

export interface Reading {
  value: Measured;
  /** Seconds, where the value is that of an earlier reading. */
  age?: number;
}

/** Undefined where the series did not exist. */
export function readingAt(samples: Samples, series: Series, moment: number): Reading | undefined {
  const time = moment + lagOf(series);
  const after = lowerBound(samples.times, time);
  const away = (i: number): number => Math.abs((samples.times[i] ?? Infinity) - time);
  const index = away(after - 1) <= away(after) ? after - 1 : after;
  const value = away(index) <= samples.ticksPerBucket / 2 + 0.01 ? series.mean[index] : null;
  if (typeof value === "number") return { value };
  const gap = series.gaps.find(({ from, to }) => from <= time && time <= to);
  if (gap && betweenReadings(gap)) {
    const before = lowerBound(samples.times, gap.from) - 1;
    const earlier = series.mean[before];
    const age = Math.round(time - (samples.times[before] ?? 0));
    if (typeof earlier === "number" && age <= OLDEST_READING) return { value: earlier, age };
  }
  return gap && { value: { missing: gap.reason } };
}

const frameRow = (frames: Frames, i: number): FrameRow => ({
  t: item(frames.t, i),
  ms: item(frames.max_ms, i),
  class: item(frames.class, i),
  count: item(frames.count, i),
  janks: item(frames.janks, i),
});

export const spanOf = (row: FrameRow): Span => ({ start: row.t - row.ms / 1000, end: row.t });

/** Those that touch `span` and are of class `least` or worse. */
export function frameRows(frames: Frames, span: Span, least = 0): FrameRow[] {
  const rows: FrameRow[] = [];
  const { start, end } = indicesIn(frames.t, span);
  for (let i = start; i < end; i++) {
    const row = item(frames.class, i) >= least ? frameRow(frames, i) : null;
    if (row && row.t >= span.start && spanOf(row).start <= span.end) rows.push(row);
  }
  return rows;
}

/** The longest of those within `reach` seconds of `time`. */
export const longestNear = (frames: Frames, time: number, reach: number, least = 0): FrameRow | undefined =>
  best(frameRows(frames, { start: time - reach, end: time + reach }, least), (row) => row.ms);
