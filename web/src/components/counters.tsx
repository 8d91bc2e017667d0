import type * as api from "@api";
import { duration, number } from "../text/format";
import { text } from "../text/messages";
import { Section } from "./section";
import { type Column, Table } from "./table";

const words = text.counters;

const nameColumn = <Row extends { name: string }>(title: string): Column<Row> => ({
  title,
  cell: (row) => <span translate={false}>{row.name}</span>,
});

function valueColumn(title: string, valueOf: (row: api.Counter) => number | null): Column<api.Counter> {
  const cell = (row: api.Counter) => {
    const value = valueOf(row);
    if (value === null) return <span class="missing">{text.missing}</span>;
    return number(value, Number.isInteger(value) || Math.abs(value) >= 1000 ? 0 : 2);
  };
  return { title, numeric: true, cell };
}

const timeColumn = (title: string, msOf: (row: api.GpuStage) => number): Column<api.GpuStage> => ({
  title,
  numeric: true,
  cell: (row) => duration(msOf(row) * 1000),
});

const VALUES = [
  nameColumn<api.Counter>(words.counter),
  valueColumn(words.mean, (row) => row.mean),
  valueColumn(words.lowest, (row) => row.min),
  valueColumn(words.highest, (row) => row.max),
];
const BESIDE_FRAMES = [
  valueColumn(words.whenLate, (row) => row.in_late_frames),
  valueColumn(words.onTime, (row) => row.in_other_frames),
];
const STAGES: Column<api.GpuStage>[] = [
  nameColumn(words.stage),
  { title: text.timeUse.calls, numeric: true, cell: (row) => number(row.count) },
  timeColumn(text.timeUse.total, (row) => row.total_ms),
  timeColumn(text.timeUse.longest, (row) => row.max_ms),
  timeColumn(words.whenLate, (row) => row.in_late_frames_ms),
];

function CounterTable({ title, rows = [] }: { title: string; rows: api.Counter[] | undefined }) {
  if (rows.length === 0) return null;
  const hasLate = rows.some((row) => row.in_late_frames !== null);
  return (
    <Section title={title} caption={words.caption}>
      <Table label={title} columns={hasLate ? [...VALUES, ...BESIDE_FRAMES] : VALUES} rows={rows} />
    </Section>
  );
}

/** An app's own counters, the GPU's work for it, and the GPU's counters. */
export function Counters({ app, gpu }: { app: api.App | undefined; gpu: api.Counter[] | undefined }) {
  const stages = app?.gpu_stages ?? [];
  return (
    <>
      <CounterTable title={words.own} rows={app?.counters} />
      {stages.length > 0 && (
        <Section title={words.stages} caption={words.stagesCaption}>
          <Table label={words.stages} columns={STAGES} rows={stages} />
        </Section>
      )}
      <CounterTable title={words.gpu} rows={gpu} />
    </>
  );
}
