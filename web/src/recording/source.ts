import { useMemo } from "preact/hooks";
import { useLoad } from "../browser/load";
import { length } from "../data/lists";
import type { Span } from "../data/model";
import { extend, type Samples } from "./samples";
import type { Attachment, Receipts, Statistics, Tick, TracedIncident } from "./wire";

export interface Fetched {
  samples: Samples;
  /** The last tick in it. */
  until: number;
}

/** Where the views get a recording from: the server, or a report's own data, which can do less. */
export interface Source {
  /** Of all of it without a span. */
  samples: (span: Span | null, metrics: string[], signal: AbortSignal) => Promise<Fetched>;
  screenshot: (id: number) => string | undefined;
  statistics?: (span: Span, signal: AbortSignal) => Promise<Statistics>;
  receipts?: (time: number, signal: AbortSignal) => Promise<Receipts>;
  traceLink?: (trace: Attachment, incident?: TracedIncident) => string;
}

/** What has come since a running recording was last fetched. */
export interface Feed {
  ticks: Tick[];
  /** Changes when the ticks no longer reach back to that. */
  epoch: string;
}

const STILL: Feed = { ticks: [], epoch: "" };

/**
 * The samples for `view`. They answer at once, from the closest look that covers it or from the whole, and
 * get finer when the source has answered.
 */
export function useSamples(source: Source, view: Span | null, metrics: string[], feed = STILL) {
  const inputs = [source, metrics.join(), feed.epoch];
  const whole = useLoad((signal) => source.samples(null, metrics, signal), inputs);
  const close = useLoad(
    async (signal) => {
      if (!view) return null;
      const span = { start: Math.max(0, view.start - length(view) / 2), end: view.end + length(view) / 2 };
      return { span, ...(await source.samples(span, metrics, signal)) };
    },
    [...inputs, view?.start, view?.end],
  );
  const covers =
    view && close.value && close.value.span.start <= view.start && view.end <= close.value.span.end;
  const fetched = (covers && close.value) || whole.value;
  const samples = useMemo(
    () => fetched && extend(fetched.samples, fetched.until, feed.ticks, metrics),
    [fetched, feed.ticks],
  );
  return {
    samples,
    whole: whole.value?.samples,
    error: whole.error ?? close.error,
    busy: whole.busy || close.busy,
  };
}
