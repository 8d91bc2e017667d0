import { clamp } from "../data/lists";
import type { Blind } from "../data/model";
import type { Surface } from "./canvas";
import type { Scale } from "./scale";

export const BLIND_COLORS: Record<Blind["kind"], string> = {
  unseen: "text-faint",
  doubtful: "small-jank",
  freeze: "bad",
};
const STRIPE_PIXELS = 9;

/** As stripes, so that an empty stretch is not taken for a quiet one. */
export function paintBlindSpots(
  { context, width, color }: Surface,
  spots: Blind[],
  scale: Scale,
  height: number,
): void {
  for (const { start, end, kind } of spots) {
    const [left, right] = [clamp(scale.x(start), 0, width), clamp(scale.x(end), 0, width)];
    if (right <= left) continue;
    context.save();
    context.beginPath();
    context.rect(left, 0, Math.max(2, right - left), height);
    context.clip();
    context.beginPath();
    for (let x = left - (left % STRIPE_PIXELS); x < right + height; x += STRIPE_PIXELS) {
      context.moveTo(x, 0);
      context.lineTo(x - height, height);
    }
    context.strokeStyle = color(BLIND_COLORS[kind]);
    context.globalAlpha = 0.3;
    context.stroke();
    context.restore();
  }
}
