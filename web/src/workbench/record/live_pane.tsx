import type { Item, Mark, Recording } from "@api";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { go } from "../../browser/address";
import { useLoad } from "../../browser/load";
import { useInSight } from "../../browser/sight";
import { useStore } from "../../browser/store";
import { useZoom, type Zoom } from "../../charts/zoom";
import { Icon } from "../../components/icon";
import { length } from "../../data/lists";
import { appOf, RecordingNotes, SHORTEST_VIEW, systemOf, warningsOf } from "../../recording/recording_view";
import { FrameNumbers } from "../../recording/statistics";
import { Workspace } from "../../recording/workspace";
import { clock } from "../../text/format";
import { text } from "../../text/messages";
import { apiUrl, get, send } from "../api";
import {
  connection,
  KEPT_TICKS,
  libraryVersion,
  type News,
  phones,
  running,
  type Running,
  stopped,
} from "../events";
import { serverSource } from "../explain/server_source";
import { itemLink, itemUrl } from "../library/items";
import { fetchRegistry } from "../registry";
import { Loaded } from "../states";
import { goIfStill, tellFailure } from "../toasts";
import { Advice } from "./doctor";
import { LiveCauses } from "./live_causes";
import { PhoneTitle } from "./phone_card";
import { hasFrames, type Statistics } from "../../recording/summary";
import { MarksButton } from "../library/marks_dialog";

const words = text.record;
/** The axis grows by this many seconds at a time, and stands still in between. */
const GROWTH = 30;
const MINUTE = 60;
const ECHO_MS = 700;
const NOTHING_YET: Statistics = { from: 0, to: 0, frames: {}, series: [] };

function withNews(
  recording: Recording,
  { marks, attachments }: Omit<News, "causes">,
  renamed: Mark[],
): Recording {
  const same = (a: Mark, b: Mark): boolean =>
    a.t === b.t && a.kind === b.kind && (a.text === b.text || a.kind in text.library.markKinds);
  const amended = (mark: Mark): Mark[] => {
    const edit = renamed.find((each) => same(each, mark));
    return edit?.text === "" ? [] : [edit ?? mark];
  };
  const known = new Set(recording.attachments.map(({ id }) => id));
  return {
    ...recording,
    marks: [
      ...recording.marks,
      ...marks.filter((mark) => !recording.marks.some((each) => same(each, mark))).flatMap(amended),
    ].sort((a, b) => a.t - b.t),
    attachments: [...recording.attachments, ...attachments.filter(({ id }) => !known.has(id))],
  };
}

/** Over all that has been recorded. A closer view that holds the present moves on with it. */
function useLiveZoom(now: number): Zoom {
  const end = (Math.floor(now / GROWTH) + 1) * GROWTH;
  const zoom = useZoom(
    useMemo(() => ({ start: 0, end }), [end]),
    SHORTEST_VIEW,
  );
  const before = useRef(now);
  useEffect(() => {
    const { view } = zoom;
    if (zoom.zoomed && before.current <= view.end && view.end < now)
      zoom.pan(now - view.end + length(view) / 6);
    before.current = now;
  }, [now]);
  return zoom;
}

function Controls({ live, marks }: { live: Running; marks: Mark[] }) {
  const [name, setName] = useState("");
  const [stopping, setStopping] = useState(false);
  const lastMarked = useRef(-Infinity);
  function mark(kind: "scene" | "marker"): void {
    // Enter, pressed twice, would start an unnamed scene in the place of the one that it has just named.
    if (!name.trim() && kind === "scene" && performance.now() - lastMarked.current < ECHO_MS) return;
    lastMarked.current = performance.now();
    const next = marks.filter((each) => each.kind === kind).length + 1;
    send("POST", apiUrl(["live", live.id, "marks"]), {
      kind,
      text: name.trim() || words.unnamed[kind](next),
    }).catch((thrown) => {
      tellFailure(thrown);
      setName((typed) => typed || name);
    });
    setName("");
  }
  async function stop(): Promise<void> {
    setStopping(true);
    const here = location.hash;
    await send("POST", apiUrl(["live", live.id, "stop"])).finally(() => setStopping(false));
    stopped(live.id);
    const run = (): void => go(itemLink(live.id));
    goIfStill(running.get().length === 0 ? here : null, run, words.saved(live.name));
  }
  function submit(event: Event): void {
    event.preventDefault();
    mark("scene");
  }
  return (
    <form class="live-controls" onSubmit={submit}>
      <input
        class="input"
        id={`scene-${live.id}`}
        aria-label={words.sceneName}
        placeholder={words.sceneName}
        maxLength={200}
        value={name}
        onInput={(event) => setName(event.currentTarget.value)}
      />
      <button class="button">
        <Icon name="flag" />
        {words.startScene}
      </button>
      <button type="button" class="button" onClick={() => mark("marker")}>
        <Icon name="pin" />
        {words.setMarker}
      </button>
      <button
        type="button"
        class="button stop"
        disabled={stopping}
        onClick={() => void stop().catch(tellFailure)}
      >
        {stopping ? <i class="spinner" /> : <Icon name="stop" />}
        {stopping ? words.stopping : words.stop}
      </button>
    </form>
  );
}

