// Turns a timeline into rows of boxes, which painting, pointing and the keyboard all work on.
import { describeMark, frameMark } from "../charts/frame_marks";
import type { Tip } from "../charts/tooltip";
import { overlaps } from "../data/lists";
import type { Clock, CounterRow, Frame, GpuQueue, Slice, Span, Thread, Timeline, Track } from "../data/model";
import { missed } from "../data/ranking";
import { duration, megahertz, ranges } from "../text/format";
import { text } from "../text/messages";
import { threadName } from "../text/names";
import { describeSlice, describeState, frequencyRange, lasted, sliceLabel, stateLabel } from "./describe";

export interface Box extends Span {
  label: string;
  /** Colour tokens. */
  color: string;
  ink: string;
  describe: () => Tip;
  slice?: Slice;
  deadline?: number | null;
  /** How much of the row's height it fills, at least and at most. */
  level?: [number, number];
}

export interface Row {
  y: number;
  height: number;
  boxes: Box[];
}

export interface Group {
  title: string;
  subtitle: string;
  thread?: Thread;
  y: number;
  bottom: number;
  rows: Row[];
}

export interface WakeUp {
  time: number;
  /** How long the woken thread had waited. */
  waited: number;
  from: number;
  to: number;
}

export interface Layout {
  groups: Group[];
  rows: Row[];
  wakeUps: WakeUp[];
  height: number;
}

export const HEADER_HEIGHT = 26;
const STATE_HEIGHT = 14;
const SLICE_HEIGHT = 18;
const CLOCK_HEIGHT = 34;
const GROUP_GAP = 8;
const MOST_FRAME_ROWS = 4;
/** Beyond this many, on-time frames would be narrower than a pixel. */
const MOST_FRAMES = 3000;
const SLICE_TINTS = 4;

type Draft = Pick<Group, "title" | "subtitle" | "thread"> & { rows: Omit<Row, "y">[] };

function tintOf(name: string): string {
  let hash = 0;
  for (const letter of name.replace(/\d/g, "")) hash = (hash * 31 + letter.charCodeAt(0)) % 9973;
  return `slice-${hash % SLICE_TINTS}`;
}

function frameDraft(frames: Frame[]): Draft {
  const lanes: Box[][] = [];
  for (const frame of frames) {
    const mark = frameMark(frame);
    const free = lanes.findIndex((lane) => (lane.at(-1)?.end ?? 0) <= frame.start);
    (lanes[free >= 0 ? free : Math.min(lanes.length, MOST_FRAME_ROWS - 1)] ??= []).push({
      start: frame.start,
      end: frame.end,
      label: `${text.frames.verdicts[frame.verdict]} · ${duration(frame.end - frame.start)}`,
      color: mark.bad ? "frame-missed" : "slice-folded",
      ink: "slice-ink",
      deadline: mark.bad ? frame.deadline : null,
      describe: () => describeMark(mark),
    });
  }
  return {
    title: text.timeline.frames,
    subtitle: "",
    rows: lanes.map((boxes) => ({ height: SLICE_HEIGHT, boxes })),
  };
}

function sliceRows(slices: Slice[], origin: number): Draft["rows"] {
  const depths: Box[][] = [];
  for (const slice of slices) {
    (depths[slice.depth] ??= []).push({
      start: slice.start,
      end: slice.end,
      label: sliceLabel(slice),
      color: slice.folded ? "slice-folded" : tintOf(slice.name),
      ink: "slice-ink",
      describe: () => describeSlice(slice, origin),
      slice,
    });
  }
  return depths.map((boxes) => ({ height: SLICE_HEIGHT, boxes }));
}

function trackDraft({ thread, slices, states }: Track, origin: number): Draft {
  const stateBoxes = states.map((state, i) => ({
    start: state.start,
    end: state.end,
    label: stateLabel(state),
    color: `state-${state.kind}`,
    ink: state.kind === "sleeping" || state.kind === "folded" ? "slice-ink" : "state-ink",
    describe: () => describeState(state, states[i + 1], origin),
  }));
  return {
    thread,
    title: threadName(thread),
    subtitle: text.timeline.threadOf(thread.process, thread.tid),
    rows: [{ height: STATE_HEIGHT, boxes: stateBoxes }, ...sliceRows(slices, origin)],
  };
}

const highest = (clock: Clock): number => clock.steps.reduce((top, step) => Math.max(top, step.highMhz), 0);

