import { useMemo } from "preact/hooks";
import { FrameChart } from "../charts/frame_chart";
import type { App, Blind, Cause, Culprit, Incident, Span } from "../data/model";
import { involves, worstFirst } from "../data/ranking";
import { seconds } from "../text/format";
import { BlindSpots } from "./blind_spots";
import { HeadlineNumbers } from "./headline_numbers";
import { PaceAndBound } from "./pace_and_bound";
import { Causes, Culprits, Incidents } from "./rankings";
import { ReportedNumbers } from "./reported_numbers";
import { TimeUse } from "./time_use";
import { useParam } from "../browser/address";

interface Props {
  app: App;
  window: Span;
  blindSpots: Blind[];
  onOpenIncident: (incident: Incident) => void;
  onOpenCulprit: (culprit: Culprit) => void;
  onRange?: (range: Span) => void;
}

/** One app's numbers, frames, causes, culprits and incidents. Choosing a cause filters the others. */
export function AppAnalysis({ app, window, blindSpots, onOpenIncident, onOpenCulprit, onRange }: Props) {
  const [chosen, choose] = useParam("cause");
  const only = app.culprits.find(({ cause }) => cause.id === chosen)?.cause ?? null;
  const setOnly = (cause: Cause | null): void => choose(cause?.id ?? "");
  const ranked = useMemo(() => worstFirst(app.incidents), [app]);
  const culprits = app.culprits.filter((culprit) => !only || culprit.cause === only);
  const incidents = ranked.filter((incident) => !only || involves(incident, only));
  return (
    <>
      {(app.frames.length > 0 || Object.keys(app.reported).length === 0) && <HeadlineNumbers app={app} />}
      <PaceAndBound app={app.result} />
      {(app.frames.length > 0 || app.incidents.some(({ kind }) => kind === "stall")) && (
        <FrameChart
          frames={app.frames}
          incidents={app.incidents}
          blindSpots={blindSpots}
          bounds={window}
          only={only}
          onOpen={onOpenIncident}
          onRange={onRange}
        />
      )}
      <BlindSpots spots={blindSpots} at={seconds} />
      <ReportedNumbers app={app} />
      {app.culprits.length > 0 && (
        <div class="rankings">
          <Causes app={app} only={only} onChoose={setOnly} />
          <Culprits key={only} culprits={culprits} onOpen={onOpenCulprit} />
        </div>
      )}
      {incidents.length > 0 && <Incidents incidents={incidents} onOpen={onOpenIncident} />}
      <TimeUse app={app.result} />
    </>
  );
}
