import { useMemo, useRef, useState } from "preact/hooks";
import { Segmented } from "../components/segmented";
import { Section } from "../components/section";
import { best, clamp, distance, length } from "../data/lists";
import type { Blind, Cause, Family, Frame, Incident, Span } from "../data/model";
import { text } from "../text/messages";
import { useCanvas, useWidth } from "./canvas";
import { Legend, type LegendEntry, ValueAxis, ZoomButtons } from "./controls";
import { describeMark, type Mark, marksOf } from "./frame_marks";
import { BLIND_COLORS } from "./paint_blind";
import { BASELINE, CHART_HEIGHT, extentOf, heightScale, type Measure, paintFrames } from "./paint_frames";
import { Plot, type Point } from "./plot";
import { timeScale } from "./scale";
import { Tooltip } from "./tooltip";
import { useAddressedZoom } from "./addressed_zoom";
import { useParam } from "../browser/address";

interface Props {
  frames: Frame[];
  incidents: Incident[];
  blindSpots: Blind[];
  bounds: Span;
  /** Fades the incidents that this cause has no part in. */
  only: Cause | null;
  onOpen: (incident: Incident) => void;
  onRange?: (range: Span) => void;
}

const REACH_PIXELS = 5;
const SHORTEST_VIEW = 50_000;

/** Of a frame that is known only as shown, the span is its frame time. */
const isMoreThanShown = (frame: Frame): boolean =>
  frame.deadline !== null || Math.abs(length(frame) - (frame.frameTime ?? 0)) > 1;

function legendOf(marks: Mark[], blindSpots: Blind[], measure: Measure): LegendEntry[] {
  const used = new Set(marks.map((mark) => mark.color));
  const verdicts = (["on-time", "hidden", "stuffed", "unknown"] as const).map((verdict) => ({
    label: text.frames.verdicts[verdict],
    color: `frame-${verdict}`,
  }));
  const families = (Object.keys(text.families) as Family[]).map((color) => ({
    label: text.families[color],
    color,
  }));
  const entries: LegendEntry[] = [...families, ...verdicts].filter((entry) => used.has(entry.color));
  if (marks.some((mark) => !mark.frame))
    entries.push({ label: text.frames.stall, color: "deadline", shape: "band" });
  if (measure === "duration" && marks.some((mark) => (mark.frame?.deadline ?? mark.start) > mark.start)) {
    entries.push({ label: text.frames.deadline, color: "deadline", shape: "line" });
  }
  for (const kind of new Set(blindSpots.map((spot) => spot.kind)))
    entries.push({ label: text.blind.kinds[kind], color: BLIND_COLORS[kind], shape: "hatched" });
  return entries;
}

/** Where the marks are, if they crowd into a small part of `bounds`. */
function busyPart(marks: Mark[], bounds: Span): Span | null {
  const [first, last] = [marks[0], best(marks, (mark) => mark.end)];
  if (!first || !last) return null;
  const margin = Math.max(SHORTEST_VIEW, (last.end - first.start) / 4);
  const part = {
    start: Math.max(bounds.start, first.start - margin),
    end: Math.min(bounds.end, last.end + margin),
  };
  return length(part) > 0 && length(part) < length(bounds) / 3 ? part : null;
}

/** The mark that an arrow key leads to: the next bad one, or with `any` the very next. */
function step(marks: Mark[], from: Mark | null, forward: boolean, any: boolean): Mark | undefined {
  const wanted = (mark: Mark): boolean => any || mark.bad;
  if (!from) return marks.find(wanted);
  const index = marks.indexOf(from);
  return forward ? marks.slice(index + 1).find(wanted) : marks.slice(0, index).findLast(wanted);
}

