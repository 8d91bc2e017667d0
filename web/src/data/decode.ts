// From the program's result to what the components show.
import type * as api from "@api";
import { catalog } from "../text/catalog";
import { decodeTimeline } from "./decode_timeline";
import { item } from "./lists";
import { measured } from "./measured";
import type { App, Blame, Blind, Finding, Frame, Incident, Report, Share, Span, Verdict } from "./model";

/** In microseconds since `origin`, which is in nanoseconds. */
function spanOf({ start_ns: start, end_ns: end }: api.Span, origin: number): Span | null {
  if (start === null || end === null) return null;
  return { start: Math.round((start - origin) / 1000), end: Math.round((end - origin) / 1000) };
}

type OwnWords = Partial<Pick<api.Culprit, "title" | "usual_fix">>;

export function blameOf(given: api.Blame & OwnWords, lostMs: number): Blame {
  const cause = catalog.cause(given.cause);
  const usual = catalog.phase(given.phase) ?? cause;
  const [title, fix] = [given.title ?? usual.title, given.usual_fix ?? usual.fix];
  return { cause, title, fix, where: given.culprit, lost: lostMs * 1000 };
}

export const findingOf = (finding: api.Finding, origin: number): Finding => ({
  ...finding,
  evidence: spanOf(finding, origin),
});

/** In order of time. What several sources missed together is one stretch. */
export function blindSpotsOf(health: api.Health, origin: number): Blind[] {
  const spots = new Map<string, Blind>();
  function add(kind: Blind["kind"], stretch: api.Span, reason: string, sources: string[]): void {
    const span = spanOf(stretch, origin);
    if (!span) return;
    const key = [kind, span.start, span.end, reason].join();
    spots.set(key, { ...span, kind, reason, sources: [...(spots.get(key)?.sources ?? []), ...sources] });
  }
  for (const [source, { unseen, doubtful }] of Object.entries(health.coverage)) {
    for (const gap of unseen) add("unseen", gap, gap.reason, [source]);
    for (const gap of doubtful) add("doubtful", gap, gap.reason, [source]);
  }
  for (const freeze of health.possible_freezes) add("freeze", freeze, "", []);
  return [...spots.values()].sort((a, b) => a.start - b.start);
}

const NO_TIME: Span = { start: 0, end: 0 };

export function decodeReport({
  source,
  window,
  health,
  apps,
  findings,
  gpu_counters: gpuCounters = [],
  charts,
  verdict,
}: api.TraceResult): Report {
  const origin = Number(charts.start_ns);

  function share(given: api.Share, [thread, counterpart]: [number, number]): Share {
    return {
      ...blameOf(given, given.ms),
      detail: given.detail ?? "",
      thread: charts.threads[thread] ?? null,
      evidence: spanOf(given, origin),
      stack: given.stack,
      counterpart: charts.threads[counterpart] ?? null,
    };
  }

  function incident(given: api.Incident, index: number, drawn: api.IncidentCharts): Incident {
    const shares = given.breakdown.map((each, i) => share(each, item(drawn.shares, i)));
    const { timeline } = drawn;
    return {
      ...(spanOf(given, origin) ?? NO_TIME),
      index,
      kind: given.kind,
      startNs: drawn.start_ns,
      lost: given.lost_ms * 1000,
      frames: given.frames,
      breakdown: [item(shares, 0), ...shares.slice(1)],
      calls: given.calls,
      threads: drawn.threads,
      timeline: timeline === null ? null : () => decodeTimeline(item(charts.timelines, timeline), charts),
    };
  }

  function frame(row: api.FrameRow, incidents: Incident[]): Frame {
    const [start, length, deadlineAfter, frameTime, verdict, layer, index] = row;
    return {
      start,
      end: start + length,
      deadline: deadlineAfter === null ? null : start + deadlineAfter,
      frameTime,
      verdict: item(charts.texts, verdict) as Verdict,
      layer: item(charts.texts, layer),
      incident: index === null ? null : item(incidents, index),
    };
  }

  function app(result: api.App, drawn: api.AppCharts): App {
    // An engine has words of its own, which only the culprits carry.
    const keyOf = ({ cause, phase, culprit }: api.Blame): string => [cause, phase, culprit].join();
    const words = new Map(
      result.culprits.map((each) => [keyOf(each), { title: each.title, usual_fix: each.usual_fix }]),
    );
    const worded = (each: api.Incident): api.Incident => ({
      ...each,
      breakdown: each.breakdown.map((part) => ({ ...part, ...words.get(keyOf(part)) })),
    });
    const incidents = result.incidents.map((each, i) => incident(worded(each), i, item(drawn.incidents, i)));
    return {
      result,
      name: result.name ?? "",
      pid: result.pid ?? 0,
      reported: Object.fromEntries(drawn.own_numbers.map((name) => [name, measured(result, name)])),
      frames: drawn.frames.map((row) => frame(row, incidents)),
      incidents,
      culprits: result.culprits.map((culprit) => ({
        ...blameOf(culprit, culprit.lost_ms),
        frames: culprit.frames,
        stalls: culprit.stalls,
        incidents: culprit.incidents.map((index) => item(incidents, index)),
      })),
    };
  }

  return {
    source: { ...source, startNs: charts.start_ns, length: spanOf(source, origin)?.end ?? 0 },
    hasThreads: charts.has_threads,
    verdict: verdict ?? null,
    window: spanOf(window, origin) ?? NO_TIME,
    health,
    blindSpots: blindSpotsOf(health, origin),
    apps: apps.map((each, i) => app(each, item(charts.apps, i))),
    findings: findings.map((each) => findingOf(each, origin)),
    gpuCounters,
  };
}
