import { clamp, length } from "../data/lists";
import type { Span } from "../data/model";
import { compact, milliseconds, seconds } from "../text/format";

export interface Scale {
  x: (time: number) => number;
  time: (x: number) => number;
}

export function timeScale(view: Span, width: number): Scale {
  const perPixel = (length(view) || 1) / Math.max(width, 1);
  return { x: (time) => (time - view.start) / perPixel, time: (x) => view.start + x * perPixel };
}

/** Round times about 100 pixels apart, counted from `origin`, and the decimals that they need in `unit`. */
export function timeTicks(view: Span, width: number, origin: number, unit: number) {
  const rough = Math.max(1, (length(view) * 90) / Math.max(width, 90));
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  const times: number[] = [];
  for (let n = Math.ceil((view.start - origin) / step); origin + n * step <= view.end; n++) {
    times.push(origin + n * step);
  }
  return { times, decimals: Math.max(0, Math.ceil(Math.log10(unit / step) - 1e-9)) };
}

export interface ValueScale {
  y: (value: number) => number;
  ticks: { y: number; label: string }[];
}

/** For microseconds. Heights go by the square root, so that a frozen frame does not flatten all others. */
export function frameTimeScale(ceiling: number, top: number, bottom: number): ValueScale {
  const y = (value: number): number => bottom - Math.sqrt(clamp(value / ceiling, 0, 1)) * (bottom - top);
  const ticks = [{ y: bottom, label: "0" }];
  for (let power = 1000; power <= ceiling; power *= 10) {
    for (const value of [power, 2 * power, 5 * power]) {
      const apart = (ticks.at(-1)?.y ?? 0) - y(value) >= 22;
      const label = value < 10_000_000 ? milliseconds(value) : seconds(value, 0);
      if (value <= ceiling && apart) ticks.push({ y: y(value), label });
    }
  }
  return { y, ticks };
}

/** From a round number at or below `low` to one at or above `high`. */
export function linearScale(low: number, high: number, top: number, bottom: number): ValueScale {
  const rough = (high - low || 1) / 3;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 2.5, 5].find((factor) => factor * power >= rough) ?? 10);
  const first = Math.floor(low / step);
  const steps = Math.max(1, Math.ceil(high / step) - first);
  const y = (value: number): number => bottom - ((value / step - first) / steps) * (bottom - top);
  const ticks = Array.from({ length: steps + 1 }, (_, i) => (first + i) * step).map((value) => ({
    y: y(value),
    label: compact(value),
  }));
  return { y, ticks };
}

const CLOCK_STEPS = [
  0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600,
];

/** For seconds: round times of a clock, at least 70 pixels apart. */
export function clockTicks(view: Span, width: number) {
  const rough = (length(view) * 70) / Math.max(width, 70);
  const step = CLOCK_STEPS.find((each) => each >= rough) ?? 3600 * Math.ceil(rough / 3600);
  const times: number[] = [];
  for (let n = Math.ceil(view.start / step); n * step <= view.end; n++) times.push(n * step);
  return { times, decimals: step < 0.1 ? 2 : step < 1 ? 1 : 0 };
}