export function FrameChart({ frames, incidents, blindSpots, bounds, only, onOpen, onRange }: Props) {
  const element = useRef<HTMLDivElement>(null);
  const width = useWidth(element);
  const marks = useMemo(() => marksOf(frames, incidents), [frames, incidents]);
  const zoom = useAddressedZoom(
    bounds,
    SHORTEST_VIEW,
    useMemo(() => busyPart(marks, bounds), [marks, bounds]),
    "zoom",
  );
  const [bars, setMeasure] = useParam("bars");
  const hasWork = useMemo(() => frames.length === 0 || frames.some(isMoreThanShown), [frames]);
  const measure: Measure = bars === "frameTime" || !hasWork ? "frameTime" : "duration";
  const [current, setCurrent] = useState<Mark | null>(null);
  const keyed = useRef<Mark | null>(null);

  const { view } = zoom;
  const scale = timeScale(view, width);
  const legend = useMemo(() => legendOf(marks, blindSpots, measure), [marks, blindSpots, measure]);
  const heights = useMemo(() => heightScale(marks, view, measure), [marks, view, measure]);
  const scene = { marks, blindSpots, view, measure, heights, only };
  const canvas = useCanvas(width, CHART_HEIGHT, (surface) => paintFrames(surface, scene), [heights, only]);

  // Bad frames attract the pointer, the longest most: among thousands of bars they are what one aims at.
  function markAt({ x }: Point): Mark | null {
    const near = marks.filter((mark) => distance(extentOf(mark, scale), x) <= REACH_PIXELS);
    const gap = (mark: Mark): number => distance(extentOf(mark, scale), x);
    const bad = near.filter((mark) => mark.bad);
    const pull = (mark: Mark): number => (mark.frame ? length(mark) / (1 + gap(mark)) ** 2 : -gap(mark));
    return best(bad, pull) ?? best(near, (mark) => -gap(mark)) ?? null;
  }

  function open(mark: Mark | null): void {
    keyed.current = mark;
    setCurrent(mark);
    if (mark?.incident) onOpen(mark.incident);
  }

  function onKey({ key, shiftKey }: KeyboardEvent): boolean {
    const from = current ?? keyed.current;
    if (key === "Enter" || key === " ") {
      open(from);
      return true;
    }
    if (key !== "ArrowLeft" && key !== "ArrowRight") return false;
    const any = shiftKey || !marks.some((mark) => mark.bad);
    keyed.current = step(marks, from, key === "ArrowRight", any) ?? from;
    setCurrent(keyed.current);
    if (keyed.current) zoom.reveal(keyed.current);
    return true;
  }

  const extent = current && extentOf(current, scale);
  const [left, right] = [clamp((extent?.start ?? 0) - 2, 0, width), clamp((extent?.end ?? 0) + 2, 0, width)];
  const tools = (
    <>
      {onRange && zoom.zoomed && (
        <button class="button" onClick={() => onRange(view)}>
          {text.frames.analyzeRange}
        </button>
      )}
      {hasWork && (
        <Segmented
          label={text.frames.measure}
          options={text.frames.measures}
          value={measure}
          onChange={setMeasure}
        />
      )}
      <ZoomButtons zoom={zoom} />
    </>
  );
  return (
    <Section title={text.frames.title} tools={tools}>
      <div class="frame-chart">
        <ValueAxis scale={heights} />
        <Plot
          {...{ element, width, zoom, onKey }}
          drag="select"
          label={text.frames.chart}
          role={text.frames.role}
          keys={text.frames.keys}
          cursor={current ?? undefined}
          clickable={Boolean(current?.incident)}
          onPoint={(point) => setCurrent(point && markAt(point))}
          onPick={(point) => open(markAt(point))}
        >
          <canvas ref={canvas} />
          {current && (
            <div class="plot-cursor" style={{ left, width: right - left, top: 0, height: BASELINE }} />
          )}
          <Tooltip
            tip={current ? describeMark(current) : undefined}
            at={{ x: Math.min(right, left + 40), y: 16 }}
          />
        </Plot>
      </div>
      <Legend entries={legend} hint={text.frames.hint} keys={text.frames.keys} />
    </Section>
  );
}
