import type * as api from "@api";
import { useState } from "preact/hooks";
import { type Measured, measured } from "../data/measured";
import { catalog } from "../text/catalog";
import { duration, number } from "../text/format";
import { text } from "../text/messages";
import { Stat } from "./headline_numbers";
import { Section } from "./section";
import { Segmented } from "./segmented";
import { type Column, Table } from "./table";
import { useParam } from "../browser/address";

const words = text.timeUse;
type TableName = keyof typeof words.tables;
const FIRST_ROWS = 8;
const MORE_ROWS = 25;

function timeColumn<Row>(title: string, msOf: (row: Row) => number | null): Column<Row> {
  const cell = (row: Row) => {
    const ms = msOf(row);
    if (ms === null) return <span class="missing">{text.missing}</span>;
    return ms === 0 ? "0" : duration(ms * 1000);
  };
  return { title, numeric: true, cell };
}

function countColumn<Row>(title: string, countOf: (row: Row) => number): Column<Row> {
  return { title, numeric: true, cell: (row) => number(countOf(row)) };
}

const named = (name: string | null) =>
  name ? <span translate={false}>{name}</span> : <span class="missing">{words.unnamed}</span>;

const threadsCell = (name: string, threads: number) => (
  <>
    {name === "main" ? words.uiThread : named(name)}{" "}
    {threads > 1 && <small>{words.andOthers(threads)}</small>}
  </>
);

const SECTIONS: Column<api.Section>[] = [
  { title: words.section, cell: (row) => named(row.name) },
  { title: words.thread, cell: (row) => threadsCell(row.thread, row.threads) },
  countColumn(words.calls, (row) => row.count),
  timeColumn(words.total, (row) => row.total_ms),
  timeColumn(words.self, (row) => row.self_ms),
  timeColumn(words.median, (row) => row.p50_ms),
  timeColumn("P95", (row) => row.p95_ms),
  timeColumn(words.longest, (row) => row.max_ms),
];
const STATES: Column<api.Section>[] = [
  timeColumn(words.running, (row) => row.running_ms),
  timeColumn(words.runnable, (row) => row.runnable_ms),
  timeColumn(words.asleep, (row) => row.sleeping_ms),
  timeColumn(words.blocked, (row) => row.blocked_ms),
];
const THREADS: Column<api.ThreadUse>[] = [
  { title: words.thread, cell: (row) => threadsCell(row.name, row.threads) },
  timeColumn(words.running, (row) => row.cpu_ms),
  timeColumn(words.runnable, (row) => row.runnable_ms),
  countColumn(words.wakeups, (row) => row.wakeups),
];
const waitColumns = (count: string): Column<api.Waits>[] => [
  countColumn(count, (row) => row.count),
  timeColumn(words.total, (row) => row.total_ms),
  timeColumn(words.onUiThread, (row) => row.main_thread_ms),
  timeColumn(words.longest, (row) => row.max_ms),
];
const BINDER: Column<api.BinderCalls>[] = [
  { title: words.server, cell: (row) => named(row.server) },
  { title: words.method, cell: (row) => named(row.method) },
  ...waitColumns(words.calls),
];
const LOCKS: Column<api.LockWaits>[] = [
  { title: words.heldIn, cell: (row) => named(row.held_in) },
  { title: words.owner, cell: (row) => named(row.owner_thread) },
  ...waitColumns(words.waits),
];

interface RowsProps<Row> {
  name: TableName;
  columns: Column<Row>[];
  rows: Row[];
  /** Missing if the table's source was not recorded. */
  total: Measured;
}

function Rows<Row>({ name, columns, rows, total }: RowsProps<Row>) {
  const [count, setCount] = useState(FIRST_ROWS);
  if (rows.length === 0) {
    const why = typeof total === "number" ? words.none : `${text.missing} · ${catalog.reason(total.missing)}`;
    return <p class="empty">{why}</p>;
  }
  return (
    <>
      <Table label={words.tables[name]} columns={columns} rows={rows.slice(0, count)} />
      {rows.length > count && (
        <div class="more">
          <button class="button" onClick={() => setCount(count + MORE_ROWS)}>
            {text.showMore(Math.min(rows.length - count, MORE_ROWS))}
          </button>
          <span>{text.shown(count, rows.length)}</span>
        </div>
      )}
    </>
  );
}

const isSmall = (ms: Measured): boolean => typeof ms === "number" && ms > 0 && ms < 10;

function Totals({ use }: { use: api.TimeUse }) {
  const times = (count: number | null): string | false => count !== null && words.times(count);
  const inMs = (name: string, note: string | false = false) => (
    <Stat
      label={catalog.number(name)}
      value={measured(use, name)}
      decimals={isSmall(measured(use, name)) ? 1 : 0}
      unit={text.numbers.ms}
      note={note}
    />
  );
  return (
    <dl class="stats">
      {inMs("cpu_ms")}
      <Stat
        label={catalog.number("active_threads")}
        value={measured(use, "active_threads")}
        note={use.short_lived_threads !== null && words.shortLived(use.short_lived_threads)}
      />
      <Stat label={catalog.number("wakeups")} value={measured(use, "wakeups")} />
      {inMs("binder_ms", times(use.binder_calls))}
      {inMs("lock_wait_ms", times(use.lock_waits))}
      {inMs("gc_ms", times(use.gc_runs))}
      {inMs("main_thread_io_ms")}
    </dl>
  );
}

/** An app's sections, threads, binder calls and locks over the whole window. */
export function TimeUse({ app: { sections, time_use: use } }: { app: api.App }) {
  const [own, framework] = [sections.filter((each) => each.own), sections.filter((each) => !each.own)];
  const [asked, setName] = useParam("table");
  const usual = own.length > 0 ? "sections" : framework.length > 0 ? "framework" : "threads";
  const name = Object.hasOwn(words.tables, asked) ? (asked as TableName) : usual;
  if (!use || sections.length + use.threads.length === 0) return null;
  const columns = use.cpu_ms === null ? SECTIONS : [...SECTIONS, ...STATES];
  const total = (id: string): Measured => measured(use, id);
  return (
    <Section
      title={words.title}
      caption={words.caption}
      tools={<Segmented label={words.table} options={words.tables} value={name} onChange={setName} />}
    >
      <div class="time-use">
        <Totals use={use} />
        {name === "sections" && (
          <Rows name={name} columns={columns} rows={own} total={total("main_thread_sections_ms")} />
        )}
        {name === "framework" && (
          <Rows name={name} columns={columns} rows={framework} total={framework.length} />
        )}
        {name === "threads" && (
          <Rows name={name} columns={THREADS} rows={use.threads} total={total("cpu_ms")} />
        )}
        {name === "binder" && (
          <Rows name={name} columns={BINDER} rows={use.binder} total={total("binder_ms")} />
        )}
        {name === "locks" && (
          <Rows name={name} columns={LOCKS} rows={use.locks} total={total("lock_wait_ms")} />
        )}
      </div>
    </Section>
  );
}
