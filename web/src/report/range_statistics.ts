// A report has no program behind it, so it works out a range's numbers from what its charts draw. A test holds
// them to the program's.
import type { Frames, Metric, Missing, Series, SeriesSummary } from "@api";
import { item, lowerBound, sum } from "../data/lists";
import type { Measured } from "../data/measured";
import type { Span } from "../data/model";
import { betweenReadings, JANK, lagOf, type Samples } from "../recording/samples";
import type { Statistics } from "../recording/summary";
import { isFps } from "../recording/metric";

/** In a long report a bar or a point stands for several, of which it keeps only the extremes and the mean. */
const FOLDED: Measured = { missing: "folded-in-report" };
const TOO_FEW: Measured = { missing: "too-few-values" };
/** As in base/formulas/pacing.h. */
const ENOUGH_FRAMES = 5;

const total = (values: number[]): number => sum(values, (value) => value);
const ascending = (values: number[]): number[] => [...values].sort((a, b) => a - b);

function percentile(sorted: number[], percent: number): number {
  const rank = (percent / 100) * (sorted.length - 1);
  const [below, above] = [item(sorted, Math.floor(rank)), item(sorted, Math.ceil(rank))];
  return below + (above - below) * (rank % 1);
}

/** As the program sends them: null, with the reason apart. */
function asSent<Name extends string>(numbers: Record<Name, Measured>) {
  const missing: Missing = {};
  const values = Object.entries<Measured>(numbers).map(([name, value]) => {
    if (typeof value !== "number") missing[name] = value.missing;
    return [name, typeof value === "number" ? value : null];
  });
  return { ...(Object.fromEntries(values) as Record<Name, number | null>), missing };
}

function frameNumbers(frames: Frames, span: Span) {
  const [first, end] = [lowerBound(frames.t, span.start), lowerBound(frames.t, span.end)];
  const rows = Array.from({ length: end - first }, (_, i) => first + i);
  const count = sum(rows, (i) => item(frames.count, i));
  const drawing = sum(
    rows,
    (i) => item(frames.count, i) * (frames.exact ? item(frames.max_ms, i) : item(frames.mean_ms, i)),
  );
  const enough = (value: () => number): Measured => (count >= ENOUGH_FRAMES ? value() : TOO_FEW);
  const exact = (value: () => number): Measured => (frames.exact ? enough(value) : FOLDED);
  const times = ascending(frames.max_ms.slice(first, end));
  const slowest = times.slice(-Math.ceil(count / 100));
  const janks = rows.filter((i) => item(frames.class, i) >= JANK);
  const follows = (i: number): boolean =>
    Math.abs(item(frames.t, i) - item(frames.max_ms, i) / 1000 - (frames.t[i - 1] ?? NaN)) < 0.002;
  const changes = rows
    .filter(follows)
    .map((i) => Math.abs(item(frames.max_ms, i) - item(frames.max_ms, i - 1)));
  return asSent({
    frames: count,
    fps: enough(() => (1000 * count) / drawing),
    fps_low_1pct: exact(() => (1000 * slowest.length) / total(slowest)),
    jank: count > 0 ? sum(rows, (i) => item(frames.janks, i)) : TOO_FEW,
    big_jank: exact(() => janks.filter((i) => item(frames.class, i) > JANK).length),
    stutter_percent: exact(() => (100 * sum(janks, (i) => item(frames.max_ms, i))) / drawing),
    frame_time_p99_ms: exact(() => percentile(times, 99)),
    pacing_jitter_ms: changes.length > 0 ? exact(() => total(changes) / changes.length) : TOO_FEW,
  });
}

function seriesNumbers(
  samples: Samples,
  series: Series,
  metric: Metric | undefined,
  span: Span,
): SeriesSummary {
  const lag = lagOf(series);
  const [first, end] = [
    lowerBound(samples.times, span.start + lag),
    lowerBound(samples.times, span.end + lag),
  ];
  const known = (column: (number | null)[]): number[] =>
    column.slice(first, end).filter((value) => value !== null);
  const values = known(series.mean);
  const sorted = ascending(values);
  const [from, to] = [Math.ceil(span.start - 0.5) + lag, Math.ceil(span.end - 0.5) + lag];
  const gaps: Record<string, number> = {};
  let [between, undue] = [0, 0];
  for (const gap of series.gaps) {
    const ticks = Math.round(
      (gap.ticks * Math.max(0, Math.min(to, gap.to) - Math.max(from, gap.from))) / (gap.to - gap.from),
    );
    if (["absent", "run-ended"].includes(gap.reason)) undue += ticks;
    else if (betweenReadings(gap) && values.length > 0 && metric?.scope !== "foreground-device")
      between += ticks;
    else if (ticks > 0) gaps[gap.reason] = (gaps[gap.reason] ?? 0) + ticks;
  }
  const lost = total(Object.values(gaps));
  const isExact = samples.ticksPerBucket === 1;
  const count = isExact ? values.length : Math.max(0, to - from - lost - between - undue);
  const none: Measured = { missing: Object.keys(gaps)[0] ?? "too-few-values" };
  const any = (value: () => number): Measured => (values.length > 0 ? value() : none);
  const exact = (value: () => number): Measured => (isExact ? any(value) : FOLDED);
  const mean = any(() => total(values) / values.length);
  const last = exact(() => item(values, values.length - 1));
  return {
    ...{ key: series.key, metric: series.metric, instance: series.instance },
    ...{ unit: metric?.unit ?? null, scope: metric?.scope ?? null },
    ...{ ticks: count + lost, measured: count, between_readings: between, gaps },
    coverage: (count + between) / (count + between + lost) || 0,
    ...asSent({
      value:
        metric?.summary === "sum" ? exact(() => total(values)) : metric?.summary === "last" ? last : mean,
      mean,
      min: any(() => known(series.min).reduce((a, b) => Math.min(a, b))),
      median: exact(() => percentile(sorted, 50)),
      p95: exact(() => percentile(sorted, 95)),
      max: any(() => known(series.max).reduce((a, b) => Math.max(a, b))),
      first: exact(() => item(values, 0)),
      last,
    }),
  };
}

export function statisticsOf(samples: Samples, metrics: Metric[], span: Span): Statistics {
  const frames = frameNumbers(samples.frames, span);
  const series = samples.series.map((each) =>
    seriesNumbers(
      samples,
      each,
      metrics.find(({ id }) => id === each.metric),
      span,
    ),
  );
  // The mean of each second's rate is not the range's.
  const whole = (each: SeriesSummary): SeriesSummary =>
    isFps(each.metric) && frames.fps !== null ? { ...each, value: frames.fps } : each;
  return {
    from: span.start,
    to: span.end,
    frames,
    series: series.filter(({ ticks }) => ticks > 0).map(whole),
  };
}
