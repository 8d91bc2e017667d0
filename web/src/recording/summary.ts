// A recording's result, in the seconds of its charts.
import type * as api from "@api";
import { blameOf, blindSpotsOf, findingOf } from "../data/decode";
import type { Blame, Blind, Finding } from "../data/model";
import { measured } from "../data/measured";

export interface Range {
  from: number;
  to: number;
}

/** Of all of a recording, of a scene, or of what is in view. */
export interface Statistics extends Range {
  frames: { missing?: api.Missing };
  series: api.SeriesSummary[];
}

export function hasFrames({ frames }: Statistics): boolean {
  const count = measured(frames, "frames");
  return typeof count === "number" && count > 0;
}

export interface Summary {
  health: api.Health;
  blindSpots: Blind[];
  whole: Statistics;
  scenes: (Statistics & { name: string })[];
  /** Longest first. */
  janks: api.Jank[];
  findings: Finding[];
  /** Of the traced incidents, most time lost first. */
  culprits: (Blame & { incidents: number })[];
  incidents: number;
  aging: api.Aging;
  /** For what limits the app, and each of its scenes. */
  limits: { app: api.App; scenes: api.Scene[] } | undefined;
}

export const rangeOf = ({ start_ns: start, end_ns: end }: api.Span): Range | undefined =>
  start === null || end === null ? undefined : { from: start / 1e9, to: end / 1e9 };

const NO_RANGE: Range = { from: 0, to: 0 };

export function summaryOf({ window, health, apps, findings, recording }: api.Result): Summary | undefined {
  return (
    recording && {
      health,
      blindSpots: blindSpotsOf(health, 0),
      whole: { ...(rangeOf(window) ?? NO_RANGE), frames: apps[0] ?? {}, series: recording.series },
      scenes: recording.scenes.map((scene) => ({
        ...(rangeOf(scene) ?? NO_RANGE),
        name: scene.name,
        frames: scene,
        series: scene.series,
      })),
      janks: [...recording.janks].sort((a, b) => b.frame_time_ms - a.frame_time_ms),
      findings: findings.map((finding) => findingOf(finding, 0)),
      aging: recording.aging,
      limits: apps[0] && { app: apps[0], scenes: recording.scenes },
      culprits: (apps[0]?.culprits ?? []).map((each) => ({
        ...blameOf(each, each.lost_ms),
        incidents: each.incidents.length,
      })),
      incidents: apps[0]?.incidents.length ?? 0,
    }
  );
}
