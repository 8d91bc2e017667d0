import { translated } from "../text/table/causes";
import { decodeTimeline } from "./decode_timeline";
import { item } from "./lists";
import type { App, Blame, Cause, Family, Frame, Incident, Report, Share, Verdict } from "./model";
import type { WireApp, WireData, WireFrame, WireIncident, WireShare } from "./wire";

const FAMILIES: Record<string, Family> = {
  "ui-work": "ui",
  "render-work": "render",
  "shader-compile": "render",
  "texture-upload": "render",
  binder: "wait",
  lock: "wait",
  io: "wait",
  sleep: "wait",
  gc: "runtime",
  jit: "runtime",
  "memory-pressure": "runtime",
  "cpu-contention": "cpu",
  "slow-cpu": "cpu",
  "buffer-wait": "display",
  gpu: "display",
  compositor: "display",
};

export const familyOf = (cause: string): Family => FAMILIES[cause] ?? "unknown";

export function decodeReport({ report, timelines }: WireData): Report {
  const text = (index: number): string => item(report.texts, index);
  const causes = report.causes.map((cause): Cause => ({
    ...translated(cause),
    family: familyOf(cause.id),
  }));

  function blame(causeIndex: number, phase: number, where: number, lost: number): Blame {
    const cause = item(causes, causeIndex);
    const { title, fix } = cause.id === "ui-work" ? translated(item(report.phases, phase)) : cause;
    return { cause, title, fix, where: text(where), lost };
  }

  function share(wire: WireShare): Share {
    const [cause, phase, lost, where, detail, thread, start, length, stack, counterpart] = wire;
    return {
      ...blame(cause, phase, where, lost),
      detail: text(detail),
      thread: report.threads[thread] ?? null,
      evidence: length === null ? null : { start, end: start + length },
      stack: stack.map(text),
      counterpart: report.threads[counterpart] ?? null,
    };
  }

  function incident({ breakdown, timeline, ...rest }: WireIncident, index: number): Incident {
    return {
      ...rest,
      index,
      breakdown: [share(item(breakdown, 0)), ...breakdown.slice(1).map(share)],
      timeline: timeline === null ? null : () => decodeTimeline(item(timelines, timeline), report),
    };
  }

  function frame(wire: WireFrame, incidents: Incident[]): Frame {
    const [start, length, deadlineAfter, frameTime, verdict, layer, index] = wire;
    return {
      start,
      end: start + length,
      deadline: deadlineAfter === null ? null : start + deadlineAfter,
      frameTime,
      verdict: text(verdict) as Verdict,
      layer: text(layer),
      incident: index === null ? null : item(incidents, index),
    };
  }

  function app(wire: WireApp): App {
    const incidents = wire.incidents.map(incident);
    return {
      ...wire,
      incidents,
      frames: wire.frames.map((each) => frame(each, incidents)),
      culprits: wire.culprits.map((culprit) => ({
        ...blame(culprit.cause, culprit.phase, culprit.where, culprit.lost),
        frames: culprit.frames,
        stalls: culprit.stalls,
        incidents: culprit.incidents.map((index) => item(incidents, index)),
      })),
    };
  }

  return {
    version: report.version,
    source: report.source,
    window: report.window,
    health: { ...report.health, unchecked: report.health.unchecked.map((index) => item(causes, index)) },
    apps: report.apps.map(app),
    findings: report.findings.map((finding) => ({
      ...finding,
      stacks: finding.stacks.map(([weight, functions]) => ({ weight, functions: functions.map(text) })),
    })),
  };
}
