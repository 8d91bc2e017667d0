import { best, middle, overlaps } from "../data/lists";
import type { Family, Share, Span } from "../data/model";
import { sameThread } from "../data/ranking";
import type { Box, Group, Layout } from "./layout";

/** A share of lost time, or a slice that was searched for. */
export type Focus = Pick<Share, "evidence" | "thread" | "stack" | "counterpart"> & {
  cause: { family: Family };
};

/** Where a focus is on the timeline. */
export interface Highlight {
  color: Family;
  /** Its longest stretch, on the thread of `group` if it has one. */
  evidence: Span;
  group: Group | undefined;
  /** The culprit's slice there, and all of the thread's slices with that name. */
  culprit: Box | undefined;
  boxes: Set<Box>;
}

// The analysis groups slices whose names differ only in their numbers.
const stem = (name: string): string => name.replace(/\P{L}+/gu, "") || name;

export function highlightOf(layout: Layout, share: Focus | undefined, within: Span): Highlight | null {
  if (!share?.evidence) return null;
  const group = layout.groups.find((each) => sameThread(each.thread, share.thread));
  const slices = group?.rows.flatMap((row) => row.boxes.filter((box) => box.slice?.folded === 0)) ?? [];
  const time = middle(share.evidence);
  const around = slices.filter((box) => box.start <= time && time <= box.end);
  const name = share.stack.at(-1);
  const named = around.filter((box) => name !== undefined && stem(box.label).startsWith(stem(name)));
  // A culprit can have a name that no slice has, such as "class loading".
  const { start, end } = share.evidence;
  const enclosing = around.filter((box) => name !== undefined && box.start <= start && end <= box.end);
  const culprit = best(named.length > 0 ? named : enclosing, (box) => box.slice?.depth ?? 0);
  const alike = slices.filter(
    (box) => culprit && overlaps(box, within) && stem(box.label) === stem(culprit.label),
  );
  const boxes = new Set(culprit ? [culprit, ...alike] : []);
  return { color: share.cause.family, evidence: share.evidence, group, culprit, boxes };
}
