import type { Attachment, Recording } from "@api";
import { useRef } from "preact/hooks";
import { useWidth } from "../charts/canvas";
import { Plot, type Point } from "../charts/plot";
import { timeScale } from "../charts/scale";
import { type Tip, Tooltip } from "../charts/tooltip";
import type { Zoom } from "../charts/zoom";
import { clamp, length, middle } from "../data/lists";
import { measured } from "../data/measured";
import type { Blind } from "../data/model";
import { clock, duration } from "../text/format";
import { text } from "../text/messages";
import { FRAMES_HEIGHT, FramesLane, SeriesLane } from "./lane_views";
import type { Lane, Line } from "./lanes";
import { markName } from "./marks";
import { JANK_COLORS } from "./paint";
import {
  type FrameRow,
  frameRows,
  isMean,
  lagOf,
  longestNear,
  type Reading,
  readingAt,
  type Samples,
  SMALL_JANK,
  spanOf,
} from "./samples";
import type { Source } from "./source";
import { Ruler, RULER_HEIGHT, ScreenshotStrip } from "./strips";
import type { Statistics } from "./summary";

export interface Cursor {
  time: number;
  /** The frame that it points at. */
  frame?: FrameRow;
  tip?: Tip;
  y: number;
}

interface Props {
  recording: Recording;
  source: Source;
  samples: Samples;
  lanes: Lane[];
  shots: Attachment[];
  zoom: Zoom;
  /** What the legends show while nothing is pointed at. Without it they show the last second. */
  statistics: Statistics | undefined;
  freezes: Blind[] | undefined;
  cursor: Cursor | null;
  picked: number | undefined;
  onCursor: (cursor: Cursor | null) => void;
  onPick: (time: number, line?: Line) => void;
}

const REACH_PIXELS = 6;

export const frameName = (frame: FrameRow): string => text.charts.classes[frame.class] ?? "";

function cursorOn(frame: FrameRow): Cursor {
  const lines = [text.frames.sincePrevious(duration(frame.ms * 1000))];
  if (frame.count > 1) lines.push(text.charts.longestOf(frame.count, frame.janks));
  const title = text.frames.at(frameName(frame), clock(frame.t, 2));
  return {
    time: middle(spanOf(frame)),
    frame,
    tip: { title, lines, color: JANK_COLORS[frame.class] },
    y: RULER_HEIGHT,
  };
}

function FramesLegend({ frame }: { frame: FrameRow | undefined }) {
  return (
    <>
      <div class="frames-heading">
        <h3>{text.charts.frameTime}</h3>
        <span class="reading">{frame && duration(frame.ms * 1000)}</span>
      </div>
      <ul class="jank-key">
        {JANK_COLORS.map((color, jankClass) => (
          <li key={color} title={text.charts.classRules[jankClass]}>
            <i class={`swatch ${color}`} />
            {text.charts.classes[jankClass]}
          </li>
        )).slice(SMALL_JANK)}
      </ul>
    </>
  );
}

