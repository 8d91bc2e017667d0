import { useMemo } from "preact/hooks";
import { setParams, useAddress } from "../browser/address";
import type { App, Culprit, Report, Span } from "../data/model";
import { worstFirst } from "../data/ranking";
import { seconds } from "../text/format";
import { text } from "../text/messages";
import { productOf } from "../text/names";
import { AppAnalysis } from "./app_analysis";
import { AppPicker } from "./app_picker";
import { Counters } from "./counters";
import { Findings, StandingOut } from "./findings";
import { HealthNotes, Warnings } from "./health";
import { type Evidence, IncidentDialog } from "./incident_dialog";
import { StartupPhases } from "./startup_phases";
import { Verdict } from "./verdict";
import type { ComponentChildren } from "preact";

interface Props {
  report: Report;
  evidence: Evidence;
  /** Pass or fail, for the app that is shown. */
  answer: (app: App) => ComponentChildren;
  /** Analyzes a range by itself. A report cannot. */
  onRange?: (app: App, range: Span) => void;
}

const CLOSED = {
  incident: undefined,
  culprit: undefined,
  evidence: undefined,
  share: undefined,
  q: undefined,
  match: undefined,
};
/** What was chosen of one app or range, and means nothing for another. */
export const UNCHOSEN = { ...CLOSED, zoom: undefined, cause: undefined, table: undefined };

/** The phone, its Android and the analyzed time, on one line. */
export function factsOf({ source, window }: Report): string {
  const whole = window.start <= 0 && window.end >= source.length;
  const time = (micros: number): string => seconds(micros, 1);
  const facts = [
    productOf(source.device ?? ""),
    source.android_sdk !== null && text.source.api(source.android_sdk),
    source.length === 0
      ? ""
      : whole
        ? time(source.length)
        : text.source.window(time(window.start), time(window.end), time(source.length)),
  ];
  return facts.filter(Boolean).join(" · ");
}

/** The app that the address names: by its place, or by its pid, which holds when a range orders them anew. */
export function useApp({ apps }: Report): App | undefined {
  const { app, pid } = useAddress().params;
  return apps.find((each) => String(each.pid) === pid) ?? apps[Number(app)] ?? apps[0];
}

function AppReport({ report, app, evidence, answer, onRange }: Props & { app: App }) {
  const { params } = useAddress();
  const incident = app.incidents[Number(params.incident)];
  const routed = app.culprits[Number(params.culprit)];
  const culprit = incident && routed?.incidents.includes(incident) ? routed : undefined;
  const ranked = useMemo(() => worstFirst(app.incidents), [app]);
  const openCulprit = (chosen: Culprit): void =>
    setParams({ incident: chosen.incidents[0]?.index, culprit: app.culprits.indexOf(chosen) });
  return (
    <>
      {answer(app)}
      <Verdict
        app={app}
        partial={!report.health.complete}
        onOpen={openCulprit}
        above={
          <AppPicker
            apps={report.apps}
            app={app}
            onChange={(other) => setParams({ ...UNCHOSEN, app: report.apps.indexOf(other), pid: undefined })}
          />
        }
        below={<HealthNotes health={report.health} notes={app.result.notes} open={app.frames.length === 0} />}
      />
      <StartupPhases key={app.result.startups} startups={app.result.startups} />
      <StandingOut findings={report.findings} pid={app.pid} />
      <AppAnalysis
        key={app}
        app={app}
        window={report.window}
        blindSpots={report.blindSpots}
        onOpenIncident={({ index }) => setParams({ ...CLOSED, incident: index })}
        onOpenCulprit={openCulprit}
        onRange={onRange && ((range) => onRange(app, range))}
      />
      {incident && (
        <IncidentDialog
          incident={incident}
          app={app}
          culprit={culprit}
          series={culprit?.incidents ?? ranked}
          evidence={evidence}
          simulated={report.source.simulated}
          onMove={({ index }) => setParams({ incident: index, share: undefined }, "replace")}
          onClose={() => setParams(CLOSED)}
        />
      )}
    </>
  );
}

/** All that is known of a trace. The address says which app, incident and culprit are open. */
export function TraceAnalysis(props: Props) {
  const { report } = props;
  const app = useApp(report);
  return (
    <>
      <Warnings health={report.health} simulated={report.source.simulated} />
      {app ? (
        <AppReport {...props} app={app} />
      ) : (
        <div class="verdict">
          <div>
            <h1>{text.app.none}</h1>
            <p class="lead">{text.app.noneBody}</p>
            <HealthNotes health={report.health} notes={[]} open />
          </div>
        </div>
      )}
      <Counters app={app?.result} gpu={report.gpuCounters} />
      <Findings key={app} findings={report.findings} pid={app?.pid} />
    </>
  );
}
