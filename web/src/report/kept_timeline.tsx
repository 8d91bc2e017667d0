import { useMemo } from "preact/hooks";
import { useZoom } from "../charts/zoom";
import type { EvidenceProps } from "../components/incident_dialog";
import { duration } from "../text/format";
import { text } from "../text/messages";
import { SHORTEST_VIEW, TimelineView } from "../timeline/timeline_view";
import { commandFor } from "./command";

/** An incident's timeline as far as the report has kept it, with the command that gets the rest. */
export function KeptTimeline({ app, incident, share, file }: EvidenceProps & { file: string }) {
  const timeline = useMemo(() => incident.timeline?.(), [incident]);
  const zoom = useZoom(timeline ?? incident, SHORTEST_VIEW);
  const command = <code class="command">{commandFor(file, app.pid, incident)}</code>;
  if (!timeline) {
    return (
      <div class="empty">
        <h3>{text.timeline.leftOut}</h3>
        <p>{text.timeline.leftOutBody}</p>
        {command}
      </div>
    );
  }
  return (
    <div class="evidence">
      <TimelineView {...{ timeline, zoom, share }} frames={app.frames} subject={incident} />
      {timeline.tracks.length === 0 && <p class="footnote">{text.timeline.empty}</p>}
      {timeline.foldedUpTo > 0 && (
        <p class="footnote">
          {text.timeline.folded(duration(timeline.foldedUpTo))} {command}
        </p>
      )}
    </div>
  );
}
