import { useMemo } from "preact/hooks";
import { AppAnalysis } from "../components/app_analysis";
import { AppPicker } from "../components/app_picker";
import { Findings } from "../components/findings";
import { HealthNotes, Warnings } from "../components/health";
import { IncidentDialog } from "../components/incident_dialog";
import { ThemeToggle } from "../components/theme_toggle";
import { Verdict } from "../components/verdict";
import type { App, Culprit, Incident, Report } from "../data/model";
import { worstFirst } from "../data/ranking";
import { seconds } from "../text/format";
import { text } from "../text/messages";
import { commandFor } from "./command";
import { type Route, useRoute } from "./route";

function TopBar({ report: { source, window } }: { report: Report }) {
  const whole = window.start <= 0 && window.end >= source.length;
  const time = (micros: number): string => seconds(micros, 1);
  // A fingerprint starts with the brand and the product. Some phones give an error message instead.
  const facts = [
    /^([^/]+)\/([^/]+)\//.exec(source.fingerprint)?.slice(1).join(" "),
    source.androidSdk !== null && text.source.api(source.androidSdk),
    whole
      ? time(source.length)
      : text.source.window(time(window.start), time(window.end), time(source.length)),
  ];
  return (
    <header class="top-bar">
      <div>
        <span class="brand">{text.product}</span>
        <span class="file">{source.file}</span>
        <span class="facts" title={source.fingerprint}>
          {facts.filter(Boolean).join(" · ")}
        </span>
        <ThemeToggle />
      </div>
    </header>
  );
}

interface AppProps {
  report: Report;
  app: App;
  route: Route;
  go: ReturnType<typeof useRoute>[1];
}

function AppReport({ report, app, route, go }: AppProps) {
  const here = { app: report.apps.indexOf(app) };
  const incident = app.incidents[route.incident ?? -1];
  const routed = app.culprits[route.culprit ?? -1];
  const culprit = incident && routed?.incidents.includes(incident) ? routed : undefined;
  const ranked = useMemo(() => worstFirst(app.incidents), [app]);
  const openIncident = ({ index }: Incident): void => go({ ...here, incident: index });
  const openCulprit = (chosen: Culprit): void =>
    go({ ...here, incident: chosen.incidents[0]?.index, culprit: app.culprits.indexOf(chosen) });
  return (
    <>
      <Verdict
        app={app}
        partial={!report.health.complete}
        onOpen={openCulprit}
        above={
          <AppPicker
            apps={report.apps}
            app={app}
            onChange={(other) => go({ app: report.apps.indexOf(other) })}
          />
        }
        below={<HealthNotes health={report.health} notes={app.notes} open={app.frames.length === 0} />}
      />
      <AppAnalysis
        key={app}
        app={app}
        window={report.window}
        onOpenIncident={openIncident}
        onOpenCulprit={openCulprit}
      />
      {incident && (
        <IncidentDialog
          incident={incident}
          frames={app.frames}
          culprit={culprit}
          series={culprit?.incidents ?? ranked}
          wayToDetail={<code class="command">{commandFor(report.source.file, app.pid, incident)}</code>}
          onMove={({ index }) => go({ ...route, incident: index }, "replace")}
          onClose={() => go(here)}
        />
      )}
    </>
  );
}

export function Page({ report }: { report: Report }) {
  const [route, go] = useRoute();
  const app = report.apps[route.app ?? 0] ?? report.apps[0];
  return (
    <>
      <TopBar report={report} />
      <main>
        <Warnings health={report.health} simulated={report.source.simulated} />
        {app ? (
          <AppReport {...{ report, app, route, go }} />
        ) : (
          <div class="verdict">
            <div>
              <h1>{text.app.none}</h1>
              <p class="lead">{text.app.noneBody}</p>
              <HealthNotes health={report.health} notes={[]} open />
            </div>
          </div>
        )}
        <Findings key={app} findings={report.findings} pid={app?.pid} />
      </main>
      <footer class="page-footer">
        {text.madeBy(report.version)} {text.clockNote(report.source.startNs)}
      </footer>
    </>
  );
}
