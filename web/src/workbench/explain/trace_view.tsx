import type { Item, TraceResult } from "@api";
import { useLayoutEffect, useMemo } from "preact/hooks";
import { setParams, useAddress } from "../../browser/address";
import { useLoad } from "../../browser/load";
import { useAddressedZoom } from "../../charts/addressed_zoom";
import { useZoom } from "../../charts/zoom";
import { Icon } from "../../components/icon";
import type { EvidenceProps } from "../../components/incident_dialog";
import { NoThreads } from "../../components/no_threads";
import { Segmented } from "../../components/segmented";
import { TraceAnalysis, UNCHOSEN, useApp } from "../../components/trace_analysis";
import { decodeReport } from "../../data/decode";
import { best, distance, length } from "../../data/lists";
import type { App, Report, Span } from "../../data/model";
import { seconds } from "../../text/format";
import { text } from "../../text/messages";
import { SHORTEST_VIEW } from "../../timeline/timeline_view";
import { get } from "../api";
import { itemUrl } from "../library/items";
import { Fault, Loaded } from "../states";
import { TraceTimeline } from "./trace_timeline";
import { Answer } from "../../components/answer";
import { useVerdict, VerdictTools } from "./verdict";

const words = text.explain;
const LEAST_MARGIN = 8000;

interface TraceProps {
  id: string;
  report: Report;
}

const useBounds = (report: Report): Span =>
  useMemo(() => ({ start: 0, end: report.source.length }), [report]);

function IncidentTimeline({ id, report, app, incident, share }: TraceProps & EvidenceProps) {
  const bounds = useBounds(report);
  const margin = Math.max(LEAST_MARGIN, length(incident) / 6);
  const around = {
    start: Math.max(0, incident.start - margin),
    end: Math.min(bounds.end, incident.end + margin),
  };
  const zoom = useZoom(bounds, SHORTEST_VIEW, around);
  return (
    <TraceTimeline {...{ id, app, zoom, bounds, share }} subject={incident} threads={incident.threads} />
  );
}

function WholeTimeline({ id, report }: TraceProps) {
  const bounds = useBounds(report);
  const zoom = useAddressedZoom(bounds, SHORTEST_VIEW);
  const { thread } = useAddress().params;
  return (
    <div class="card whole-timeline">
      <h2 class="unseen">{words.tabs.timeline}</h2>
      <TraceTimeline
        {...{ id, zoom, bounds }}
        app={useApp(report)}
        subject={bounds}
        threads={thread === undefined ? undefined : [Number(thread)]}
      />
    </div>
  );
}

/** A link from a recording names an incident by its start on the trace's own clock. */
function useIncidentAtTime(report: Report): void {
  const { ns } = useAddress().params;
  useLayoutEffect(() => {
    if (ns === undefined) return;
    const time = (Number(ns) - Number(report.source.startNs)) / 1000;
    const all = report.apps.flatMap(({ incidents }, app) => incidents.map((incident) => ({ app, incident })));
    const nearest = best(all, ({ incident }) => -distance(incident, time) - Math.abs(incident.start - time));
    setParams({ ns: undefined, app: nearest?.app, incident: nearest?.incident.index }, "replace");
  }, [ns, report]);
}

function TraceAnswer({ item, report, app }: { item: Item; report: Report; app: App }) {
  const { from, to } = useAddress().params;
  const { value, error } = useVerdict(item.id, {
    from,
    to,
    app: app === report.apps[0] ? undefined : app.pid || app.name,
  });
  if (!value?.verdict) return <Fault error={error} />;
  return <Answer verdict={value.verdict} tools={<VerdictTools item={item} app={app.name} />} />;
}

function Trace({ id, item, report, file }: TraceProps & { item: Item | undefined; file: string | null }) {
  const { tab, from } = useAddress().params;
  useIncidentAtTime(report);
  const shownApp = useApp(report);
  const analyze = (app: App | undefined, range: Span | null): void =>
    setParams({
      ...UNCHOSEN,
      pid: app?.pid,
      from: range ? Math.floor(range.start) : undefined,
      to: range ? Math.ceil(range.end) : undefined,
      app: undefined,
    });
  const onTimeline = file !== null && tab === "timeline";
  return (
    <>
      <div class="row trace-bar">
        {file && (
          <Segmented
            label={words.view}
            options={words.tabs}
            value={onTimeline ? "timeline" : "summary"}
            onChange={(next) =>
              setParams({
                tab: next === "timeline" ? next : undefined,
                view: undefined,
                thread: undefined,
                q: undefined,
                match: undefined,
              })
            }
          />
        )}
        {from !== undefined && (
          <button class="button" onClick={() => analyze(shownApp, null)}>
            {words.onlyRange(seconds(report.window.start, 2), seconds(report.window.end, 2))}
            <Icon name="close" />
          </button>
        )}
        {file && (
          <a class="button" href={file} download title={words.forPerfettoHint}>
            <Icon name="download" />
            {words.forPerfetto}
          </a>
        )}
      </div>
      {onTimeline ? (
        <WholeTimeline {...{ id, report }} />
      ) : (
        <TraceAnalysis
          report={report}
          onRange={file ? analyze : undefined}
          answer={(app) => item && <TraceAnswer key={app} {...{ item, report, app }} />}
          evidence={(props) => (file ? <IncidentTimeline {...{ ...props, id, report }} /> : <NoThreads />)}
        />
      )}
    </>
  );
}

interface ViewProps {
  id: string;
  /** A trace inside a recording has none. */
  item?: Item;
  /** It is analyzed again when this changes. */
  revision: string;
  /** Downloads it for Perfetto, if it has threads. */
  file: string;
}

export function TraceView({ id, item, revision, file }: ViewProps) {
  const { from, to, pid: asked } = useAddress().params;
  // The app that a range was chosen for may do nothing in it, and is then listed only if it is asked for.
  const pid = from === undefined ? undefined : asked;
  const report = useLoad(
    async (signal) =>
      decodeReport(
        await get<TraceResult>(itemUrl(id, "analysis", { from, to, app: pid, timelines: "false" }), signal),
      ),
    [id, revision, from, to, pid],
  );
  return (
    <Loaded load={report} label={words.analyzing}>
      {(value) => <Trace id={id} item={item} report={value} file={value.hasThreads ? file : null} />}
    </Loaded>
  );
}
