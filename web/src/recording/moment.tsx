// One moment of a recording: its jank, what is known of the cause, and each value with its origin.
import type { Receipt, Recording } from "@api";
import { useState } from "preact/hooks";
import { useLoad } from "../browser/load";
import { CallTree } from "../components/call_tree";
import { Icon, IconButton } from "../components/icon";
import { Modal } from "../components/modal";
import { blameOf } from "../data/decode";
import { measured } from "../data/measured";
import { clock, duration, milliseconds } from "../text/format";
import { text } from "../text/messages";
import { ReadingText } from "./lane_views";
import type { Line } from "./lanes";
import { sceneAt } from "./marks";
import { cannotTell, scopeName, titleOf } from "./metric";
import { JANK_COLORS } from "./paint";
import { type FrameRow, lagOf, type Reading, readingAt, type Samples } from "./samples";
import type { Source } from "./source";
import { frameName } from "./time_charts";
import { aroundJank, streamedCause, type Traced, tracedCause } from "./traced";
import { valueText } from "./units";
import type { Statistics } from "./summary";

const words = text.moment;
const MOST_INCIDENTS = 3;
const MOST_SHARES = 3;
const LONGEST_WAIT = 5;

function TracedCause({ traced: { trace, incidents, exact }, source }: { traced: Traced; source: Source }) {
  const [callsOpen, setCallsOpen] = useState(false);
  const [worst] = incidents;
  const shares = incidents
    .slice(0, MOST_INCIDENTS)
    .flatMap((incident) => incident.breakdown.slice(0, incidents.length > 1 ? 1 : MOST_SHARES))
    .map((share) => ({ ...blameOf(share, share.ms), where: share.where }));
  return (
    <>
      {!exact && trace && (
        <p class="muted">{(incidents.length > 0 ? words.traced : words.tracedNothing)(clock(trace.t))}</p>
      )}
      {shares.map((share, index) => (
        <div key={index} class={`traced ${share.cause.family}`}>
          <p>
            <span class="cause-label">{share.title}</span>
            <strong>{duration(share.lost)}</strong>
          </p>
          <p class="muted">{share.where}</p>
        </div>
      ))}
      {exact && worst && worst.calls.length > 0 && (
        <button class="button" onClick={() => setCallsOpen(true)}>
          {text.calls.title}
        </button>
      )}
      {callsOpen && worst && (
        <Modal
          title={text.calls.title}
          caption={worst.culprit}
          size="medium"
          onClose={() => setCallsOpen(false)}
        >
          <CallTree calls={worst.calls} />
        </Modal>
      )}
      {source.traceLink && trace && (
        <a class="button primary" href={source.traceLink(trace, worst)}>
          {words.openTrace}
          <Icon name="arrow" />
        </a>
      )}
    </>
  );
}

function Cause({ recording, source, jank }: { recording: Recording; source: Source; jank: FrameRow }) {
  const { finds_causes: streams } = recording;
  // A live jank's cause comes a moment after it.
  const age = Math.min(Math.floor(recording.duration - jank.t), LONGEST_WAIT);
  const found = useLoad(
    async (signal) => (streams ? source.incidents(aroundJank(jank), signal) : []),
    [source, jank.t, age],
  );
  const traced = streams ? streamedCause(recording, found.value ?? []) : tracedCause(recording, jank);
  const why = streams ? (found.busy ? text.loading : words.noIncident) : `${words.untraced} ${words.next}`;
  return (
    <div class="moment-cause">
      <h3 class="eyebrow">{words.cause}</h3>
      {traced ? <TracedCause traced={traced} source={source} /> : <p class="muted">{why}</p>}
    </div>
  );
}

function Origin({ line: { metric }, receipt }: { line: Line; receipt: Receipt | null | undefined }) {
  const rows: [string, string | null | undefined | false][] = [
    [text.metric.source, metric.source],
    [words.scope, scopeName(metric)],
    [words.formula, receipt?.formula ?? metric.formula],
    [words.policy, receipt?.policy],
    [
      words.event,
      receipt?.source_id && `${receipt.source_id} (${receipt.novel ? words.novel : words.repeated})`,
    ],
    [words.age, typeof receipt?.age_ms === "number" && milliseconds(receipt.age_ms * 1000)],
    [text.metric.cannotTell, cannotTell(metric)],
  ];
  return (
    <dl class="origin">
      {rows
        .filter(([, value]) => value)
        .map(([label, value]) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>{value}</dd>
          </div>
        ))}
    </dl>
  );
}

interface Props {
  recording: Recording;
  source: Source;
  samples: Samples;
  lines: Line[];
  /** To tell what is usual. */
  whole: Statistics | undefined;
  time: number;
  jank: FrameRow | undefined;
  /** The key of the series whose origin is open. */
  asked: string | undefined;
  onClose: () => void;
}

export function Moment({ recording, source, samples, lines, whole, time, jank, asked, onClose }: Props) {
  const tick = Math.max(1, Math.ceil(time));
  const receipts = useLoad(
    async (signal) =>
      source.receipts && Promise.all([source.receipts(tick, signal), source.receipts(tick + 1, signal)]),
    [source, tick],
  );
  const exact = ({ series }: Line) =>
    receipts.value?.find(({ t }) => t === tick + lagOf(series))?.samples[series.key];
  const reading = (line: Line): Reading | undefined =>
    samples.ticksPerBucket > 1 && exact(line)
      ? { value: measured(exact(line), "value") }
      : readingAt(samples, line.series, tick - 0.5);
  const scene = sceneAt(recording, time);
  return (
    <>
      <header>
        <div>
          <h2>
            {jank && <i class={`swatch ${JANK_COLORS[jank.class]}`} />}
            {jank ? `${frameName(jank)} · ${duration(jank.ms * 1000)}` : text.charts.at(clock(tick))}
          </h2>
          <p>{[jank && clock(jank.t, 2), scene?.name].filter(Boolean).join(" · ")}</p>
        </div>
        <IconButton icon="close" label={text.close} onClick={onClose} />
      </header>
      {jank && <Cause {...{ recording, source, jank }} />}
      <div class="moment-values">
        <h3 class="eyebrow">
          {samples.ticksPerBucket > 1 && !source.receipts
            ? words.meanOf(samples.ticksPerBucket)
            : words.values}
        </h3>
        {lines.map((line) => {
          const usual = whole?.series.find((each) => each.key === line.series.key)?.median;
          return (
            <details key={line.series.key} open={line.series.key === asked}>
              <summary>
                <Icon name="right" />
                <span class="name">
                  {[titleOf(line.metric), line.series.instance].filter(Boolean).join(" ")}
                </span>
                <ReadingText line={line} reading={reading(line)} />
                {typeof usual === "number" && <small>{words.usually(valueText(line.metric, usual))}</small>}
              </summary>
              <Origin line={line} receipt={exact(line)?.receipt} />
            </details>
          );
        })}
      </div>
    </>
  );
}
