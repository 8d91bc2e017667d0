// What a recording's traces say of a jank.
import type { Attachment, DescribedIncident, Incident, Recording } from "@api";
import { overlaps } from "../data/lists";
import type { Span } from "../data/model";
import { attachmentNear } from "./marks";
import { type FrameRow, spanOf } from "./samples";

export interface Traced {
  /** A recording that finds causes keeps one only for its worst incidents. */
  trace?: Attachment;
  /** Worst first. */
  incidents: DescribedIncident[];
  /** False if the clocks could not be bridged: then they are all of a trace saved near the jank. */
  exact: boolean;
}

/** Seconds by which the two bridges to the host's clock may differ. */
const CLOCK_SLACK = 0.3;
const STREAM_SLACK = 0.03;
const NEAR = 5;

const worstFirst = (trace: Attachment): DescribedIncident[] =>
  [...(trace.description?.incidents ?? [])].sort((a, b) => b.lost_ms - a.lost_ms);

function happenedIn(span: Span, { t, start_ns: start, end_ns: end }: DescribedIncident): boolean {
  return (
    typeof t === "number" &&
    overlaps(span, { start: t - CLOCK_SLACK, end: t + (end - start) / 1e9 + CLOCK_SLACK })
  );
}

/** Where to look for a jank's incidents. The stream's clock is set again and again, so it is closer. */
export function aroundJank(jank: FrameRow): Span {
  const { start, end } = spanOf(jank);
  return { start: Math.max(0, start - STREAM_SLACK), end: end + STREAM_SLACK };
}

export function streamedCause(recording: Recording, found: Incident[]): Traced | undefined {
  const [worst, ...others] = found
    .map((incident) => ({ ...incident, t: incident.start_ns / 1e9, triggered: false }))
    .sort((a, b) => b.lost_ms - a.lost_ms);
  if (!worst) return undefined;
  for (const trace of recording.attachments) {
    const kept = worstFirst(trace).find(({ t }) => t !== null && Math.abs(t - worst.t) < 0.001);
    if (kept) return { trace, incidents: [kept, ...others], exact: true };
  }
  return { incidents: [worst, ...others], exact: true };
}

export function tracedCause(recording: Recording, jank: FrameRow): Traced | undefined {
  const traces = recording.attachments.filter((each) => each.kind === "trace");
  for (const trace of traces) {
    const incidents = worstFirst(trace).filter((incident) => happenedIn(spanOf(jank), incident));
    if (incidents.length > 0) return { trace, incidents, exact: true };
  }
  const trace = attachmentNear(
    traces.filter((each) => worstFirst(each).every(({ t }) => typeof t !== "number")),
    jank.t,
    NEAR,
  );
  return trace && { trace, incidents: worstFirst(trace), exact: false };
}
