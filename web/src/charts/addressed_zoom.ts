import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { setParams, useAddress } from "../browser/address";
import type { Span } from "../data/model";
import { useZoom, type Zoom } from "./zoom";

// Browsers refuse to change the address at the pace of a wheel.
const SETTLE_MS = 250;
const WHOLE = "all";

export function spanIn(written: string | undefined): Span | null {
  const [start = NaN, end = NaN] = (written ?? "").split("_").map(Number);
  return start < end ? { start, end } : null;
}

function textOf(span: Span | null): string {
  const rounded = (time: number): number => Number(time.toFixed(3));
  return span ? `${rounded(span.start)}_${rounded(span.end)}` : WHOLE;
}

/** A zoom that follows the address's parameter `name`, and keeps it up to date. Without it, it shows `usual`. */
export function useAddressedZoom(
  bounds: Span,
  shortest: number,
  usual: Span | null = null,
  name = "view",
): Zoom {
  const written = useAddress().params[name];
  const asked = spanIn(written);
  const valid = asked && asked.end > bounds.start && asked.start < bounds.end;
  const wanted = valid
    ? { start: Math.max(asked.start, bounds.start), end: Math.min(asked.end, bounds.end) }
    : written === WHOLE
      ? null
      : usual;
  const zoom = useZoom(bounds, shortest, wanted);
  const shown = textOf(zoom.zoomed ? zoom.view : null);
  const view = shown === textOf(usual) ? undefined : shown;
  const own = useRef(written);
  useLayoutEffect(() => {
    if (written !== own.current) zoom.show(wanted ?? bounds);
    own.current = written;
  }, [written]);
  useEffect(() => {
    const write = (): void =>
      void (view === own.current || setParams({ [name]: (own.current = view) }, "replace"));
    const timer = setTimeout(write, SETTLE_MS);
    // What a click leads to, such as an export, reads the address.
    addEventListener("pointerdown", write, { capture: true });
    return () => {
      clearTimeout(timer);
      removeEventListener("pointerdown", write, { capture: true });
    };
  }, [view]);
  return zoom;
}
