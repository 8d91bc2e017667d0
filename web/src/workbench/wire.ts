// The schemas of docs/openapi.yaml that are not a recording's or a trace's.
import type { Attachment, Mark, Numbers, Subject, Tick } from "../recording/wire";

export interface Status {
  version: string;
  demo: boolean;
  library: string;
  upload_limit: number;
  notes: string[];
}

export interface Problem {
  id: string;
  cause: string;
  fix: string;
}

export interface Phone {
  id: string;
  platform: string;
  name: string | null;
  os: string | null;
  model: string | null;
  connection: string | null;
  simulated: boolean;
  problem: Problem | null;
}

export interface Phones {
  devices: Phone[];
  notes: Problem[];
}

export interface PhoneApp {
  id: string;
  name: string | null;
  version: string | null;
  system: boolean;
  pid: number | null;
  foreground: boolean;
}

export interface Diagnosis {
  ok: boolean;
  checks: {
    name: string;
    status: "ok" | "missing" | "broken";
    detail: string | null;
    problem: Problem | null;
  }[];
}

export interface Live {
  id: string;
  name: string;
  subject: Subject;
  metrics: string[];
}

export interface Item {
  id: string;
  name: string;
  kind: "recording" | "trace";
  format: string;
  platform: string;
  app: string;
  build: string;
  device: string;
  simulated: boolean;
  date_ms: number;
  duration: number;
  size: number;
  state: "running" | "finished" | "interrupted";
  complete: boolean;
  tags: string[];
  notes: string;
  headline: Numbers;
}

export type ServerEvent =
  | { type: "hello"; live: Live[] }
  | ({ type: "phones" } & Phones)
  | { type: "started"; live: Live }
  | ({ type: "tick"; id: string } & Tick)
  | { type: "mark"; id: string; mark: Mark }
  | { type: "attachment"; id: string; attachment: Attachment }
  | { type: "stopped"; id: string; error: { error: string; fix: string } | null }
  | { type: "library"; id: string };
