import type { Tip } from "../charts/tooltip";
import { length } from "../data/lists";
import type { Slice, Span, State, Thread } from "../data/model";
import { duration, megahertz, milliseconds } from "../text/format";
import { text } from "../text/messages";
import { threadName } from "../text/names";

const words = text.timeline;

export const lasted = (span: Span, origin: number): string =>
  words.lasted(duration(length(span)), milliseconds(span.start - origin, 2));

export const sliceLabel = (slice: Slice): string =>
  slice.folded ? words.foldedSlices(slice.folded) : slice.name;

export const describeSlice = (slice: Slice, origin: number): Tip => ({
  title: sliceLabel(slice),
  lines: [slice.finished ? lasted(slice, origin) : words.unfinished],
});

export function stateLabel(state: State): string {
  if (state.kind === "running") return words.runningOn(state.cpu);
  if (state.kind === "folded") return words.foldedStates(state.count);
  return state.kind === "blocked" && state.io ? words.blockedOnIo : words.states[state.kind];
}

const fullName = (thread: Thread): string =>
  `${threadName(thread)} (${words.threadOf(thread.process, thread.tid)})`;

function wakeUp(state: State | undefined): string {
  if (state?.kind !== "runnable") return "";
  if (state.preempted) return words.preempted;
  if (state.byInterrupt) return words.wokenByInterrupt;
  return state.waker ? words.wokenBy(fullName(state.waker)) : "";
}

/** A wait is explained by the wake-up that ended it, which the next state holds. */
export function describeState(state: State, next: State | undefined, origin: number): Tip {
  const waits = state.kind === "sleeping" || state.kind === "blocked";
  const kernel = state.kind === "blocked" && state.kernelFunction ? words.inKernel(state.kernelFunction) : "";
  return {
    title: stateLabel(state),
    color: `state-${state.kind}`,
    lines: [lasted(state, origin), kernel, wakeUp(waits && next?.start === state.end ? next : state)],
  };
}

export const frequencyRange = (low: number, high: number): string =>
  low === high ? megahertz(low) : `${megahertz(low)} – ${megahertz(high)}`;
