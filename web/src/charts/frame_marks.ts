import { length } from "../data/lists";
import type { Frame, Incident, Span } from "../data/model";
import { missed } from "../data/ranking";
import { duration, seconds } from "../text/format";
import { text } from "../text/messages";
import type { Tip } from "./tooltip";

/** A frame or a stall, as charts show it. */
export interface Mark extends Span {
  frame: Frame | null;
  incident: Incident | null;
  /** A late or dropped frame, or a stall. */
  bad: boolean;
  color: string;
  /** When the next frame starts. */
  next: number;
}

export function frameMark(frame: Frame, next = Infinity): Mark {
  const bad = missed(frame);
  const color = bad ? (frame.incident?.breakdown[0].cause.family ?? "unknown") : `frame-${frame.verdict}`;
  return { start: frame.start, end: frame.end, frame, incident: frame.incident, bad, color, next };
}

export function marksOf(frames: Frame[], incidents: Incident[]): Mark[] {
  const stalls = incidents
    .filter((incident) => incident.kind === "stall")
    .map((incident): Mark => {
      const { start, end, breakdown } = incident;
      return { start, end, frame: null, incident, bad: true, color: breakdown[0].cause.family, next: end };
    });
  const bars = frames.map((frame, i) => frameMark(frame, frames[i + 1]?.start));
  return [...bars, ...stalls].sort((a, b) => a.start - b.start);
}

export function describeMark(mark: Mark): Tip {
  const { frame } = mark;
  const top = mark.bad ? mark.incident?.breakdown[0] : undefined;
  const overrun = frame && frame.deadline !== null ? frame.end - frame.deadline : 0;
  const took = [text.frames.took(duration(length(mark)))];
  if (overrun > 0) took.push(text.frames.overrun(duration(overrun)));
  const lines = [took.join(", ")];
  if (frame) {
    lines.push(
      frame.frameTime === null
        ? text.frames.noPrevious
        : text.frames.sincePrevious(duration(frame.frameTime)),
    );
  }
  lines.push(top ? `${top.title}: ${top.where}` : (frame?.layer ?? ""));
  const label = frame ? text.frames.verdicts[frame.verdict] : text.frames.stall;
  return { title: text.frames.at(label, seconds(mark.start)), lines, color: mark.color };
}
