import { useState } from "preact/hooks";
import { clamp, length, middle } from "../data/lists";
import type { Span } from "../data/model";

export interface Zoom {
  view: Span;
  zoomed: boolean;
  show: (span: Span) => void;
  /** With a margin around it. */
  frame: (span: Span) => void;
  /** A factor below 1 zooms in; `anchor` keeps its place. */
  scale: (factor: number, anchor?: number) => void;
  pan: (time: number) => void;
  /** Pans only if `span` is out of sight. */
  reveal: (span: Span) => void;
  reset: () => void;
}

/** Owns the visible part of `bounds`, which is never shorter than `shortest`. */
export function useZoom(bounds: Span, shortest: number, initial: Span | null = null): Zoom {
  const [chosen, choose] = useState(initial);
  const view = chosen ?? bounds;
  const limit = (size: number): number => Math.min(Math.max(size, shortest), length(bounds));

  function show(span: Span): void {
    const size = limit(length(span));
    const start = clamp(middle(span) - size / 2, bounds.start, bounds.end - size);
    choose(size >= length(bounds) ? null : { start, end: start + size });
  }
  const pan = (time: number): void => show({ start: view.start + time, end: view.end + time });

  return {
    view,
    zoomed: chosen !== null,
    show,
    pan,
    frame: (span) => show({ start: span.start - length(span) / 3, end: span.end + length(span) / 3 }),
    scale(factor, anchor = middle(view)) {
      const size = limit(length(view) * factor);
      const start = anchor - ((anchor - view.start) * size) / length(view);
      show({ start, end: start + size });
    },
    reveal(span) {
      if (span.end < view.start || span.start > view.end) pan(span.start - middle(view));
    },
    reset: () => choose(null),
  };
}

/** Perfetto's keys, and the usual ones. False if `key` is neither. */
export function zoomByKey(zoom: Zoom, key: string, cursor?: Span): boolean {
  const anchor = cursor && clamp(middle(cursor), zoom.view.start, zoom.view.end);
  const letter = key.toLowerCase();
  if (["w", "+", "="].includes(letter)) zoom.scale(0.6, anchor);
  else if (["s", "-"].includes(letter)) zoom.scale(1 / 0.6, anchor);
  else if (letter === "a") zoom.pan(-length(zoom.view) / 5);
  else if (letter === "d") zoom.pan(length(zoom.view) / 5);
  else if (letter === "0") zoom.reset();
  else return false;
  return true;
}
