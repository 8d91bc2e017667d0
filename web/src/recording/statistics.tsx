import type { Metric, SeriesSummary } from "@api";
import { useState } from "preact/hooks";
import { SearchBox } from "../components/fields";
import { Stat } from "../components/headline_numbers";
import { Section } from "../components/section";
import { type Column, Table } from "../components/table";
import { type Measured, measured, NOT_RECORDED } from "../data/measured";
import { clock, coveredPercent, number } from "../text/format";
import { text } from "../text/messages";
import { firstCharts } from "./lanes";
import { byGroup, isFps, matches, scopeName, titleOf } from "./metric";
import { amount, unitName, valueText } from "./units";
import type { Statistics, Summary } from "./summary";
import { catalog } from "../text/catalog";
import { useParam } from "../browser/address";

const words = text.statistics;
const FIRST_ROWS = 12;

const coverageText = (fraction: number): string => `${coveredPercent(fraction)}%`;
export const rangeName = ({ from, to }: { from: number; to: number }): string =>
  `${clock(from)}–${clock(to)}`;

/** For a table, where a reason in full would crowd the row. */
export function Figure({ value, show }: { value: Measured; show: (value: number) => string }) {
  if (typeof value === "number") return <>{show(value)}</>;
  const reason = catalog.reason(value.missing);
  return (
    <span class="missing" title={reason} role="img" aria-label={reason}>
      –
    </span>
  );
}

export function FrameNumbers({ statistics }: { statistics: Statistics }) {
  const value = (name: string): Measured => measured(statistics.frames, name);
  const [frames, bigJanks] = [value("frames"), value("big_jank")];
  const coverage = statistics.series.find((series) => isFps(series.metric))?.coverage;
  return (
    <section class="card" aria-label={text.numbers.label}>
      <dl class="stats">
        <Stat
          label={text.numbers.fps}
          value={value("fps")}
          decimals={1}
          unit="FPS"
          note={typeof frames === "number" && words.frames(frames)}
        />
        <Stat label={words.low} value={value("fps_low_1pct")} decimals={1} unit="FPS" note={words.lowNote} />
        <Stat
          label={text.numbers.jank}
          value={value("jank")}
          note={
            typeof bigJanks === "number" && bigJanks > 0
              ? text.numbers.bigJank(bigJanks)
              : text.numbers.jankNote
          }
        />
        <Stat
          label={words.stutter}
          value={value("stutter_percent")}
          decimals={1}
          unit="%"
          note={words.stutterNote}
        />
        <Stat
          label={text.numbers.p99}
          value={value("frame_time_p99_ms")}
          decimals={1}
          unit="ms"
          note={text.numbers.betweenFrames}
        />
        <Stat
          label={words.jitter}
          value={value("pacing_jitter_ms")}
          decimals={1}
          unit="ms"
          note={words.jitterNote}
        />
        <Stat
          label={words.coverage}
          value={coverage === undefined ? NOT_RECORDED : coveredPercent(coverage)}
          unit="%"
          note={words.coverageOf(rangeName(statistics))}
        />
      </dl>
    </section>
  );
}

type Scene = Summary["scenes"][number];

function comparedColumns(metrics: Metric[]): Column<Scene>[] {
  const ofFrames = (title: string, name: string, decimals: number, unit = ""): Column<Scene> => ({
    title,
    numeric: true,
    cell: (row) => (
      <Figure value={measured(row.frames, name)} show={(value) => number(value, decimals) + unit} />
    ),
  });
  const seriesOf = (row: Scene, metric: Metric | undefined) =>
    row.series.find(({ key }) => key === metric?.id);
  const headline = metrics.filter(
    (metric) => metric.headline && metric.group !== "frames" && !metric.instances,
  );
  const fps = metrics.find((metric) => isFps(metric.id));
  return [
    ofFrames("FPS", "fps", 1),
    ofFrames(words.low, "fps_low_1pct", 1),
    ofFrames(text.numbers.jank, "jank", 0),
    ofFrames(words.stutter, "stutter_percent", 1, "%"),
    ofFrames("P99", "frame_time_p99_ms", 1, "\u00a0ms"),
    ...byGroup(headline)
      .flatMap(([, members]) => members)
      .map((metric) => ({
        title: titleOf(metric),
        numeric: true,
        cell: (row: Scene) => (
          <Figure
            value={measured(seriesOf(row, metric), "value")}
            show={(value) => valueText(metric, value)}
          />
        ),
      })),
    {
      title: words.coverage,
      numeric: true,
      cell: (row) => <Figure value={measured(seriesOf(row, fps), "coverage")} show={coverageText} />,
    },
  ];
}

export function Scenes({
  scenes,
  metrics,
  onOpen,
}: {
  scenes: Scene[];
  metrics: Metric[];
  onOpen: (scene: Scene) => void;
}) {
  const name: Column<Scene> = {
    title: words.scene,
    cell: (scene) => (
      <button class="row-name" onClick={() => onOpen(scene)}>
        <strong>{scene.name}</strong> <small>{rangeName(scene)}</small>
      </button>
    ),
  };
  return (
    <Section title={text.charts.scenes} caption={words.scenesCaption}>
      <Table label={text.charts.scenes} rows={scenes} columns={[name, ...comparedColumns(metrics)]} />
    </Section>
  );
}

type Row = SeriesSummary & { about: Metric };

const SERIES_COLUMNS: Column<Row>[] = [
  {
    title: words.metric,
    cell: ({ about, instance }) => [titleOf(about), instance].filter(Boolean).join(" · "),
  },
  { title: words.unit, cell: ({ about }) => <small>{unitName(about)}</small> },
  { title: text.moment.scope, cell: ({ about }) => <small>{scopeName(about)}</small> },
  ...(["mean", "min", "median", "p95", "max"] as const).map((name) => ({
    title: words[name],
    numeric: true,
    cell: (row: Row) => <Figure value={measured(row, name)} show={(value) => amount(row.about, value)} />,
  })),
  { title: words.coverage, numeric: true, cell: (row) => coverageText(row.coverage) },
  {
    title: words.missing,
    cell: ({ gaps }) => (
      <small>
        {Object.entries(gaps)
          .map(([reason, ticks]) => `${catalog.reason(reason)} ${number(ticks)}\u00a0s`)
          .join(" · ")}
      </small>
    ),
  },
];

export function SeriesTable({ statistics, metrics }: { statistics: Statistics; metrics: Metric[] }) {
  const [query, setQuery] = useParam("q");
  const [all, setAll] = useState(false);
  const rows = byGroup(metrics.filter((metric) => matches(metric, query)))
    .flatMap(([, members]) => members)
    .flatMap((about) =>
      statistics.series.filter(({ metric }) => metric === about.id).map((row) => ({ ...row, about })),
    );
  const first = firstCharts(metrics);
  const shown =
    all || query || rows.length <= FIRST_ROWS ? rows : rows.filter((row) => first.includes(row.metric));
  return (
    <Section
      title={words.title}
      caption={words.caption(rangeName(statistics))}
      tools={<SearchBox label={text.picker.search} value={query} onChange={setQuery} />}
    >
      <Table label={words.title} columns={SERIES_COLUMNS} rows={shown} keyOf={(row) => row.key} />
      {shown.length < rows.length && (
        <div class="more">
          <button class="button" onClick={() => setAll(true)}>
            {text.showMore(rows.length - shown.length)}
          </button>
          <span>{text.shown(shown.length, rows.length)}</span>
        </div>
      )}
    </Section>
  );
}
