import type { Attachment, Mark, Recording } from "@api";
import { best } from "../data/lists";
import type { Span } from "../data/model";
import { catalog } from "../text/catalog";

export interface Scene extends Span {
  name: string;
}

/** Each lasts until the next. */
export function scenesOf({ marks, duration }: Recording): Scene[] {
  return marks
    .filter((mark) => mark.kind === "scene")
    .map((mark, i, all) => ({ name: mark.text, start: mark.t, end: all[i + 1]?.t ?? duration }));
}

export const sceneAt = (recording: Recording, time: number): Scene | undefined =>
  scenesOf(recording).findLast((scene) => scene.start <= time);

export const failsRun = (mark: Mark): boolean => ["crash", "anr", "memory-kill"].includes(mark.kind);

export const markName = (mark: Mark): string =>
  mark.kind === "marker" || mark.kind === "scene" ? mark.text : catalog.mark(mark.kind);

/** The nearest, if it is within `reach` seconds. */
export function attachmentNear(all: Attachment[], time: number, reach: number): Attachment | undefined {
  const nearest = best(all, ({ t }) => -Math.abs(t - time));
  return nearest && Math.abs(nearest.t - time) <= reach ? nearest : undefined;
}
