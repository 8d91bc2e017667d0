// The program's words for ids. A page is given them before it draws anything.
import type { Catalog, CauseEntry } from "@api";
import type { Cause, Family } from "../data/model";

let given: Catalog | undefined;
let causes = new Map<string, Cause>();
let phases = new Map<string, Cause>();

const byId = (entries: CauseEntry[]): Map<string, Cause> =>
  new Map(
    entries.map(({ id, title, usual_fix: fix, colour }) => [
      id,
      { id, title, fix, family: colour as Family },
    ]),
  );

export function setCatalog(words: Catalog): void {
  [given, causes, phases] = [words, byId(words.causes), byId(words.phases)];
}

const wordsIn =
  (table: Exclude<keyof Catalog, "causes" | "phases" | "formats">) =>
  (id: string): string =>
    (given && Object.hasOwn(given[table], id) && given[table][id]) || id;

/** An id that it lacks, as from a newer recording, stands for itself. */
export const catalog = {
  cause: (id: string): Cause => causes.get(id) ?? { id, title: id, fix: "", family: "unknown" },
  /** A part of the cause ui-work. */
  phase: (id: string | null): Cause | undefined => phases.get(id ?? ""),
  formats: (): string[] => given?.formats ?? [],
  reason: wordsIn("reasons"),
  source: wordsIn("sources"),
  mark: wordsIn("marks"),
  format: wordsIn("format_titles"),
  number: wordsIn("numbers"),
  /** Of a number; empty for one that it lacks. */
  unit: (id: string): string => (given && Object.hasOwn(given.units, id) && given.units[id]) || "",
};