/** Why nothing is coming, if the last of these marks says so. */
function interruption(marks: Mark[]): string | undefined {
  const last = (...kinds: string[]): string => marks.findLast(({ kind }) => kinds.includes(kind))?.kind ?? "";
  if (last("disconnected", "reconnected") === "disconnected") return "disconnected";
  const app = last("background", "foreground", "exit", "crash", "memory-kill", "restart");
  return app === "background" ? app : ["exit", "crash", "memory-kill"].includes(app) ? "exit" : undefined;
}

/** More than one would push the charts out of sight, so they fold. */
function LiveNotes({ notes }: { notes: string[] }) {
  if (notes.length < 2) return <RecordingNotes notes={notes} />;
  return (
    <details class="health-notes">
      <summary class="health">
        <Icon name="info" />
        {text.health.notes(notes.length)}
        <Icon name="down" />
      </summary>
      <RecordingNotes notes={notes} />
    </details>
  );
}

/** A recording that is being made. */
export function LivePane({ live }: { live: Running }) {
  const { id, subject } = live;
  const { count: connections, lost } = useStore(connection);
  const phone = useStore(phones)?.devices.find((each) => each.id === subject.phone_id);
  const pane = useRef<HTMLElement>(null);
  const { marks, attachments, causes } = useStore(live.news);
  // Eight phones are too much to draw each second, so one that is out of sight stands still.
  const inSight = useInSight(pane);
  const ticks = useStore(live.ticks, inSight);
  const source = useMemo(() => serverSource(id), [id]);
  const load = useLoad(
    (signal) =>
      Promise.all([
        get<Recording>(itemUrl(id, "recording"), signal),
        fetchRegistry(),
        get<Item>(apiUrl(["library", id]), signal),
      ]),
    [id, connections, useStore(libraryVersion)],
  );
  const [fetched, registry, item] = load.value ?? [];
  const now = Math.max(ticks.at(-1)?.t ?? 0, Math.floor(fetched?.duration ?? 0));
  const known = useMemo(
    () => fetched && withNews(fetched, { marks, attachments }, item?.renamed_marks ?? []),
    [fetched, marks, attachments],
  );
  const metrics = useMemo(
    () => registry?.filter((metric) => live.metrics.includes(metric.id)) ?? [],
    [registry, live],
  );
  const zoom = useLiveZoom(now);
  const [picked, onPick] = useState<number>();
  // The longer the run, the more its statistics cost and the less a second changes them.
  const round = Math.floor(Math.sqrt(now) * 12);
  const statistics = useLoad(
    async (signal) => source.statistics?.(zoom.view, signal),
    [zoom.view, round],
  ).value;

  const drew = useRef(false);
  drew.current ||= hasFrames(statistics ?? NOTHING_YET);
  const feed = { ticks, epoch: `${connections} ${Math.floor(now / (KEPT_TICKS / 2))}` };
  const why = interruption(known?.marks ?? []);
  // A phone that is plugged in again may still be locked, or no longer trust this computer.
  const paused = (why === "disconnected" && phone?.problem) || words.interruptions[why ?? ""];
  const lastMinute = now > MINUTE && (
    <button class="button" onClick={() => zoom.show({ start: now - MINUTE, end: now + MINUTE / 6 })}>
      {words.lastMinute}
    </button>
  );
  return (
    <section
      ref={pane}
      class={inSight ? "live" : "live out-of-sight"}
      aria-label={words.liveOn(subject.phone_name || subject.phone_id)}
    >
      <header class="card">
        <PhoneTitle
          name={subject.phone_name || subject.phone_id}
          facts={[
            `${appOf(subject)} ${subject.app_version}`.trim(),
            systemOf(subject.platform, subject.os),
            live.target_fps === null ? null : text.library.targetTag(String(live.target_fps)),
          ]}
          simulated={subject.simulated}
        />
        <span class="elapsed" role="timer">
          {lost ? <span class="tag caution">{words.outOfTouch}</span> : <i class="live-dot" />}
          {clock(now)}
        </span>
        {!lost && <Controls live={live} marks={known?.marks ?? []} />}
        <LiveNotes notes={warningsOf(subject, drew.current)} />
      </header>
      <div role="status" class="interruption">
        {paused && !lost && <Advice problem={paused} />}
      </div>
      <FrameNumbers statistics={statistics ?? NOTHING_YET} />

      <Loaded load={load}>
        {() =>
          known && (
            <Workspace
              {...{ source, metrics, zoom, feed, picked, onPick }}
              recording={{ ...known, duration: now }}
              whole={zoom.zoomed ? undefined : statistics}
              aside={causes && <LiveCauses ranking={causes} />}
              tools={
                <>
                  {lastMinute}
                  <MarksButton id={id} marks={known.marks} />
                </>
              }
            />
          )
        }
      </Loaded>
    </section>
  );
}
