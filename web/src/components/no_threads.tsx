import { text } from "../text/messages";

/** In the place of a timeline. */
export function NoThreads() {
  return (
    <div class="empty">
      <h3>{text.timeline.none}</h3>
      <p>{text.timeline.noneBody}</p>
    </div>
  );
}
