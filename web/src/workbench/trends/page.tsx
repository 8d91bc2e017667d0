import type { Build, History, Step, TrendSubject, Trend } from "@api";
import { useEffect } from "preact/hooks";
import { link, setParams, useAddress } from "../../browser/address";
import { useLoad } from "../../browser/load";
import { useStore } from "../../browser/store";
import { titleOf, TONES, withUnit } from "../../comparison/measure";
import { Select } from "../../components/fields";
import { Banner } from "../../components/health";

import { Section } from "../../components/section";
import { type Column, Table } from "../../components/table";
import { date } from "../../text/format";
import { text } from "../../text/messages";
import { productOf } from "../../text/names";
import { apiUrl, get } from "../api";
import { libraryVersion } from "../events";
import { PageHeader } from "../../components/page_header";
import { Empty, Loaded } from "../states";
import { BudgetButton } from "./budget_dialog";
import { TrendChart, valueOf } from "./trend_chart";
import { catalog } from "../../text/catalog";
import { SpoiltRuns, SpoiltTags } from "./spoilt";

const words = text.trends;

/** Of the very runs that a step's verdict is of. */
function comparisonOf(
  { builds, scene }: History,
  sides: Pick<Step, "first" | "from" | "to" | "last">,
): string {
  const items = (first: number, last: number): string =>
    builds
      .slice(first, last + 1)
      .flatMap((build) => build.items)
      .join(",");
  return link(["compare"], {
    before: items(sides.first, sides.from),
    after: items(sides.to, sides.last),
    scene,
  });
}

function TrendCard({ history, trend }: { history: History; trend: Trend }) {
  const latest = trend.points.at(-1);
  const bounds = (["max", "min"] as const).flatMap((kind) => {
    const bound = latest?.[kind] ?? null;
    return bound === null ? [] : [words.bounds[kind](withUnit(trend, bound))];
  });
  const tools = latest && (
    <>
      {latest.breaks_budget && <span class="tag bad">{words.overBudget}</span>}
      <small>{text.library.build(history.builds.at(-1)?.name ?? "")}</small>
      <strong class={typeof latest.value === "number" ? "latest" : "muted"}>{valueOf(trend, latest)}</strong>
    </>
  );
  return (
    <Section title={titleOf(trend)} caption={bounds.join(" · ")} tools={tools}>
      <div class="padded">
        <TrendChart trend={trend} builds={history.builds} label={words.chart(titleOf(trend))} />
        {trend.steps.map((step) => (
          <p key={step.to} class="row step-note">
            <span class={`tag ${TONES[step.verdict]}`}>
              {step.verdict === "inconclusive"
                ? text.compare.instead["no-direction"]
                : text.compare.verdicts[step.verdict]}
            </span>
            {words.step(
              history.builds[step.to]?.name ?? "",
              withUnit(trend, step.before),
              withUnit(trend, step.after),
            )}
            <a href={comparisonOf(history, step)}>{text.compare.title}</a>
          </p>
        ))}
      </div>
    </Section>
  );
}

/** The charts' numbers, the latest first. */
function BuildTable({ history }: { history: History }) {
  type Row = { build: Build; index: number };
  const columns: Column<Row>[] = [
    {
      title: words.build,
      cell: ({ build }) => (
        <>
          <span class="measure-title">{build.name}</span>
          <SpoiltTags build={build} />
          <small class="more-runs">
            {date(build.date_ms)}{" "}
            {build.files > build.items.length && `· ${words.latestOf(build.items.length, build.files)}`}
          </small>
        </>
      ),
    },
    ...history.trends.map((trend) => ({
      title: titleOf(trend),
      numeric: true,
      cell: ({ index }: Row) => {
        const point = trend.points[index];
        if (!point?.breaks_budget) return point && valueOf(trend, point);
        return (
          <span class="tag bad">
            {valueOf(trend, point)}
            <span class="unseen"> {words.overBudget}</span>
          </span>
        );
      },
    })),
    {
      title: <span class="unseen">{text.library.actions}</span>,
      numeric: true,
      cell: ({ index }) =>
        index > 0 && (
          <a href={comparisonOf(history, { first: index - 1, from: index - 1, to: index, last: index })}>
            {text.compare.title}
          </a>
        ),
    },
  ];
  const rows = history.builds.map((build, index) => ({ build, index })).reverse();
  return (
    <Section title={words.builds} caption={words.buildsCaption}>
      <div class="build-table">
        <Table label={words.builds} columns={columns} rows={rows} />
      </div>
    </Section>
  );
}

