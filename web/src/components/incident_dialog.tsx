import type { ComponentChildren } from "preact";

import { setParams, useAddress, useParam } from "../browser/address";
import { length } from "../data/lists";
import type { App, Culprit, Incident, Share } from "../data/model";
import { sameCulprit } from "../data/ranking";
import { duration } from "../text/format";
import { text } from "../text/messages";
import { incidentName } from "../text/names";
import { Breakdown } from "./breakdown";
import { CallTree } from "./call_tree";
import { IconButton } from "./icon";
import { Modal } from "./modal";
import { Segmented } from "./segmented";

export interface EvidenceProps {
  app: App;
  incident: Incident;
  share: Share;
}

/** The timeline beside a breakdown. A report has kept it; the workbench asks the server. */
export type Evidence = (props: EvidenceProps) => ComponentChildren;

interface ViewProps {
  app: App;
  incident: Incident;
  /** The one to show first; else the incident's top share. */
  culprit: Culprit | undefined;
  evidence: Evidence;
}

function IncidentView({ app, incident, culprit, evidence }: ViewProps) {
  const { breakdown } = incident;
  const [place, setPlace] = useParam("share");
  const share =
    (place ? breakdown[Number(place)] : undefined) ??
    breakdown.find((each) => culprit && sameCulprit(each, culprit)) ??
    breakdown[0];
  const setShare = (chosen: Share): void => setPlace(String(breakdown.indexOf(chosen)));
  const hasCalls = incident.calls.length > 0;
  const { params } = useAddress();
  const tab = hasCalls && params.evidence === "calls" ? "calls" : "timeline";
  return (
    <div class="incident">
      <Breakdown incident={incident} chosen={share} onChoose={setShare} />
      <div class="incident-evidence">
        {hasCalls && (
          <header>
            <Segmented
              label={text.calls.view}
              options={{ timeline: text.timeline.title, calls: text.calls.title }}
              value={tab}
              onChange={(next) => setParams({ evidence: next === "calls" ? next : undefined }, "replace")}
            />
          </header>
        )}
        {tab === "calls" ? <CallTree calls={incident.calls} /> : evidence({ app, incident, share })}
      </div>
    </div>
  );
}

interface Props extends ViewProps {
  /** What "previous" and "next" go through. */
  series: Incident[];
  /** The dialog covers the page's banner. */
  simulated: boolean;
  onMove: (incident: Incident) => void;
  onClose: () => void;
}

export function IncidentDialog({ series, simulated, onMove, onClose, ...view }: Props) {
  const { incident, culprit } = view;
  const index = series.indexOf(incident);
  const place = text.shown(index + 1, series.length);
  const mover = (target: Incident | undefined) => ({
    disabled: !target,
    onClick: () => target && onMove(target),
  });
  const tools = (
    <>
      {simulated && <span class="tag caution">{text.health.simulated}</span>}
      <span class="place">{culprit ? text.incidents.ofCulprit(place) : place}</span>
      <div class="joined">
        <IconButton icon="left" label={text.incidents.previous} {...mover(series[index - 1])} />
        <IconButton icon="right" label={text.incidents.next} {...mover(series[index + 1])} />
      </div>
    </>
  );
  const lost = text.incidents.lostOf(duration(incident.lost), duration(length(incident)));
  return (
    <Modal
      title={incidentName(incident)}
      caption={`${lost} · ${text.incidents.traceTime(incident.startNs)}`}
      {...{ tools, onClose }}
    >
      <IncidentView key={incident} {...view} />
    </Modal>
  );
}