/** Charts above each other, with one cursor and one zoom. */
export function TimeCharts(props: Props) {
  const { recording, samples, zoom, statistics, cursor, picked, onCursor, onPick } = props;
  const element = useRef<HTMLDivElement>(null);
  const width = useWidth(element);
  const { view } = zoom;
  const scale = timeScale(view, width);
  const reach = (length(view) * REACH_PIXELS) / Math.max(width, 1);

  // Janks attract the pointer: among thousands of frames they are what one aims at.
  function cursorAt({ x, y }: Point): Cursor {
    const time = scale.time(x);
    if (y < RULER_HEIGHT) {
      const near = recording.marks.filter((mark) => Math.abs(mark.t - time) <= reach);
      const lines = near
        .slice(0, 8)
        .map(
          (mark) => `${markName(mark)}${markName(mark) === mark.text || !mark.text ? "" : `: ${mark.text}`}`,
        );
      return { time, y, tip: near[0] && { title: clock(near[0].t, 1), lines } };
    }
    const onFrames = y < RULER_HEIGHT + FRAMES_HEIGHT;
    const frame =
      longestNear(samples.frames, time, reach, SMALL_JANK) ??
      longestNear(samples.frames, time, reach / REACH_PIXELS);
    return frame && onFrames ? cursorOn(frame) : { time, y, frame };
  }

  function stepFrom(time: number | undefined, forward: boolean, bySecond: boolean): Cursor {
    const janks = bySecond ? [] : frameRows(samples.frames, view, SMALL_JANK).map(cursorOn);
    const from = time ?? (forward ? view.start : view.end);
    const next = forward
      ? janks.find((each) => each.time > from)
      : janks.findLast((each) => each.time < from);
    const stride = Math.max(1, Math.round(length(view) / 100)) * (forward ? 1 : -1);
    const to = clamp(Math.floor(from) + 0.5 + stride, 0.5, recording.duration - 0.5);
    return next ?? { time: to, y: RULER_HEIGHT, tip: { title: clock(to + 0.5), lines: [] } };
  }

  function onKey({ key, shiftKey }: KeyboardEvent): boolean {
    if (key === "Enter" && cursor) onPick(cursor.time);
    if (key !== "ArrowLeft" && key !== "ArrowRight") return key === "Enter";
    const next = stepFrom(cursor?.time ?? picked, key === "ArrowRight", shiftKey);
    onCursor(next);
    zoom.reveal({ start: next.time, end: next.time });
    return true;
  }

  const lastSecond = Math.min(recording.duration, view.end) - 0.5;
  const time = cursor?.time ?? picked ?? (statistics ? undefined : lastSecond);
  function readingOf({ series }: Line): Reading | undefined {
    if (time === lastSecond && !cursor) return readingAt(samples, series, time - lagOf(series));
    if (time !== undefined) return readingAt(samples, series, time);
    const summary = statistics?.series.find((each) => each.key === series.key);
    return summary && { value: measured(summary, "value") };
  }
  const heading =
    time === undefined
      ? text.charts.over(clock(statistics?.from ?? 0), clock(statistics?.to ?? 0))
      : (isMean(samples, time) ? text.charts.around : text.charts.at)(clock(Math.ceil(time)));
  const rule = (at: number | undefined, kind: string) =>
    at !== undefined &&
    view.start <= at &&
    at <= view.end && <div class={kind} style={{ left: scale.x(at) }} />;
  const chart = { samples, view, width };
  return (
    <div class="time-charts">
      <div class="lane ruler-lane">
        <div class="lane-legend">
          <strong>{heading}</strong>
          <small>{text.charts.scenes}</small>
          <small>{text.charts.marks}</small>
        </div>
        <div />
        <Ruler {...{ recording, view, width }} />
      </div>
      <FramesLane {...chart} freezes={props.freezes}>
        <FramesLegend
          frame={cursor?.frame ?? (picked === undefined ? undefined : longestNear(samples.frames, picked, 0))}
        />
      </FramesLane>
      {props.shots.length > 0 && (
        <ScreenshotStrip shots={props.shots} source={props.source} {...{ view, width }} />
      )}
      {props.lanes.map((lane) => (
        <SeriesLane
          key={lane.key}
          {...{ ...chart, lane, readingOf }}
          onAsk={(line) => onPick(time ?? middle(view), line)}
        />
      ))}
      <Plot
        {...{ element, width, zoom, onKey }}
        drag="select"
        label={text.charts.label}
        role={text.frames.role}
        keys={text.charts.keys}
        cursor={cursor ? { start: cursor.time, end: cursor.time } : undefined}
        clickable={(cursor?.frame?.class ?? 0) >= SMALL_JANK}
        onPoint={(point) => onCursor(point && cursorAt(point))}
        onPick={(point) => onPick(Math.min(cursorAt(point).time, recording.duration))}
      >
        {rule(picked, "picked-rule")}
        {rule(cursor?.time, "cursor-rule")}
        <Tooltip tip={cursor?.tip} at={{ x: scale.x(cursor?.time ?? 0), y: cursor?.y ?? 0 }} />
      </Plot>
    </div>
  );
}