function clockDraft(clock: Clock, ceiling: number, origin: number): Draft {
  const lowest = clock.steps.reduce((low, step) => Math.min(low, step.lowMhz), Infinity);
  const boxes = clock.steps.map((step): Box => {
    const label = frequencyRange(step.lowMhz, step.highMhz);
    return {
      start: step.start,
      end: step.end,
      label,
      color: "clock",
      ink: "slice-ink",
      level: [step.lowMhz / ceiling, step.highMhz / ceiling],
      describe: () => ({ title: label, lines: [lasted(step, origin)] }),
    };
  });
  const facts = [text.timeline.frequency(frequencyRange(lowest, highest(clock)))];
  if (clock.maxMhz !== null) facts.push(text.timeline.upTo(megahertz(clock.maxMhz)));
  const title = text.timeline.cpus(ranges(clock.cpus));
  return { title, subtitle: facts.join(" · "), rows: [{ height: CLOCK_HEIGHT, boxes }] };
}

function gpuDraft({ name, slices }: GpuQueue, origin: number): Draft {
  return { title: name || "GPU", subtitle: text.timeline.gpuWork, rows: sliceRows(slices, origin) };
}

const amount = (value: number): string => String(Number(value.toPrecision(4)));
const amounts = (low: number, high: number): string =>
  amount(low) === amount(high) ? amount(low) : `${amount(low)} – ${amount(high)}`;

function counterDraft({ name, gpu, levels }: CounterRow, origin: number): Draft {
  const lowest = levels.reduce((low, level) => Math.min(low, level.low), Infinity);
  const top = levels.reduce((high, level) => Math.max(high, level.high), -Infinity);
  const floor = Math.min(0, lowest);
  const share = (value: number): number => (top > floor ? (value - floor) / (top - floor) : 0);
  const boxes = levels.map((level): Box => {
    const label = amounts(level.low, level.high);
    return {
      start: level.start,
      end: level.end,
      label,
      color: "clock",
      ink: "slice-ink",
      level: [share(level.low), share(level.high)],
      describe: () => ({ title: `${name}: ${label}`, lines: [lasted(level, origin)] }),
    };
  });
  const kind = gpu ? text.timeline.gpuCounter : text.timeline.ownCounter;
  return {
    title: name,
    subtitle: `${kind} · ${amounts(lowest, top)}`,
    rows: [{ height: CLOCK_HEIGHT, boxes }],
  };
}

function stack(drafts: Draft[]): Group[] {
  let y = 0;
  return drafts.map((draft) => {
    const top = y;
    y += HEADER_HEIGHT;
    const rows = draft.rows
      .filter((row) => row.boxes.length > 0)
      .map((row) => ({ ...row, y: (y += row.height + 1) - row.height - 1 }));
    y += GROUP_GAP;
    return { ...draft, rows, y: top, bottom: y };
  });
}

function wakeUpsOf(tracks: Track[], groups: Group[]): WakeUp[] {
  const stateLine = new Map(
    groups.map((group) => [group.thread, group.y + HEADER_HEIGHT + STATE_HEIGHT / 2]),
  );
  return tracks.flatMap(({ thread, states }) =>
    states.flatMap((state, i) => {
      if (state.kind !== "runnable" || !state.waker || state.byInterrupt) return [];
      const [from, to] = [stateLine.get(state.waker), stateLine.get(thread)];
      const waited = state.start - (states[i - 1]?.start ?? state.start);
      return from === undefined || to === undefined || from === to
        ? []
        : [{ time: state.start, waited, from, to }];
    }),
  );
}

/** Tips count time from `origin`. */
export function layOut(timeline: Timeline, frames: Frame[], origin: number): Layout {
  const all = frames.filter((frame) => overlaps(frame, timeline));
  const inside = all.length > MOST_FRAMES ? all.filter(missed) : all;
  const ceiling = Math.max(1, ...timeline.clocks.map((clock) => Math.max(clock.maxMhz ?? 0, highest(clock))));
  const groups = stack([
    ...(inside.length > 0 ? [frameDraft(inside)] : []),
    ...timeline.tracks.map((track) => trackDraft(track, origin)),
    ...timeline.gpuQueues.map((queue) => gpuDraft(queue, origin)),
    ...timeline.counters.map((counter) => counterDraft(counter, origin)),
    ...timeline.clocks.map((clock) => clockDraft(clock, ceiling, origin)),
  ]);
  return {
    groups,
    rows: groups.flatMap((group) => group.rows),
    wakeUps: wakeUpsOf(timeline.tracks, groups),
    height: groups.at(-1)?.bottom ?? 0,
  };
}
