import { fit, type Surface } from "../charts/canvas";
import { type Scale, timeScale, timeTicks } from "../charts/scale";
import { clamp, overlaps } from "../data/lists";
import type { Span } from "../data/model";
import { milliseconds, seconds } from "../text/format";
import type { Highlight } from "./highlight";
import { type Box, HEADER_HEIGHT, type Layout, type Row, type WakeUp } from "./layout";

export interface Scene {
  layout: Layout;
  view: Span;
  /** The ruler counts from its start, and what is outside it is shaded. */
  subject: Span;
  highlight: Highlight | null;
}

export const RULER_HEIGHT = 24;
const LABEL_FROM_PIXELS = 28;
const SECONDS_FROM = 3_000_000;
const ARROW_FROM_PIXELS = 14;

export function paintRuler({ context, width, color, font }: Surface, { view, subject }: Scene): void {
  const scale = timeScale(view, width);
  const far = Math.max(view.end - subject.start, subject.start - view.start) > SECONDS_FROM;
  const { times, decimals } = timeTicks(view, width, subject.start, far ? 1_000_000 : 1000);
  context.font = font(11);
  context.fillStyle = color("text-faint");
  for (const time of times) {
    const x = Math.round(scale.x(time));
    const label = (far ? seconds : milliseconds)(time - subject.start, decimals);
    context.fillRect(x, 6, 1, RULER_HEIGHT - 6);
    if (x + 5 + context.measureText(label).width < width) context.fillText(label, x + 5, 12);
  }
}

function paintGround({ context, width, height, color }: Surface, scene: Scene, scale: Scale): void {
  context.fillStyle = color("sunken");
  context.fillRect(0, 0, clamp(scale.x(scene.subject.start), 0, width), height);
  context.fillRect(clamp(scale.x(scene.subject.end), 0, width), 0, width, height);
  context.fillStyle = color("grid");
  for (const time of timeTicks(scene.view, width, scene.subject.start, 1000).times) {
    context.fillRect(Math.round(scale.x(time)), 0, 1, height);
  }
  context.fillStyle = color("border");
  for (const group of scene.layout.groups.slice(1)) context.fillRect(0, group.y, width, 1);
}

function paintLevel(
  { context, color }: Surface,
  row: Row,
  [low, high]: [number, number],
  x: number,
  width: number,
) {
  const top = row.y + row.height * (1 - high);
  context.fillStyle = color("clock-fill");
  context.fillRect(x, top, width, row.height * high);
  context.fillStyle = color("clock");
  context.fillRect(x, top, width, Math.max(1.5, row.height * (high - low)));
}

function paintBox(surface: Surface, scale: Scale, row: Row, box: Box, highlight: Highlight | null): void {
  const { context, color, font } = surface;
  const x = Math.max(0, scale.x(box.start));
  const room = Math.min(surface.width, scale.x(box.end)) - x;
  const marked = highlight?.boxes.has(box) ? highlight.color : null;
  if (box.level) {
    paintLevel(surface, row, box.level, x, room);
  } else {
    context.fillStyle = color(marked ?? box.color);
    context.fillRect(
      x,
      row.y,
      Math.max(marked ? 1.5 : box.slice ? 1 : 0.5, box.slice && room > 3 ? room - 1 : room),
      row.height,
    );
  }
  if (typeof box.deadline === "number") {
    context.fillStyle = color("text");
    context.beginPath();
    context.moveTo(scale.x(box.deadline) - 4, row.y - 2);
    context.lineTo(scale.x(box.deadline) + 4, row.y - 2);
    context.lineTo(scale.x(box.deadline), row.y + 5);
    context.fill();
  }
  if (room < LABEL_FROM_PIXELS) return;
  context.font = font(row.height < 16 ? 10 : 11, marked ? 600 : 400);
  context.fillStyle = color(marked ? `on-${marked}` : box.ink);
  const label = fit(context, box.label, room - 8);
  // Half a number or half a state's name would mislead; half a slice's name still helps.
  if (box.slice || label === box.label)
    context.fillText(label, x + 4, row.y + row.height - Math.min(row.height / 2, 8.5));
}

function paintWakeUp({ context }: Surface, x: number, { from, to }: WakeUp): void {
  const direction = Math.sign(to - from);
  const tip = to - direction * 6;
  context.globalAlpha = 0.45;
  context.fillRect(Math.round(x - 0.5), from, 1, tip - from - direction * 4);
  context.globalAlpha = 1;
  context.beginPath();
  context.arc(x, from, 2, 0, 2 * Math.PI);
  context.moveTo(x, tip);
  context.lineTo(x - 3, tip - direction * 6);
  context.lineTo(x + 3, tip - direction * 6);
  context.fill();
}

function paintEvidence({ context, width, height, color }: Surface, scale: Scale, highlight: Highlight): void {
  const left = clamp(scale.x(highlight.evidence.start), -4, width + 4);
  const size = Math.max(2, clamp(scale.x(highlight.evidence.end), -4, width + 4) - left);
  const top = highlight.group ? highlight.group.y + HEADER_HEIGHT - 3 : 1;
  const bottom = highlight.group ? highlight.group.bottom - 5 : height - 1;
  context.strokeStyle = color(highlight.color);
  context.lineWidth = 1.5;
  context.setLineDash([4, 3]);
  context.strokeRect(left, top, size, bottom - top);
}

export function paintTimeline(surface: Surface, scene: Scene): void {
  const { layout, view, highlight } = scene;
  const scale = timeScale(view, surface.width);
  paintGround(surface, scene, scale);
  for (const row of layout.rows) {
    for (const box of row.boxes) if (overlaps(box, view)) paintBox(surface, scale, row, box, highlight);
  }
  if (highlight) paintEvidence(surface, scale, highlight);
  surface.context.fillStyle = surface.color("deadline");
  // An arrow appears once the wait that it ends is wide enough to see.
  for (const wakeUp of layout.wakeUps) {
    const x = scale.x(wakeUp.time);
    if (x - scale.x(wakeUp.time - wakeUp.waited) >= ARROW_FROM_PIXELS) paintWakeUp(surface, x, wakeUp);
  }
}
