import type { Frames, Incidents, SeriesRange } from "@api";
import type { Span } from "../../data/model";
import { samplesOf } from "../../recording/samples";
import type { Source } from "../../recording/source";
import { apiUrl, get } from "../api";
import { itemLink, itemUrl } from "../library/items";

/** A little more than a chart has pixels. A close look spans twice the view, and gets twice as many. */
const BUCKETS = 1500;

const rangeOf = (span: Span | null) => ({ from: span?.start, to: span?.end });

/** The recording `id`, from the server. */
export function serverSource(id: string): Source {
  return {
    async samples(span, metrics, signal) {
      const range = { ...rangeOf(span), buckets: span ? 2 * BUCKETS : BUCKETS };
      const [series, frames] = await Promise.all([
        get<SeriesRange>(itemUrl(id, "series", { ...range, metrics: metrics.join() }), signal),
        get<Frames>(itemUrl(id, "frames", range), signal),
      ]);
      return samplesOf(series, frames);
    },
    screenshot: (attachment) => apiUrl(["library", id, "attachments", attachment]),
    incidents: async (span, signal) =>
      (await get<Incidents>(itemUrl(id, "incidents", rangeOf(span)), signal)).incidents,
    statistics: (span, signal) => get(itemUrl(id, "statistics", rangeOf(span)), signal),
    receipts: (t, signal) => get(itemUrl(id, "receipts", { t }), signal),
    traceLink: (trace, incident) => itemLink(id, { trace: trace.id, ns: incident?.start_ns }),
  };
}
