import type { App, Blame, Cause, Frame, Incident } from "./model";

export const missed = (frame: Frame): boolean => frame.verdict === "late" || frame.verdict === "dropped";

export const worstFirst = (incidents: Incident[]): Incident[] =>
  [...incidents].sort((a, b) => b.lost - a.lost);

export const sameCulprit = (a: Blame, b: Blame): boolean =>
  a.cause === b.cause && a.title === b.title && a.where === b.where;

export const involves = (incident: Incident, cause: Cause): boolean =>
  incident.breakdown.some((share) => share.cause === cause);

/** The app's culprits summed by cause, most time lost first. */
export function rankCauses(app: App): { cause: Cause; lost: number }[] {
  const totals = new Map<Cause, number>();
  for (const { cause, lost } of app.culprits) totals.set(cause, (totals.get(cause) ?? 0) + lost);
  return [...totals].map(([cause, lost]) => ({ cause, lost })).sort((a, b) => b.lost - a.lost);
}
