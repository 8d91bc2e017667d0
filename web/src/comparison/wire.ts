// The schemas Comparison and Trends of docs/openapi.yaml.
import type { Measured } from "../data/model";

export type Verdict = "better" | "worse" | "same" | "inconclusive";
export type Side = "before" | "after";
export const SIDES: Side[] = ["before", "after"];

export interface Measure {
  id: string;
  unit: string;
  better: "lower" | "higher" | null;
  /** Only a recorded metric has them. */
  title?: string;
  title_zh?: string;
}

export interface MetricChange extends Measure, Record<Side, number | null> {
  scene: string | null;
  primary: boolean;
  missing: Partial<Record<Side, string>>;
  interval: [low: number, high: number] | null;
  tolerance: number;
  verdict: Verdict;
  reason: string | null;
  more_runs: number | null;
  before_runs: number[];
  after_runs: number[];
}

export interface Toll {
  lost_ms_per_minute: number;
  incidents: number;
  incidents_per_minute: number;
  at_most_per_minute: number | null;
}

export type Fate = "gone" | "reduced" | "stayed" | "increased" | "new" | "unchecked";

export interface CauseChange extends Record<Side, Toll | null> {
  cause: string;
  culprit: string | null;
  scene: string | null;
  change: Fate;
  certain: boolean;
}

export interface Distribution extends Record<Side, number[]> {
  of: "frame_time" | "frame_duration_cpu";
  edges_ms: number[];
}

export interface Part {
  scene: string | null;
  verdict: Verdict;
  before_runs: number;
  after_runs: number;
  moved: boolean;
  distribution: Distribution | null;
}

export interface Comparison extends Record<Side, { files: string[]; app: string | null }> {
  verdict: Verdict;
  reason: "failed-run" | "partial-data" | "different-apps" | "not-measured" | null;
  more_runs: number | null;
  within_runs_only: boolean;
  simulated: boolean;
  warnings: { kind: string; message: string }[];
  parts: Part[];
  metrics: MetricChange[];
  causes: CauseChange[];
  culprits: CauseChange[];
}

export interface ComparisonReport {
  version: string;
  comparison: Comparison;
}

export interface Subject {
  app: string;
  device: string;
  format: string;
}

export interface Build {
  name: string;
  date_ms: number;
  items: string[];
}

export interface Point {
  value: Measured;
  runs: number[];
  max: number | null;
  min: number | null;
  breaks_budget: boolean;
}

export interface Step extends Record<Side, number> {
  from: number;
  to: number;
  verdict: Verdict;
}

export interface Trend extends Measure {
  points: Point[];
  steps: Step[];
}

export interface History {
  subjects: Subject[];
  subject: Subject;
  scenes: string[];
  scene: string;
  simulated: boolean;
  builds: Build[];
  metrics: Measure[];
  trends: Trend[];
  warnings: string[];
}
