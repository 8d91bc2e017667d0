import type { Attachment, Item, Recording, Result } from "@api";
import { useMemo } from "preact/hooks";
import { type Address, go, link, useAddress } from "../../browser/address";
import { useLoad } from "../../browser/load";
import { useStore } from "../../browser/store";
import { Icon } from "../../components/icon";
import { RecordingView, subjectLine } from "../../recording/recording_view";
import { bytes, clock, date, duration, seconds } from "../../text/format";
import { text } from "../../text/messages";
import { productOf } from "../../text/names";
import { apiUrl, get } from "../api";
import { budgetVersion, libraryVersion, running } from "../events";
import { ItemTags } from "../library/item_table";
import { ItemTools } from "../library/item_tools";
import { itemLink, itemUrl } from "../library/items";
import { PageHeader } from "../../components/page_header";
import { QueryPanel } from "../query/panel";
import { LivePane } from "../record/live_pane";
import { fetchRegistry } from "../registry";
import { Failure, Fault, Loaded, Waiting } from "../states";
import { serverSource } from "./server_source";
import { TraceView } from "./trace_view";
import { summaryOf } from "../../recording/summary";
import { spanIn } from "../../charts/addressed_zoom";
import type { Shown } from "../library/export_dialog";
import { MarksButton } from "../library/marks_dialog";
import { targetOf } from "../library/tags";
import { useVerdict, VerdictTools } from "./verdict";

/** The range that the address names: a recording's zoom, or what is analyzed of a trace. */
function shownOf({ kind }: Item, { view, from, to, pid }: Address["params"]): Shown | undefined {
  const span = spanIn(kind === "recording" ? view : from && to && `${from}_${to}`);
  if (!span) return undefined;
  const time = (at: number): string => (kind === "recording" ? clock(at, 1) : seconds(at, 2));
  return {
    name: text.explain.onlyRange(time(span.start), time(span.end)),
    params: { from: span.start, to: span.end, app: pid },
  };
}

/** Changes with all that the user can edit and an analysis depends on. */
const revisionOf = (item: Item): string =>
  JSON.stringify([item.state, targetOf(item.tags), item.renamed_marks, budgetVersion.get()]);

function ItemHeader({ item, facts }: { item: Item; facts: string }) {
  const { params } = useAddress();
  const asking = params.tab === "query";
  return (
    <>
      <PageHeader title={item.name} caption={facts}>
        <div class="row">
          <ItemTags item={{ ...item, simulated: false, complete: true }} />
        </div>
        <a class="button" href={itemLink(item.id, asking ? {} : { tab: "query" })}>
          <Icon name={asking ? "left" : "search"} />
          {asking ? text.query.back : text.query.title}
        </a>
        <ItemTools item={item} shown={shownOf(item, params)} onDeleted={() => go(link(["library"]))} />
      </PageHeader>
      {item.notes && <p class="item-notes">{item.notes}</p>}
    </>
  );
}

function FlightTrace({ item, trace }: { item: Item; trace: Attachment }) {
  return (
    <>
      <PageHeader title={text.explain.flightTrace(clock(trace.t))} caption={item.name}>
        <a class="button" href={itemLink(item.id)}>
          <Icon name="left" />
          {text.explain.backToRecording}
        </a>
      </PageHeader>
      <TraceView
        id={trace.trace ?? ""}
        revision={revisionOf(item)}
        file={apiUrl(["library", item.id, "attachments", trace.id])}
      />
    </>
  );
}

function RecordingItem({ item }: { item: Item }) {
  const { id } = item;
  const verdict = useVerdict(id);
  const { params } = useAddress();
  const source = useMemo(() => serverSource(id), [id]);
  const contents = useLoad(
    (signal) => Promise.all([get<Recording>(itemUrl(id, "recording"), signal), fetchRegistry()]),
    [id, revisionOf(item)],
  );
  const summary = useLoad(
    async (signal) => summaryOf(await get<Result>(itemUrl(id, "summary"), signal)),
    [id, revisionOf(item)],
  );
  if (!contents.value) {
    return (
      <>
        <ItemHeader
          item={item}
          facts={[item.app, item.device, date(item.date_ms)].filter(Boolean).join(" · ")}
        />
        {contents.error ? <Failure error={contents.error} onRetry={contents.reload} /> : <Waiting />}
      </>
    );
  }
  const [recording, registry] = contents.value;
  const trace = recording.attachments.find((each) => each.trace && String(each.id) === params.trace);
  if (trace) return <FlightTrace key={trace.id} item={item} trace={trace} />;
  return (
    <>
      <ItemHeader item={item} facts={subjectLine(recording)} />
      <Fault error={summary.error ?? verdict.error} />
      <RecordingView
        {...{ recording, registry, source }}
        summary={summary.value}
        verdict={verdict.value?.verdict}
        verdictTools={<VerdictTools item={item} />}
        chartTools={<MarksButton id={id} marks={recording.marks} />}
      />
    </>
  );
}

function TraceItem({ item }: { item: Item }) {
  const facts = [
    productOf(item.device) ?? item.device,
    date(item.date_ms),
    item.duration > 0 && duration(item.duration * 1e6),
    bytes(item.size),
  ];
  return (
    <>
      <ItemHeader item={item} facts={facts.filter(Boolean).join(" · ")} />
      <TraceView id={item.id} item={item} revision={revisionOf(item)} file={itemUrl(item.id, "file")} />
    </>
  );
}

function FoundItem({ item }: { item: Item }) {
  if (useAddress().params.tab !== "query")
    return item.kind === "trace" ? <TraceItem item={item} /> : <RecordingItem item={item} />;
  return (
    <>
      <ItemHeader item={item} facts={date(item.date_ms)} />
      <QueryPanel item={item} />
    </>
  );
}

export function ItemPage({ id }: { id: string }) {
  const { params } = useAddress();
  const live = useStore(running).find((each) => each.id === id);
  const item = useLoad(
    (signal) => get<Item>(apiUrl(["library", id]), signal),
    [id, useStore(libraryVersion)],
  );
  if (live && !params.trace) {
    return (
      <>
        <PageHeader title={live.name} />
        <LivePane live={live} />
      </>
    );
  }
  return <Loaded load={item}>{(found) => <FoundItem item={found} />}</Loaded>;
}
