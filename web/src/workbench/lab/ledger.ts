// The Ledger of docs/openapi.yaml.

export type Phone = "real" | "simulated";

export interface Standing {
  status: "NOT_STARTED" | "OPEN" | "QUALIFIED" | "NO_REFERENCE_ACCEPTED_OWNER_POLICY";
  rounds: number;
  reference_accuracy_validated: boolean;
  reference_unavailability_confirmed: boolean;
  five_rounds_passed: boolean;
  attempts: number;
  candidates: {
    name: string;
    note: string;
    lacks: ("scope" | "window" | "clock-bridge" | "independence")[];
  }[];
  plan_changes: string[];
}

export interface LedgerRow extends Record<Phone, Standing> {
  id: string;
  title: string;
  title_zh: string;
  evidence: "software-tests" | "simulated" | "real-phone";
}

export interface Attempt {
  folder: string;
  changes: string[];
  verdict: {
    kind: "smoke" | "reference" | "rounds" | "archive";
    started_unix_ms: number;
    phone: string;
    simulated: boolean;
    failure: { reason: string; message: string } | null;
    metrics: Record<string, string>;
  } | null;
}

export interface Ledger {
  total: number;
  accepted: number;
  accepted_simulated: number;
  rounds_needed: number;
  metrics: LedgerRow[];
  attempts: Attempt[];
}
