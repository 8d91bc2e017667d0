// The program's words for ids. A page is given them before it draws anything.
import type { Catalog, CauseEntry } from "@api";
import type { Cause, Family } from "../data/model";

let causes = new Map<string, Cause>();
let phases = new Map<string, Cause>();
let reasons = new Map<string, string>();
let numbers = new Map<string, string>();
let sources = new Map<string, string>();

const byId = (entries: CauseEntry[]): Map<string, Cause> =>
  new Map(
    entries.map(({ id, title, usual_fix: fix, colour }) => [
      id,
      { id, title, fix, family: colour as Family },
    ]),
  );

export function setCatalog(given: Catalog): void {
  [causes, phases] = [byId(given.causes), byId(given.phases)];
  [reasons, numbers] = [new Map(Object.entries(given.reasons)), new Map(Object.entries(given.numbers))];
  sources = new Map(Object.entries(given.sources));
}

/** An id that it lacks, as from a newer recording, stands for itself. */
export const catalog = {
  cause: (id: string): Cause => causes.get(id) ?? { id, title: id, fix: "", family: "unknown" },
  /** A part of the cause ui-work. */
  phase: (id: string | null): Cause | undefined => phases.get(id ?? ""),
  reason: (id: string): string => reasons.get(id) ?? id,
  source: (id: string): string => sources.get(id) ?? id,
  number: (id: string): string => numbers.get(id) ?? id,
};
