import { text } from "../text/messages";

export const hasThreads = (format: string): boolean =>
  !["gfxinfo", "latency", "macrobenchmark", "xctrace"].includes(format);

/** In the place of a timeline. */
export function NoThreads() {
  return (
    <div class="empty">
      <h3>{text.timeline.none}</h3>
      <p>{text.timeline.noneBody}</p>
    </div>
  );
}
