import type { Item, ItemRows } from "@api";
import { Prose } from "../../components/prose";
import { Section } from "../../components/section";
import { type Column, Table } from "../../components/table";
import { text } from "../../text/messages";
import { itemLink } from "../library/items";

const words = text.query;
type Row = ItemRows["rows"][number];

/** In nanoseconds: what a view counts in, and the least that is shown on each side of a row. */
const VIEWS = { trace: { unit: 1e3, margin: 1e6 }, recording: { unit: 1e9, margin: 2e9 } };

function wholeNumber(cell: Row[number] | undefined): bigint | undefined {
  return /^\d+$/.test(String(cell)) ? BigInt(String(cell)) : undefined;
}

/** Undefined for a row without a time in the run. */
function timelineLink(item: Item, answer: ItemRows, row: Row): string | undefined {
  const cell = (name: string): bigint | undefined => wholeNumber(row[answer.columns.indexOf(name)]);
  const time = cell("ts");
  if (time === undefined || !answer.has_timeline) return undefined;
  const start = Number(time - BigInt(answer.start_ns));
  if (start < 0 || start > item.duration * 1e9) return undefined;
  const length = Number(cell("dur") ?? 0);
  const { unit, margin } = VIEWS[item.kind];
  const around = Math.max(margin, length / 2);
  const view = `${Math.max(0, start - around) / unit}_${(start + length + around) / unit}`;
  if (item.kind === "recording") return itemLink(item.id, { view });
  // The idle task is thread 0 in SQL, and no thread on the timeline.
  const utid = Number(cell("utid") ?? 0);
  return itemLink(item.id, { tab: "timeline", view, thread: utid > 0 ? utid - 1 : undefined });
}

export function Rows({ item, answer }: { item: Item; answer: ItemRows }) {
  const { rows, notes } = answer;
  const columns = answer.columns.map((name, place): Column<Row> => ({
    title: name,
    numeric: rows.some((row) => typeof row[place] === "number"),
    cell(row) {
      const href = name === "ts" ? timelineLink(item, answer, row) : undefined;
      const value = row[place] ?? <span class="muted">NULL</span>;
      return href ? (
        <a href={href} title={words.onTimeline}>
          {value}
        </a>
      ) : (
        value
      );
    },
  }));
  return (
    <Section
      title={words.answer}
      caption={answer.cut ? words.firstRows(rows.length) : words.rows(rows.length)}
    >
      {notes.map((note) => (
        <p key={note} class="query-note">
          <Prose words={note} />
        </p>
      ))}
      {columns.length > 0 && <Table label={words.answer} {...{ columns, rows }} />}
    </Section>
  );
}
