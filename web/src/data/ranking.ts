import type { Blame, Cause, Frame, Incident, Thread } from "./model";

export const missed = (frame: Frame): boolean => frame.verdict === "late" || frame.verdict === "dropped";

export const worstFirst = (incidents: Incident[]): Incident[] =>
  [...incidents].sort((a, b) => b.lost - a.lost);

export const sameCulprit = (a: Blame, b: Blame): boolean =>
  a.cause === b.cause && a.title === b.title && a.where === b.where;

export const sameThread = (a: Thread | null | undefined, b: Thread | null | undefined): boolean =>
  Boolean(a && b && a.id === b.id);

export const involves = (incident: Incident, cause: Cause): boolean =>
  incident.breakdown.some((share) => share.cause === cause);

/** Sums lost time by `key`, most first. */
function totals<Key>(blames: Blame[], key: (blame: Blame) => Key): [Key, number][] {
  const sums = new Map<Key, number>();
  for (const blame of blames) sums.set(key(blame), (sums.get(key(blame)) ?? 0) + blame.lost);
  return [...sums].sort(([, a], [, b]) => b - a);
}

export interface RankedCause {
  cause: Cause;
  lost: number;
  /** By title; empty for a cause that has no parts. */
  parts: [title: string, lost: number][];
}

export function rankCauses(culprits: Blame[]): RankedCause[] {
  return totals(culprits, (culprit) => culprit.cause).map(([cause, lost]) => {
    const parts = totals(
      culprits.filter((culprit) => culprit.cause === cause),
      (culprit) => culprit.title,
    );
    return { cause, lost, parts: parts.some(([title]) => title !== cause.title) ? parts : [] };
  });
}
