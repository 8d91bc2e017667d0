// The data as src/output/html writes it. Times are microseconds since the trace began, and a Text is an
// index into `texts`. What there is much of comes as tuples, or as rows of integers end to end.
import type { App, Finding, Incident, Problem, Source, Span, Thread } from "./model";

type Text = number;

export type WireFrame = [
  start: number,
  length: number,
  deadlineAfter: number | null,
  frameTime: number | null,
  verdict: Text,
  layer: Text,
  incident: number | null,
];

export type WireShare = [
  cause: number,
  phase: number,
  lost: number,
  where: Text,
  detail: Text,
  thread: number,
  start: number,
  length: number | null,
  stack: Text[],
  counterpart: number,
];

export interface WireIncident extends Span {
  kind: Incident["kind"];
  startNs: string;
  lost: number;
  frames: number;
  breakdown: WireShare[];
  timeline: number | null;
}

export interface WireCulprit {
  cause: number;
  phase: number;
  where: Text;
  lost: number;
  frames: number;
  stalls: number;
  incidents: number[];
}

export interface WireApp extends Omit<App, "frames" | "incidents" | "culprits"> {
  frames: WireFrame[];
  incidents: WireIncident[];
  culprits: WireCulprit[];
}

/** Times inside it count from its own start. */
export interface WireTimeline extends Span {
  foldedUpTo: number;
  tracks: {
    thread: number;
    /** Start; length, or -1 if unfinished; depth; name, or minus the number of slices folded. */
    slices: number[];
    /** Start; length; state, or 0 if folded; flags; CPU, waker, kernel function or number folded. */
    states: number[];
  }[];
  /** Each step is a start, and the lowest and highest MHz. */
  clocks: { cpus: number[]; maxMhz: number | null; steps: number[] }[];
}

export interface WireCause {
  id: string;
  title: string;
  fix: string;
}

export interface WireData {
  report: {
    version: string;
    source: Source;
    window: Span;
    health: { complete: boolean; problems: Problem[]; unchecked: number[] };
    causes: WireCause[];
    phases: WireCause[];
    apps: WireApp[];
    findings: (Omit<Finding, "stacks"> & { stacks: [weight: number, functions: Text[]][] })[];
    threads: Thread[];
    texts: string[];
  };
  timelines: WireTimeline[];
}
