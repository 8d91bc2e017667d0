import type { Aging as Aged, Metric } from "@api";
import { Stat } from "../components/headline_numbers";
import { Section } from "../components/section";
import { type Column, Table } from "../components/table";
import { measured } from "../data/measured";
import { catalog } from "../text/catalog";
import { clock, number } from "../text/format";
import { text } from "../text/messages";
import { titleOf } from "./metric";
import { Figure, rangeName } from "./statistics";
import { valueText } from "./units";
import { rangeOf } from "./summary";

const words = text.aging;
const UNITS: Record<string, string> = { frame_time_p95_ms: "\u00a0ms", jank_per_10min: "/10\u00a0min" };

function Throttling({ aging }: { aging: Aged }) {
  const began = measured(aging, "throttling_began_s");
  if (typeof began !== "number" && began.missing !== "not-throttled")
    return <Stat label={words.throttling} value={began} />;
  return (
    <div class="stat">
      <dt>{words.throttling}</dt>
      <dd class="value">{typeof began === "number" ? clock(began) : words.never}</dd>
      <dd class="note">{aging.throttling_evidence}</dd>
    </div>
  );
}

function Changes({ aging, metrics }: { aging: Aged; metrics: Metric[] }) {
  const [first, last] = [rangeOf(aging.first), rangeOf(aging.last)];
  if (!first || !last) return null;
  const rows = aging.changes.map((change) => {
    const metric = metrics.find(({ id }) => id === change.name);
    const show = (value: number): string =>
      metric ? valueText(metric, value) : number(value, 1) + (UNITS[change.name] ?? "");
    return { ...change, show, title: metric ? titleOf(metric) : catalog.number(change.name) };
  });
  const columns: Column<(typeof rows)[number]>[] = [
    { title: text.statistics.metric, cell: (row) => row.title },
    {
      title: `${words.first} (${rangeName(first)})`,
      numeric: true,
      cell: (row) => <Figure value={measured(row, "first")} show={row.show} />,
    },
    {
      title: `${words.last} (${rangeName(last)})`,
      numeric: true,
      cell: (row) => <Figure value={measured(row, "last")} show={row.show} />,
    },
    {
      title: words.change,
      numeric: true,
      cell: ({ first, last, show }) =>
        typeof first === "number" &&
        typeof last === "number" &&
        `${last < first ? "−" : "+"}${show(Math.abs(last - first))}`,
    },
  ];
  return <Table label={words.title} rows={rows} columns={columns} />;
}

export function Aging({ aging, metrics }: { aging: Aged; metrics: Metric[] }) {
  const value = (name: string) => measured(aging, name);
  return (
    <Section title={words.title} caption={rangeOf(aging.first) ? words.caption : words.tooShort}>
      <dl class="stats aging">
        <Throttling aging={aging} />
        <Stat label={words.drain} value={value("battery_drain_percent_per_hour")} decimals={1} unit="%/h" />
        <Stat label={words.energy} value={value("energy_mwh")} decimals={1} unit="mWh" />
        <Stat
          label={words.growth}
          value={value("memory_growth_mib_per_minute")}
          decimals={1}
          unit="MiB/min"
        />
      </dl>
      <Changes aging={aging} metrics={metrics} />
    </Section>
  );
}
