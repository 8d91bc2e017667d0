// A recording, as the schemas of docs/openapi.yaml give it. Times are seconds since its start.
import type { Finding, Health, Measured } from "../data/model";
import type { Metric } from "./metric";

export type Numbers = Record<string, Measured | undefined>;

export interface Subject {
  platform: string;
  phone_id: string;
  phone_name: string;
  model: string;
  os: string;
  connection: string;
  app_id: string;
  app_name: string;
  app_version: string;
  simulated: boolean;
  warnings: string[];
}

export interface Mark {
  t: number;
  kind: string;
  text: string;
}

export interface TracedShare {
  cause: string;
  phase?: string | null;
  ms: number;
  where: string;
  detail?: string;
}

export interface TracedIncident {
  /** On that trace's own clock. */
  start_ns: number;
  end_ns: number;
  /** Its start in the recording; null if the clocks could not be bridged. */
  t: number | null;
  lost_ms: number;
  cause: string;
  culprit: string;
  breakdown?: TracedShare[];
}

export interface Attachment {
  id: number;
  t: number;
  kind: "screenshot" | "trace";
  /** The id under which a trace opens. */
  trace: string | null;
  description: { incidents?: TracedIncident[] } | null;
}

export interface SeriesName {
  key: string;
  metric: string;
  instance: string | null;
}

export interface Recording {
  subject: Subject;
  state: "running" | "finished" | "interrupted";
  date_ms: number;
  duration: number;
  tags: Record<string, string>;
  failures: string[];
  series: SeriesName[];
  marks: Mark[];
  attachments: Attachment[];
}

export interface Gap {
  from: number;
  to: number;
  reason: string;
}

export interface Series extends SeriesName {
  min: (number | null)[];
  max: (number | null)[];
  mean: (number | null)[];
  gaps: Gap[];
}

export interface SeriesRange {
  to: number;
  ticks_per_bucket: number;
  t: number[];
  series: Series[];
}

export interface Frames {
  t: number[];
  max_ms: number[];
  mean_ms: number[];
  count: number[];
  /** 0 smooth, 1 small jank, 2 jank, 3 big jank. */
  class: number[];
  janks: number[];
}

export interface SeriesStatistics
  extends SeriesName, Record<"value" | "mean" | "min" | "max" | "p50" | "p95", Measured> {
  coverage: number;
  missing: Record<string, number>;
}

export interface Statistics {
  from: number;
  to: number;
  frames: Numbers;
  series: SeriesStatistics[];
}

export interface Summary {
  health: Omit<Health, "unchecked">;
  whole: Statistics;
  scenes: (Statistics & { name: string })[];
  janks: { t: number; ms: number; class: number; scene: string | null; screenshot: number | null }[];
  findings: Pick<
    Finding,
    "id" | "observation" | "candidates" | "nextCheck" | "cannotConclude" | "remedy" | "owner"
  >[];
  aging: {
    first: { from: number; to: number } | null;
    last: { from: number; to: number } | null;
    /** Named by a metric's id, or as the numbers of frames are. */
    changes: { name: string; first: Measured; last: Measured }[];
    throttling_evidence: string;
    values: Numbers;
  };
}

export interface Receipt {
  policy: string;
  formula: string;
  source_id: string;
  age_ms: number | null;
  novel: boolean;
}

export interface Receipts {
  t: number;
  samples: Record<string, { value: Measured; receipt: Receipt | null } | undefined>;
}

export interface Tick {
  t: number;
  samples: Numbers;
  frames: Frames;
}

export interface TesterReport {
  version: string;
  file: string;
  recording: Recording;
  summary: Summary;
  series: SeriesRange;
  frames: Frames;
  metrics: Metric[];
  screenshots: Record<string, string | undefined>;
}
