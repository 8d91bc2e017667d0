// The rows along time that are not charts: the clock, scenes and marks, and screenshots.
import type { Attachment, Recording } from "@api";
import { clockTicks, timeScale } from "../charts/scale";
import { clamp, item, length, overlaps } from "../data/lists";
import type { Span } from "../data/model";
import { clock } from "../text/format";
import { text } from "../text/messages";
import { failsRun, markName, scenesOf } from "./marks";
import type { Source } from "./source";

interface Props {
  view: Span;
  width: number;
}

export const RULER_HEIGHT = 68;
const MARKS_APART = 3;
/** With less room a name would be a stump. Pointing at the mark tells it. */
const LEAST_LABEL_PIXELS = 48;
const THUMBNAIL_PIXELS = 32;
/** Only these are decoded at a time, however long the recording is. */
const MOST_THUMBNAILS = 24;

/** A printed page stretches the charts, so what stands beside them must stretch too. */
const shareOf = (pixels: number, width: number): string => `${(100 * pixels) / Math.max(width, 1)}%`;

export function Ruler({ recording, view, width }: Props & { recording: Recording }) {
  const scale = timeScale(view, width);
  const x = (time: number): number => clamp(scale.x(time), 0, width);
  const { times, decimals } = clockTicks(view, width);
  const scenes = scenesOf(recording).filter(
    (scene) => overlaps(scene, view) && x(scene.end) - x(scene.start) >= 1,
  );
  const marks = recording.marks
    .filter(({ kind, t }) => kind !== "scene" && view.start <= t && t <= view.end)
    .filter(
      (mark, i, all) =>
        failsRun(mark) || x(all[i + 1]?.t ?? Infinity) - x(mark.t) >= MARKS_APART || i === all.length - 1,
    );
  const roomAfter = (i: number): number => x(marks[i + 1]?.t ?? Infinity) - x(item(marks, i).t);
  return (
    <div class="ruler-rows">
      <div class="clock-row" aria-hidden="true">
        {times
          .filter((time) => x(time) < width - 44)
          .map((time) => (
            <span key={time} style={{ left: shareOf(Math.round(x(time)), width) }}>
              {clock(time, decimals)}
            </span>
          ))}
      </div>
      <div class="scene-row">
        {scenes.map(({ name, start, end }) => (
          <span
            key={start}
            style={{ left: shareOf(x(start), width), width: shareOf(x(end) - x(start) - 1, width) }}
          >
            {name}
          </span>
        ))}
      </div>
      <div class="mark-row">
        {marks.map((mark, i) => (
          <span
            key={`${mark.t}${mark.kind}`}
            class={failsRun(mark) ? "fails" : mark.kind === "marker" ? "own" : ""}
            style={{ left: shareOf(x(mark.t), width), width: shareOf(roomAfter(i), width) }}
          >
            {roomAfter(i) >= LEAST_LABEL_PIXELS && markName(mark)}
          </span>
        ))}
      </div>
    </div>
  );
}

export function ScreenshotStrip({
  shots,
  source,
  view,
  width,
}: Props & { shots: Attachment[]; source: Source }) {
  const step = length(view) / clamp(Math.floor(width / THUMBNAIL_PIXELS), 1, MOST_THUMBNAILS);
  const shown: Attachment[] = [];
  for (const shot of shots) {
    if (view.start <= shot.t && shot.t <= view.end && shot.t - (shown.at(-1)?.t ?? -Infinity) > step)
      shown.push(shot);
  }
  const scale = timeScale(view, width);
  return (
    <div class="lane">
      <div class="lane-legend">
        <h3>{text.charts.screenshots}</h3>
        <small>{text.charts.screenshotsSaved}</small>
      </div>
      <div />
      <div class="thumbnails">
        {shown.map(({ id, t }) => (
          <img
            key={id}
            src={source.screenshot(id)}
            alt=""
            decoding="async"
            style={{ left: shareOf(scale.x(t), width), maxWidth: scale.x(view.start + step) - 2 }}
          />
        ))}
      </div>
    </div>
  );
}
