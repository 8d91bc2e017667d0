import { useRef } from "preact/hooks";
import { length } from "../data/lists";
import type { Span } from "../data/model";

export interface Window extends Span {
  /** How many views long it was when it was chosen: from 1 to 2. */
  views: number;
}

/** A view may shrink to this share before its data is too coarse. */
const CLOSEST = 0.7;

/**
 * What to fetch for `view`. It is wider, and stays the same until the view leaves it or has become much
 * closer, so that a turn of the wheel asks once and not for each step.
 */
export function useWindow(view: Span, bounds: Span): Window {
  const kept = useRef<Window>();
  const [old, size] = [kept.current, length(view)];
  const covers = old && old.start <= view.start && view.end <= old.end;
  if (covers && size >= (CLOSEST * length(old)) / old.views) return old;
  const start = Math.max(bounds.start, view.start - size / 2);
  const end = Math.max(view.end, Math.min(bounds.end, view.end + size / 2));
  return (kept.current = { start: Math.min(start, view.start), end, views: (end - start) / size || 1 });
}
