import { length } from "../data/lists";
import type { Span } from "../data/model";

export interface Scale {
  x: (time: number) => number;
  time: (x: number) => number;
}

export function timeScale(view: Span, width: number): Scale {
  const perPixel = Math.max(length(view), 1) / Math.max(width, 1);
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
