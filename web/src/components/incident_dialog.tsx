import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { length } from "../data/lists";
import type { Culprit, Frame, Incident } from "../data/model";
import { sameCulprit } from "../data/ranking";
import { duration } from "../text/format";
import { text } from "../text/messages";
import { incidentName } from "../text/names";
import { TimelineView } from "../timeline/timeline_view";
import { Breakdown } from "./breakdown";
import { IconButton } from "./icon";

interface ViewProps {
  incident: Incident;
  frames: Frame[];
  /** The one to show first; else the incident's top share. */
  culprit: Culprit | undefined;
  /** How to get the timeline where it was left out or folded. */
  wayToDetail: ComponentChildren;
}

export function IncidentView({ incident, frames, culprit, wayToDetail }: ViewProps) {
  const { breakdown } = incident;
  const [share, setShare] = useState(
    breakdown.find((each) => culprit && sameCulprit(each, culprit)) ?? breakdown[0],
  );
  const timeline = useMemo(() => incident.timeline?.(), [incident]);
  return (
    <div class="incident">
      <Breakdown incident={incident} chosen={share} onChoose={setShare} />
      {timeline ? (
        <div class="evidence">
          <TimelineView timeline={timeline} frames={frames} subject={incident} share={share} />
          {timeline.tracks.length === 0 && <p class="footnote">{text.timeline.empty}</p>}
          {timeline.foldedUpTo > 0 && (
            <p class="footnote">
              {text.timeline.folded(duration(timeline.foldedUpTo))} {wayToDetail}
            </p>
          )}
        </div>
      ) : (
        <div class="empty">
          <h3>{text.timeline.leftOut}</h3>
          <p>{text.timeline.leftOutBody}</p>
          {wayToDetail}
        </div>
      )}
    </div>
  );
}

interface Props extends ViewProps {
  /** What "previous" and "next" go through. */
  series: Incident[];
  onMove: (incident: Incident) => void;
  onClose: () => void;
}

export function IncidentDialog({ series, onMove, onClose, ...view }: Props) {
  const { incident, culprit } = view;
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  // Closing it before it is removed gives the focus back to what opened it.
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    element?.focus();
    return () => element?.close();
  }, []);

  const index = series.indexOf(incident);
  const place = text.shown(index + 1, series.length);
  const mover = (target: Incident | undefined) => ({
    disabled: !target,
    onClick: () => target && onMove(target),
  });
  return (
    <dialog
      ref={dialog}
      tabIndex={-1}
      aria-labelledby={titleId}
      onCancel={onClose}
      onPointerDown={(event) => event.target === dialog.current && onClose()}
    >
      <header>
        <div>
          <h2 id={titleId}>{incidentName(incident)}</h2>
          <p>
            {text.incidents.lostOf(duration(incident.lost), duration(length(incident)))} ·{" "}
            {text.incidents.traceTime(incident.startNs)}
          </p>
        </div>
        <span class="place">{culprit ? text.incidents.ofCulprit(place) : place}</span>
        <div class="joined">
          <IconButton icon="left" label={text.incidents.previous} {...mover(series[index - 1])} />
          <IconButton icon="right" label={text.incidents.next} {...mover(series[index + 1])} />
        </div>
        <IconButton icon="close" label={text.close} onClick={onClose} />
      </header>
      <IncidentView key={incident} {...view} />
    </dialog>
  );
}
