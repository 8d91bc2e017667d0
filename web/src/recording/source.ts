import type { Attachment, DescribedIncident, Incident, Receipts, TickEvent } from "@api";
import { useMemo } from "preact/hooks";
import { useLoad } from "../browser/load";
import { useWindow } from "../charts/window";
import type { Zoom } from "../charts/zoom";
import type { Span } from "../data/model";
import { extend, type Samples } from "./samples";
import type { Statistics } from "./summary";

/** Where the views get a recording from: the server, or a report's own data, which can do less. */
export interface Source {
  /** Of all of it without a span. */
  samples: (span: Span | null, metrics: string[], signal: AbortSignal) => Promise<Samples>;
  screenshot: (id: number) => string | undefined;
  /** Of a recording that finds causes, on its clock. */
  incidents: (span: Span, signal: AbortSignal) => Promise<Incident[]>;
  statistics?: (span: Span, signal: AbortSignal) => Promise<Statistics>;
  receipts?: (time: number, signal: AbortSignal) => Promise<Receipts>;
  traceLink?: (trace: Attachment, incident?: DescribedIncident) => string;
}

/** What has come since a running recording was last fetched. */
export interface Feed {
  ticks: TickEvent[];
  /** Changes when the ticks no longer reach back to that. */
  epoch: string;
}

const EVER = { start: 0, end: Infinity };
const STILL: Feed = { ticks: [], epoch: "" };

/**
 * The samples for the view. They answer at once, from the closest look that covers it or from the whole, and
 * get finer when the source has answered.
 */
export function useSamples(source: Source, { view, zoomed }: Zoom, metrics: string[], feed = STILL) {
  const inputs = [source, metrics.join(), feed.epoch];
  const whole = useLoad((signal) => source.samples(null, metrics, signal), inputs);
  const window = useWindow(view, EVER);
  const close = useLoad(
    async (signal) => (zoomed ? { window, samples: await source.samples(window, metrics, signal) } : null),
    [...inputs, zoomed && window],
  );
  const covers = close.value && close.value.window.start <= view.start && view.end <= close.value.window.end;
  const fetched = zoomed && covers ? close.value?.samples : whole.value;
  const samples = useMemo(() => fetched && extend(fetched, feed.ticks, metrics), [fetched, feed.ticks]);
  return { samples, whole: whole.value, error: whole.error ?? close.error, busy: whole.busy || close.busy };
}
