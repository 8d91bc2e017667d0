import type { Metric, Recording, RunVerdict, Subject } from "@api";
import { useEffect, useMemo, useRef } from "preact/hooks";
import { setParams, useAddress } from "../browser/address";
import { useLoad } from "../browser/load";
import { useAddressedZoom } from "../charts/addressed_zoom";
import { BlindSpots } from "../components/blind_spots";
import { Findings, StandingOut } from "../components/findings";
import { messagesOf, Warnings } from "../components/health";
import { PaceAndBound } from "../components/pace_and_bound";
import { Prose } from "../components/prose";
import { Section } from "../components/section";
import type { Span } from "../data/model";
import { clock, date, duration, number } from "../text/format";
import { text } from "../text/messages";
import { Aging } from "./aging";
import { LogPanel } from "./log_panel";
import { sceneAt } from "./marks";
import type { Source } from "./source";
import { FrameNumbers, Scenes, SeriesTable } from "./statistics";
import { Workspace } from "./workspace";
import { hasFrames, type Summary } from "./summary";
import type { ComponentChildren } from "preact";
import { Answer } from "../components/answer";
import { measured } from "../data/measured";
import { JankCauses } from "./jank_causes";

interface Props {
  recording: Recording;
  /** The charts do not wait for it. */
  summary: Summary | undefined;
  registry: Metric[];
  source: Source;
  /** Undefined while it is not known. */
  verdict: RunVerdict | null | undefined;
  /** Beside the verdict, and above the charts. */
  verdictTools?: ComponentChildren;
  chartTools?: ComponentChildren;
  /** What there is of it, if not all. */
  part?: Span;
}

export const SHORTEST_VIEW = 0.2;
const MOST_PICTURES = 9;
const SETTLE_MS = 60;
/** Seconds that are shown on each side of a gap. */
const AROUND = 2;

export const appOf = (subject: Subject): string => subject.app_name || subject.app_id;
export const systemOf = (platform: string, os: string): string =>
  `${platform === "ios" ? "iOS" : "Android"} ${os}`.trim();

/** App, build, phone and date, on one line. */
export function subjectLine({ subject, date_ms: started, duration }: Recording): string {
  const facts = [
    `${appOf(subject)} ${subject.app_version}`.trim(),
    ...new Set([subject.phone_name, subject.model]),
    systemOf(subject.platform, subject.os),
    date(started),
    clock(duration),
  ];
  return facts.filter(Boolean).join(" · ");
}

/** Those from its start. One that advises to launch the app is over once the app has drawn. */
export const warningsOf = ({ warnings }: Subject, hasDrawn: boolean): string[] =>
  warnings.filter((each) => !(hasDrawn && each.includes("--launch")));

function plainAnswer({ whole: { frames } }: Summary): string {
  const [fps, janks] = [measured(frames, "fps"), measured(frames, "jank")];
  if (typeof fps !== "number" || typeof janks !== "number") return text.answer.noFrames;
  return text.answer.ran(`${number(fps, 1)}\u00a0FPS`, janks);
}

export function RecordingNotes({ notes }: { notes: string[] }) {
  if (notes.length === 0) return null;
  return (
    <ul class="recording-notes">
      {[...new Set(notes)].map((note) => (
        <li key={note}>
          <Prose words={note} />
        </li>
      ))}
    </ul>
  );
}

function JankPictures({
  recording,
  janks,
  source,
  onPick,
}: {
  recording: Recording;
  janks: Summary["janks"];
  source: Source;
  onPick: (time: number) => void;
}) {
  const pictured = janks
    .map((jank) => ({
      t: jank.time_ns / 1e9,
      ms: jank.frame_time_ms,
      url: jank.screenshot === null ? undefined : source.screenshot(jank.screenshot),
    }))
    .filter((jank) => jank.url)
    .slice(0, MOST_PICTURES);
  if (pictured.length === 0) return null;
  return (
    <Section title={text.moment.pictures} caption={text.moment.picturesCaption}>
      <div class="jank-pictures padded">
        {pictured.map(({ t, ms, url }) => (
          <button key={t} onClick={() => onPick(t - ms / 2000)}>
            <img src={url} alt="" loading="lazy" />
            <strong>{duration(ms * 1000)}</strong>
            <small>{[clock(t, 1), sceneAt(recording, t)?.name].filter(Boolean).join(" · ")}</small>
          </button>
        ))}
      </div>
    </Section>
  );
}

