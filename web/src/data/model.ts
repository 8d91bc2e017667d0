// What the components show. Times are microseconds since the trace began.
import type * as api from "@api";
import type { Measured } from "./measured";

export interface Span {
  start: number;
  end: number;
}

/** Causes that share a colour. Seventeen colours could not be told apart. */
export type Family = "ui" | "render" | "wait" | "runtime" | "cpu" | "display" | "unknown";

export interface Cause {
  id: string;
  title: string;
  fix: string;
  family: Family;
}

/** A cause, with the title and fix of its part where the cause has parts. */
export interface Blame {
  cause: Cause;
  title: string;
  fix: string;
  where: string;
  lost: number;
}

export type Thread = api.Thread;

export interface Share extends Blame {
  detail: string;
  thread: Thread | null;
  evidence: Span | null;
  stack: string[];
  /** The thread that it waited for, or that had its CPU. */
  counterpart: Thread | null;
}

export interface Incident extends Span {
  /** Its place in the app's incidents. */
  index: number;
  kind: "frame" | "stall";
  /** On the trace's own clock. */
  startNs: string;
  lost: number;
  frames: number;
  breakdown: [Share, ...Share[]];
  calls: api.Call[];
  /** The ids of those on its path. */
  threads: number[];
  /** Null if it was left out. */
  timeline: (() => Timeline) | null;
}

export interface Culprit extends Blame {
  frames: number;
  stalls: number;
  incidents: Incident[];
}

/** "hidden" is on time only thanks to a spare buffer. */
export type Verdict = "on-time" | "hidden" | "late" | "dropped" | "stuffed" | "unknown";

export interface Frame extends Span {
  deadline: number | null;
  frameTime: number | null;
  verdict: Verdict;
  layer: string;
  incident: Incident | null;
}

export interface App {
  /** As `analyze --json` has it. */
  result: api.App;
  /** Empty, and 0, where the file does not say. */
  name: string;
  pid: number;
  /** Numbers that only its kind of file has. */
  reported: Record<string, Measured>;
  frames: Frame[];
  incidents: Incident[];
  culprits: Culprit[];
}

export interface Slice extends Span {
  depth: number;
  name: string;
  finished: boolean;
  /** How many short slices it stands for; 0 for a real one. */
  folded: number;
}

export type State = Span &
  (
    | { kind: "running"; cpu: number }
    | { kind: "runnable"; waker: Thread | null; preempted: boolean; byInterrupt: boolean }
    | { kind: "sleeping" }
    | { kind: "blocked"; kernelFunction: string; io: boolean }
    | { kind: "folded"; count: number }
  );

export interface Track {
  thread: Thread;
  slices: Slice[];
  states: State[];
}

export interface Step extends Span {
  lowMhz: number;
  highMhz: number;
}

export interface Clock {
  cpus: number[];
  maxMhz: number | null;
  steps: Step[];
}

export interface GpuQueue {
  name: string;
  slices: Slice[];
}

export interface CounterRow {
  name: string;
  gpu: boolean;
  levels: (Span & { low: number; high: number })[];
}

export interface Timeline extends Span {
  foldedUpTo: number;
  tracks: Track[];
  clocks: Clock[];
  gpuQueues: GpuQueue[];
  counters: CounterRow[];
}

export interface Finding extends api.Finding {
  evidence: Span | null;
}

/** A stretch of which the numbers say nothing, or too little. */
export interface Blind extends Span {
  kind: "unseen" | "doubtful" | "freeze";
  reason: string;
  sources: string[];
}

export interface Report {
  source: api.Source & { startNs: string; length: number };
  hasThreads: boolean;
  window: Span;
  health: api.Health;
  blindSpots: Blind[];
  apps: App[];
  findings: Finding[];
  gpuCounters: api.Counter[];
  /** Of the first app. */
  verdict: api.RunVerdict | null;
}
