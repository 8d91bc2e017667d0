import { useEffect } from "preact/hooks";
import { setParams, useAddress } from "../browser/address";
import type { Span } from "../data/model";
import { useZoom, type Zoom } from "./zoom";

// Browsers refuse to change the address at the pace of a wheel.
const SETTLE_MS = 250;

/** A zoom that starts from the address's `view`, and keeps it up to date. */
export function useAddressedZoom(bounds: Span, shortest: number, otherwise: Span | null = null): Zoom {
  const { view: written } = useAddress().params;
  const [start = NaN, end = NaN] = (written ?? "").split("_").map(Number);
  const valid = bounds.start <= start && start < end && start < bounds.end;
  const zoom = useZoom(bounds, shortest, valid ? { start, end: Math.min(end, bounds.end) } : otherwise);
  const rounded = (time: number): number => Number(time.toFixed(3));
  const view = zoom.zoomed ? `${rounded(zoom.view.start)}_${rounded(zoom.view.end)}` : undefined;
  useEffect(() => {
    const timer = setTimeout(() => view === written || setParams({ view }, "replace"), SETTLE_MS);
    return () => clearTimeout(timer);
  }, [view, written]);
  return zoom;
}
