import type { ComponentChildren } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { useCanvas, useWidth } from "../charts/canvas";
import { Legend, type LegendEntry, ZoomButtons } from "../charts/controls";
import { Plot, type Point } from "../charts/plot";
import { moveByKey, type Place } from "../charts/rows";
import { timeScale } from "../charts/scale";
import { Tooltip } from "../charts/tooltip";
import type { Zoom } from "../charts/zoom";
import { best, clamp, distance, middle } from "../data/lists";
import type { Frame, Span, Timeline } from "../data/model";
import { sameThread } from "../data/ranking";
import { text } from "../text/messages";
import { type Focus, type Highlight, highlightOf } from "./highlight";
import { type Box, HEADER_HEIGHT, type Layout, layOut } from "./layout";
import { paintRuler, paintTimeline, RULER_HEIGHT } from "./paint";

interface Props {
  timeline: Timeline;
  frames: Frame[];
  /** What the timeline is about. */
  subject: Span;
  zoom: Zoom;
  share?: Focus;
  /** Whether `share` is what a search found, and no culprit. */
  found?: boolean;
  tools?: ComponentChildren;
}

export const SHORTEST_VIEW = 50;
const REACH_PIXELS = 3;

function legendOf(layout: Layout, highlight: Highlight | null): LegendEntry[] {
  const used = new Set(layout.rows.flatMap((row) => row.boxes.map((box) => box.color)));
  const entries: LegendEntry[] = Object.entries(text.timeline.states)
    .map(([kind, label]) => ({ label, color: `state-${kind}` }))
    .filter((entry) => used.has(entry.color));
  if (layout.wakeUps.length > 0)
    entries.push({ label: text.timeline.wakeUp, color: "deadline", shape: "arrow" });
  if (used.has("frame-missed"))
    entries.push({ label: text.frames.deadline, color: "text", shape: "pointer" });
  if (highlight) entries.push({ label: text.timeline.evidence, color: highlight.color, shape: "outline" });
  return entries;
}

function placeOf(layout: Layout, box: Box | undefined): Place {
  const row = layout.rows.findIndex(({ boxes }) => box && boxes.includes(box));
  return box && row >= 0 ? { row, column: layout.rows[row]?.boxes.indexOf(box) ?? 0 } : { row: 0, column: 0 };
}

export function TimelineView({ timeline, frames, subject, zoom, share, found, tools }: Props) {
  const element = useRef<HTMLDivElement>(null);
  const scroller = useRef<HTMLDivElement>(null);
  const width = useWidth(element);
  const [current, setCurrent] = useState<(Place & { pointer?: Point }) | null>(null);

  const layout = useMemo(() => layOut(timeline, frames, subject.start), [timeline, frames, subject]);
  const highlight = useMemo(() => highlightOf(layout, share, subject), [layout, share, subject]);
  const legend = useMemo(() => legendOf(layout, found ? null : highlight), [layout, highlight, found]);
  const scene = { layout, view: zoom.view, subject, highlight };
  const inputs = [layout, zoom.view, highlight];
  const ruler = useCanvas(width, RULER_HEIGHT, (surface) => paintRuler(surface, scene), inputs);
  const canvas = useCanvas(width, layout.height, (surface) => paintTimeline(surface, scene), inputs);
  const scale = timeScale(zoom.view, width);
  const row = current && layout.rows[current.row];
  const box = row?.boxes[current?.column ?? 0];

  function scrollTo(top: number, bottom: number): void {
    const pane = scroller.current;
    if (pane)
      pane.scrollTop = Math.min(top, Math.max(pane.scrollTop, bottom + RULER_HEIGHT - pane.clientHeight));
  }

  useEffect(() => {
    if (highlight?.group) scrollTo(highlight.group.y, highlight.group.bottom);
    if (highlight) zoom.reveal(highlight.evidence);
  }, [share, Boolean(highlight?.group)]);

  // When finer data has come, the keyboard goes on from the same time.
  const pointedAt = useRef<Box>();
  useEffect(() => {
    const [before, boxes] = [pointedAt.current, row?.boxes ?? []];
    const nearest = before && best(boxes, (each) => -distance(each, middle(before)));
    setCurrent(current && nearest ? { ...current, column: boxes.indexOf(nearest) } : null);
  }, [layout]);
  useEffect(() => void (pointedAt.current = box));

  function point(pointer: Point | null): void {
    const index = layout.rows.findIndex(
      ({ y, height }) => pointer && y <= pointer.y && pointer.y < y + height + 1,
    );
    const boxes = layout.rows[index]?.boxes ?? [];
    const gap = (each: Box): number =>
      distance({ start: scale.x(each.start), end: scale.x(each.end) }, pointer?.x ?? 0);
    const nearest = best(boxes, (each) => -gap(each));
    const hit = pointer && nearest && gap(nearest) <= REACH_PIXELS;
    setCurrent(hit ? { row: index, column: boxes.indexOf(nearest), pointer } : null);
  }

  function onKey({ key }: KeyboardEvent): boolean {
    if (key === "Enter" && box) zoom.frame(box);
    if (!key.startsWith("Arrow")) return key === "Enter";
    const rows = layout.rows.map((each) => each.boxes);
    const to = (current && moveByKey(rows, current, key)) ?? placeOf(layout, highlight?.culprit);
    const target = layout.rows[to.row];
    if (!target) return false;
    setCurrent({ row: to.row, column: to.column });
    zoom.reveal(target.boxes[to.column] ?? timeline);
    scrollTo(target.y - HEADER_HEIGHT, target.y + target.height + 4);
    return true;
  }

  const [left, right] = [clamp(scale.x(box?.start ?? 0), 0, width), clamp(scale.x(box?.end ?? 0), 0, width)];
  return (
    <div class="timeline">
      <header>
        <h3>{text.timeline.title}</h3>
        {tools}
        {highlight && !found && (
          <button class="button" onClick={() => zoom.frame(highlight.culprit ?? highlight.evidence)}>
            {text.timeline.toCulprit}
          </button>
        )}
        <ZoomButtons zoom={zoom} />
      </header>
      <div class="timeline-pane" ref={scroller}>
        <canvas class="ruler" ref={ruler} />
        <Plot
          {...{ element, width, zoom, onKey }}
          drag="pan"
          label={text.timeline.label}
          role={text.timeline.role}
          keys={text.timeline.keys}
          cursor={box ?? highlight?.evidence}
          onPoint={point}
          onPick={point}
        >
          <canvas ref={canvas} />
          {layout.groups.map((group) => (
            <div key={group.y} class="track-name" style={{ top: group.y + HEADER_HEIGHT / 2 }}>
              <strong>{group.title}</strong>
              {highlight?.group === group && (
                <b class={`tag solid ${highlight.color}`}>
                  {found ? text.timeline.match : text.timeline.culprit}
                </b>
              )}
              {sameThread(group.thread, share?.counterpart) && <b class="tag">{text.timeline.counterpart}</b>}
              <span>{group.subtitle}</span>
            </div>
          ))}
          {row && box && (
            <div
              class="plot-cursor"
              style={{ left, width: Math.max(2, right - left), top: row.y, height: row.height }}
            />
          )}
          <Tooltip tip={box?.describe()} at={current?.pointer ?? { x: left, y: (row?.y ?? 0) + 10 }} />
        </Plot>
      </div>
      <Legend entries={legend} hint={text.timeline.hint} keys={text.timeline.keys} />
    </div>
  );
}
