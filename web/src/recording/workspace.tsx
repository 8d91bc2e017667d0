import type { Attachment, Metric, Recording } from "@api";
import type { ComponentChildren } from "preact";
import { useMemo, useState } from "preact/hooks";
import { Legend, ZoomButtons } from "../charts/controls";
import type { Zoom } from "../charts/zoom";
import { Icon } from "../components/icon";
import { LongList } from "../components/long_list";
import { Section } from "../components/section";
import { middle } from "../data/lists";
import type { Blind } from "../data/model";
import { clock, duration } from "../text/format";
import { text } from "../text/messages";
import { firstCharts, lanesOf } from "./lanes";
import { attachmentNear, sceneAt } from "./marks";
import { isFps } from "./metric";
import { MetricPicker, useChoice } from "./metric_picker";
import { Moment } from "./moment";
import { JANK_COLORS } from "./paint";
import { type FrameRow, frameRows, longestNear, SMALL_JANK, spanOf } from "./samples";
import { type Feed, type Source, useSamples } from "./source";
import { type Cursor, frameName, TimeCharts } from "./time_charts";
import { tracedCause } from "./traced";
import type { Statistics } from "./summary";

interface Props {
  recording: Recording;
  source: Source;
  /** Those that were recorded. */
  metrics: Metric[];
  zoom: Zoom;
  /** Only while it runs. */
  feed?: Feed;
  statistics?: Statistics;
  whole?: Statistics;
  freezes?: Blind[];
  picked: number | undefined;
  onPick: (time: number | undefined) => void;
  tools?: ComponentChildren;
  /** Above the janks, where it does not push the charts out of sight. */
  aside?: ComponentChildren;
}

const SCREENSHOT_REACH = 15;
/** A picked time has been rounded to this, for the address. */
const PICK_REACH = 0.001;

function JankList({ janks, recording, onPick }: { janks: FrameRow[] } & Pick<Props, "recording" | "onPick">) {
  return (
    <>
      <header>
        <div>
          <h2>{text.moment.janks}</h2>
          <p>{janks.length > 0 ? text.moment.janksCaption : text.moment.noJanks}</p>
        </div>
      </header>
      <LongList items={janks} first={7}>
        {(jank) => (
          <button class="jank-row" onClick={() => onPick(middle(spanOf(jank)))}>
            <span>
              <i class={`swatch ${JANK_COLORS[jank.class]}`} />
              {frameName(jank)}{" "}
              {tracedCause(recording, jank) && <span class="tag">{text.moment.hasTrace}</span>}
            </span>
            <strong>{duration(jank.ms * 1000)}</strong>
            <Icon name="right" />
            <small>{[clock(jank.t, 1), sceneAt(recording, jank.t)?.name].filter(Boolean).join(" · ")}</small>
          </button>
        )}
      </LongList>
    </>
  );
}

function Screen({ shot, source }: { shot: Attachment | undefined; source: Source }) {
  const caption = shot ? text.moment.screenAt(clock(shot.t, 1)) : text.moment.noScreen;
  return (
    <figure class="screen">
      <div>{shot && <img src={source.screenshot(shot.id)} alt={text.moment.screen} />}</div>
      <figcaption>{caption}</figcaption>
    </figure>
  );
}

/** The charts, and beside them the janks or the moment that was picked. */
export function Workspace(props: Props) {
  const { recording, source, metrics, zoom, picked, onPick } = props;
  const [chosen, choose] = useChoice(`charts.${recording.subject.platform}`, metrics, firstCharts(metrics));
  const [picking, setPicking] = useState(false);
  const [cursor, setCursor] = useState<Cursor | null>(null);
  const [asked, setAsked] = useState<string>();
  // The gaps of FPS are those of the frames.
  const needed = metrics.map((metric) => metric.id).filter((id) => chosen.includes(id) || isFps(id));
  const { samples, whole, error, busy } = useSamples(source, zoom, needed, props.feed);

  const lanes = useMemo(
    () =>
      samples
        ? lanesOf(
            metrics.filter(({ id }) => chosen.includes(id)),
            samples,
            whole ?? samples,
          )
        : [],
    [samples, whole, chosen.join()],
  );
  const janks = useMemo(
    () => (samples ? frameRows(samples.frames, zoom.view, SMALL_JANK).sort((a, b) => b.ms - a.ms) : []),
    [samples, zoom.view],
  );
  const shots = useMemo(
    () => recording.attachments.filter(({ kind, id }) => kind === "screenshot" && source.screenshot(id)),
    [recording.attachments, source],
  );
  const shotTime = cursor?.time ?? picked;
  const shot = shotTime === undefined ? shots.at(-1) : attachmentNear(shots, shotTime, SCREENSHOT_REACH);

  const tools = (
    <>
      {props.tools}
      <button class="button" onClick={() => setPicking(true)}>
        <Icon name="configs" />
        {text.charts.choose}
      </button>
      <ZoomButtons zoom={zoom} />
    </>
  );
  return (
    <div class="workspace" aria-busy={busy}>
      <Section title={text.charts.title} tools={tools}>
        {error && (
          <p class="banner fault" role="alert">
            {error.message}
          </p>
        )}
        {samples ? (
          <TimeCharts
            {...{ recording, source, samples, lanes, shots, zoom, cursor, picked }}
            statistics={props.statistics}
            freezes={props.freezes}
            onCursor={setCursor}
            onPick={(time, line) => {
              setAsked(line?.series.key);
              onPick(time);
            }}
          />
        ) : (
          <div class="charts-to-come" />
        )}
        <Legend entries={[]} hint={text.charts.hint} keys={text.charts.keys} />
      </Section>
      <section class="card section inspector" aria-label={text.moment.label} tabIndex={0}>
        {picked === undefined && props.aside}
        {shots.length > 0 && <Screen shot={shot} source={source} />}
        {samples && picked !== undefined ? (
          <Moment
            {...{ recording, source, samples, asked }}
            lines={lanes.flatMap((lane) => lane.lines)}
            whole={props.whole}
            time={picked}
            jank={longestNear(samples.frames, picked, PICK_REACH, SMALL_JANK)}
            onClose={() => onPick(undefined)}
          />
        ) : (
          samples && <JankList {...{ janks, recording, onPick }} />
        )}
      </section>
      {picking && (
        <MetricPicker
          title={text.charts.choose}
          {...{ metrics, chosen }}
          onChange={choose}
          onClose={() => setPicking(false)}
        />
      )}
    </div>
  );
}
