// What the flight recorder's traces say of a jank.
import { overlaps } from "../data/lists";
import type { Span } from "../data/model";
import { attachmentNear } from "./marks";
import { type FrameRow, spanOf } from "./samples";
import type { Attachment, Recording, TracedIncident, TracedShare } from "./wire";

export interface Traced {
  trace: Attachment;
  /** Worst first. */
  incidents: TracedIncident[];
  /** False if the clocks could not be bridged: then they are all of a trace saved near the jank. */
  exact: boolean;
}

/** Seconds by which the two bridges to the host's clock may differ. */
const CLOCK_SLACK = 0.3;
const NEAR = 5;

const worstFirst = (trace: Attachment): TracedIncident[] =>
  [...(trace.description?.incidents ?? [])].sort((a, b) => b.lost_ms - a.lost_ms);

function happenedIn(span: Span, { t, start_ns: start, end_ns: end }: TracedIncident): boolean {
  return (
    typeof t === "number" &&
    overlaps(span, { start: t - CLOCK_SLACK, end: t + (end - start) / 1e9 + CLOCK_SLACK })
  );
}

/** A description without a breakdown gives all the time to its top culprit. */
export const sharesOf = ({ breakdown, cause, lost_ms: ms, culprit }: TracedIncident): TracedShare[] =>
  Array.isArray(breakdown) && breakdown.length > 0 ? breakdown : [{ cause, ms, where: culprit }];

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
