import type { Span } from "./model";

/** For an index that the data promises is there. */
export function item<T>(list: readonly T[], index: number): T {
  const found = list[index];
  if (found === undefined) throw new RangeError(`no item ${index} among ${list.length}`);
  return found;
}

export const sum = <T>(list: readonly T[], value: (each: T) => number): number =>
  list.reduce((total, each) => total + value(each), 0);

/** The first of those with the highest score. */
export function best<T>(list: readonly T[], score: (each: T) => number): T | undefined {
  let winner: T | undefined;
  let highest = -Infinity;
  for (const each of list) {
    const value = score(each);
    if (value > highest) [winner, highest] = [each, value];
  }
  return winner;
}

/** The index of the first of the sorted `values` that is not below `value`. */
export function lowerBound(values: readonly number[], value: number): number {
  let [low, high] = [0, values.length];
  while (low < high) {
    const half = (low + high) >> 1;
    if (item(values, half) < value) low = half + 1;
    else high = half;
  }
  return low;
}

export const length = (span: Span): number => span.end - span.start;
export const middle = (span: Span): number => (span.start + span.end) / 2;
export const overlaps = (a: Span, b: Span): boolean => a.start <= b.end && b.start <= a.end;
export const distance = (span: Span, time: number): number => Math.max(0, span.start - time, time - span.end);
export const clamp = (value: number, low: number, high: number): number =>
  Math.min(high, Math.max(low, value));
