import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import { useCanvas } from "../charts/canvas";
import { ValueAxis } from "../charts/controls";
import { paintBlindSpots } from "../charts/paint_blind";
import { timeScale } from "../charts/scale";
import type { Blind, Span } from "../data/model";
import { text } from "../text/messages";
import type { Lane, Line } from "./lanes";
import { isFps, scopeName } from "./metric";
import { framesScale, laneScale, paintFrames, paintLane } from "./paint";
import type { Reading, Samples } from "./samples";
import { unitName, valueText } from "./units";

export const FRAMES_HEIGHT = 132;
const LEAST_HEIGHT = 76;
const LINE_HEIGHT = 20;

interface Props {
  samples: Samples;
  view: Span;
  width: number;
}

export function FramesLane({
  samples,
  view,
  width,
  freezes,
  children,
}: Props & { freezes: Blind[] | undefined; children: ComponentChildren }) {
  const values = useMemo(() => framesScale(samples.frames, view, FRAMES_HEIGHT), [samples, view]);
  const fps = samples.series.find((series) => isFps(series.metric));
  const canvas = useCanvas(
    width,
    FRAMES_HEIGHT,
    (surface) => {
      const micros = timeScale({ start: view.start * 1e6, end: view.end * 1e6 }, width);
      paintBlindSpots(surface, freezes ?? [], micros, FRAMES_HEIGHT);
      paintFrames(surface, { samples, view, values }, fps);
    },
    [values, freezes],
  );
  return (
    <div class="lane frames-lane">
      <div class="lane-legend">{children}</div>
      <ValueAxis scale={values} />
      <canvas ref={canvas} />
    </div>
  );
}

export function ReadingText({ line, reading }: { line: Line; reading: Reading | undefined }) {
  if (!reading) return <span class="reading missing">–</span>;
  return (
    <span class={typeof reading.value === "number" ? "reading" : "reading missing"}>
      {reading.age !== undefined && <small>{text.charts.ago(reading.age)} </small>}
      {valueText(line.metric, reading.value)}
    </span>
  );
}

interface LaneProps extends Props {
  lane: Lane;
  readingOf: (line: Line) => Reading | undefined;
  /** Shows where the line's value comes from. */
  onAsk: (line: Line) => void;
}

export function SeriesLane({ lane, samples, view, width, readingOf, onAsk }: LaneProps) {
  const height = Math.max(LEAST_HEIGHT, 36 + lane.lines.length * LINE_HEIGHT);
  const values = useMemo(() => laneScale(lane, samples, view, height), [lane, samples, view, height]);
  const canvas = useCanvas(width, height, (surface) => paintLane(surface, { samples, view, values }, lane), [
    values,
  ]);
  const unit = isFps(lane.metric.id) ? "" : `${unitName(lane.metric)} · `;
  const about = unit + scopeName(lane.metric);
  return (
    <div class="lane">
      <div class="lane-legend">
        <h3 title={about}>
          {lane.title} <small>{about}</small>
        </h3>
        {lane.lines.map((line) => (
          <button
            key={line.series.key}
            title={`${line.label}: ${line.metric.source}`}
            onClick={() => onAsk(line)}
          >
            <i class="swatch" style={{ background: `var(--${line.color})` }} />
            <span class="name">{line.label}</span>
            <ReadingText line={line} reading={readingOf(line)} />
          </button>
        ))}
      </div>
      <ValueAxis scale={values} />
      <canvas ref={canvas} />
    </div>
  );
}
