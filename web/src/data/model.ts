// What the components show. Times are microseconds since the trace began.

export interface Span {
  start: number;
  end: number;
}

export type Measured = number | { missing: string };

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

export interface Thread {
  /** What the server knows it by. */
  id?: number;
  name: string;
  tid: number;
  process: string;
  main: boolean;
}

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
  /** The ids of those on its path, where the server gives them. */
  threads?: number[];
  /** Null if it was left out. */
  timeline: (() => Timeline) | null;
}

export interface Culprit extends Blame {
  frames: number;
  stalls: number;
  incidents: Incident[];
}

export type Verdict = "on-time" | "late" | "dropped" | "stuffed" | "unknown";

export interface Frame extends Span {
  deadline: number | null;
  frameTime: number | null;
  verdict: Verdict;
  layer: string;
  incident: Incident | null;
}

/** Those that are shown, of the names that `analyze --json` gives. */
export type SummaryKey =
  | "frames"
  | "late"
  | "dropped"
  | "stuffed"
  | "unjudged"
  | "stalls"
  | "fps"
  | "jank"
  | "big_jank"
  | "frame_time_p50_ms"
  | "frame_time_p99_ms"
  | "refresh_hz"
  | "typical_frame_ms";

export interface Startup {
  kind: "cold" | "warm" | "hot" | "unknown";
  firstFrameMs: Measured;
  fullyDrawnMs: Measured;
}

export interface App {
  name: string;
  pid: number;
  system: boolean;
  debuggable: boolean;
  notes: string[];
  summary: Record<SummaryKey, Measured>;
  /** Numbers that only its kind of file has. */
  reported: Record<string, Measured>;
  startups: Startup[];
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

export interface Timeline extends Span {
  foldedUpTo: number;
  tracks: Track[];
  clocks: Clock[];
}

export interface Stack {
  weight: number;
  /** Outermost first. */
  functions: string[];
}

export interface Finding {
  id: string;
  observation: string;
  candidates: string[];
  nextCheck: string;
  cannotConclude: string;
  remedy: string;
  owner: "app" | "platform";
  /** Null for the device. */
  pid: number | null;
  process: string;
  evidence: Span | null;
  stacks: Stack[];
  stackUnit: string;
}

export interface Source {
  file: string;
  format: string;
  simulated: boolean;
  fingerprint: string;
  androidSdk: number | null;
  startNs: string;
  length: number;
}

export interface Problem {
  kind: string;
  message: string;
  partial: boolean;
}

export interface Health {
  complete: boolean;
  problems: Problem[];
  unchecked: Cause[];
}

export interface Report {
  version: string;
  source: Source;
  window: Span;
  health: Health;
  apps: App[];
  findings: Finding[];
}