function Choices({ history, metrics }: { history: History; metrics: string }) {
  const keyOf = (subject: TrendSubject): string => JSON.stringify(subject);
  const nameOf = ({ app, device, format }: TrendSubject): string =>
    [app, productOf(device) ?? device, catalog.format(format)].filter(Boolean).join(" · ");
  function chooseSubject(key: string): void {
    const { app, device, format } = JSON.parse(key) as TrendSubject;
    setParams({ app, device, kind: format, scene: undefined, metrics: undefined });
  }
  const undrawn = history.metrics.filter(({ id }) => !history.trends.some((trend) => trend.id === id));
  return (
    <div class="trend-choices">
      <Select
        label={words.subject}
        value={keyOf(history.subject)}
        options={history.subjects.map((subject) => [keyOf(subject), nameOf(subject)])}
        onChange={chooseSubject}
      />
      <Select
        label={words.scene}
        value={history.scene}
        options={history.scenes.map((scene) => [scene, scene || text.compare.whole])}
        onChange={(scene) => setParams({ scene })}
      />
      <Select
        label={words.addChart}
        value=""
        options={[
          ["", words.chooseMetric],
          ...undrawn.map((each): [string, string] => [each.id, titleOf(each)]),
        ]}
        onChange={(id) => setParams({ metrics: [id, metrics].filter(Boolean).join(",") })}
      />
    </div>
  );
}

function Charts({ history, metrics }: { history: History; metrics: string }) {
  if (history.builds.length === 0) {
    return (
      <div class="card">
        <Empty icon="trend" title={words.empty} body={words.emptyBody}>
          <a class="button primary" href={link(["record"])}>
            {text.library.recordOne}
          </a>
        </Empty>
      </div>
    );
  }
  return (
    <>
      {history.simulated && <Banner title={text.health.simulated} lines={[text.compare.simulatedBody]} />}
      {history.warnings.length > 0 && <Banner title={words.leftOut} lines={history.warnings} />}
      {history.idle_limits.length > 0 && <Banner title={words.idleLimits} lines={history.idle_limits} />}
      <Choices history={history} metrics={metrics} />
      <SpoiltRuns builds={history.builds} />
      <div class="trend-cards">
        {history.trends.map((trend) => (
          <TrendCard key={trend.id} history={history} trend={trend} />
        ))}
      </div>
      <BuildTable history={history} />
    </>
  );
}

export function TrendsPage() {
  const { app, device, kind, scene, metrics = "" } = useAddress().params;
  const url = apiUrl(["trends"], { app, device, kind, scene, metrics });
  const load = useLoad((signal) => get<History>(url, signal), [url, useStore(libraryVersion)]);

  const subject = load.value?.builds.length ? load.value.subject : undefined;
  // Else the page would follow whichever app the next file is of.
  useEffect(() => {
    if (subject && app === undefined && kind === undefined)
      setParams({ app: subject.app, device: subject.device, kind: subject.format }, "replace");
  }, [subject, app, kind]);
  return (
    <>
      <PageHeader title={words.title} caption={words.caption}>
        {subject && <BudgetButton app={subject.app} />}
      </PageHeader>
      <Loaded load={load} label={words.reading}>
        {(history) => <Charts history={history} metrics={metrics} />}
      </Loaded>
    </>
  );
}