/** A finished recording. The address holds the range in view and the picked moment. */
export function RecordingView({
  recording,
  summary,
  registry,
  source,
  verdict,
  verdictTools,
  chartTools,
  part,
}: Props) {
  const { at } = useAddress().params;
  const bounds = useMemo(
    () => part ?? { start: 0, end: Math.max(recording.duration, 1) },
    [recording.duration, part],
  );
  const zoom = useAddressedZoom(bounds, SHORTEST_VIEW);
  const { view, zoomed } = zoom;
  const metrics = useMemo(
    () => registry.filter(({ id }) => recording.series.some((series) => series.metric === id)),
    [registry, recording],
  );
  const ofRange = useLoad(
    async (signal) => (zoomed ? source.statistics?.(view, signal) : null),
    [view],
    SETTLE_MS,
  );
  const inView = ({ from, to }: { from: number; to: number }): boolean =>
    Math.abs(from - view.start) + Math.abs(to - view.end) < 0.01;
  const statistics = (zoomed && (summary?.scenes.find(inView) ?? ofRange.value)) || summary?.whole;

  const top = useRef<HTMLDivElement>(null);
  const picked = at === undefined || Number.isNaN(Number(at)) ? undefined : Number(at);
  const pick = (time: number | undefined): void => setParams({ at: time?.toFixed(3) }, "replace");
  useEffect(() => void (picked !== undefined && zoom.reveal({ start: picked, end: picked })), [picked]);
  // The answer has come above the charts, and a link to a range or a moment is about them.
  useEffect(() => {
    if (summary && (zoomed || picked !== undefined)) top.current?.scrollIntoView({ block: "start" });
  }, [Boolean(summary), verdict === undefined]);

  function showAbove(span: Span | null, time?: number): void {
    if (span) zoom.show(span);
    pick(time);
    top.current?.scrollIntoView({ block: "start" });
  }

  const findings = summary?.findings.map((each) => ({ ...each, pid: 0, process: appOf(recording.subject) }));
  const freezes = useMemo(() => summary?.blindSpots.filter(({ kind }) => kind === "freeze"), [summary]);
  // A zoom does not wait for this to be made again.
  const seriesTable = useMemo(
    () => statistics && <SeriesTable statistics={statistics} metrics={metrics} />,
    [statistics, metrics],
  );
  return (
    <>
      <Warnings health={summary?.health} simulated={recording.subject.simulated} />
      {summary && verdict !== undefined && (
        <Answer
          verdict={verdict}
          otherwise={plainAnswer(summary)}
          note={zoomed && text.answer.ofAll}
          tools={verdictTools}
        />
      )}
      {summary && (
        <>
          {summary.scenes.length > 0 && (
            <Scenes
              scenes={summary.scenes}
              metrics={metrics}
              onOpen={({ from, to }) => showAbove({ start: from, end: to })}
            />
          )}
          <JankCauses {...{ recording, summary }} />
          {summary.limits && <PaceAndBound {...summary.limits} />}
          <StandingOut findings={findings ?? []} pid={0} />
        </>
      )}
      <div ref={top} class={statistics ? "" : "numbers-to-come card"}>
        {statistics && <FrameNumbers statistics={statistics} />}
      </div>
      <Workspace
        {...{ recording, source, metrics, zoom, statistics, freezes, picked }}
        whole={summary?.whole}
        onPick={pick}
        tools={chartTools}
      />
      <LogPanel {...{ recording, view }} onPick={(time) => showAbove(null, time)} />
      {summary && statistics && (
        <>
          <BlindSpots
            spots={summary.blindSpots}
            at={(time) => clock(time / 1e6, 1)}
            onOpen={({ start, end }) => showAbove({ start: start / 1e6 - AROUND, end: end / 1e6 + AROUND })}
          />
          <JankPictures
            recording={recording}
            janks={summary.janks}
            source={source}
            onPick={(time) => showAbove(null, time)}
          />
          <Findings findings={findings ?? []} pid={0} />
          <Aging aging={summary.aging} metrics={metrics} />
          {seriesTable}
          <RecordingNotes
            notes={[
              ...messagesOf(summary.health, false),
              ...warningsOf(recording.subject, hasFrames(summary.whole)),
            ]}
          />
        </>
      )}
    </>
  );
}
