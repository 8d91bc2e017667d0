import type { Attempt, Ledger, LedgerRow } from "@api";
import { useState } from "preact/hooks";
import { Section } from "../../components/section";
import { type Column, Table } from "../../components/table";
import { date } from "../../text/format";
import { text } from "../../text/messages";
import { Prose } from "../../components/prose";
import { titleOfRow } from "./next_step";

const words = text.lab;
const SHOWN_AT_FIRST = 3;

function Result({ attempt: { verdict, changes } }: { attempt: Attempt }) {
  if (verdict && !verdict.failure) return <span class="tag good">{words.passed}</span>;
  return (
    <>
      <span class="tag bad">{verdict?.failure ? words.partial : words.notCounted}</span>
      <small>
        <Prose words={verdict?.failure?.message ?? changes[0] ?? ""} />
      </small>
    </>
  );
}

function subjectOf({ verdict }: Attempt, metrics: LedgerRow[]): string {
  const ids = Object.keys(verdict?.metrics ?? {});
  const only = metrics.find(({ id }) => id === ids[0]);
  return ids.length > 1 ? words.frameMetrics(ids.length) : only ? titleOfRow(only) : "";
}

const columnsOf = (metrics: LedgerRow[]): Column<Attempt>[] => [
  {
    title: words.attempt,
    cell: ({ folder, verdict }) => (
      <>
        {verdict && `${words.kinds[verdict.kind]} · ${date(verdict.started_unix_ms)}`}
        <small title={folder}>
          <code>{folder.split("/").at(-1)}</code>
        </small>
      </>
    ),
  },
  { title: words.metric, cell: (attempt) => subjectOf(attempt, metrics) },
  {
    title: words.phone,
    cell: ({ verdict }) => (
      <>
        {verdict?.phone} {verdict?.simulated && <span class="tag caution">{words.phones.simulated}</span>}
      </>
    ),
  },
  { title: words.result, cell: (attempt) => <Result attempt={attempt} /> },
];

/** Newest first. */
export function Attempts({ ledger: { attempts, metrics } }: { ledger: Ledger }) {
  const [all, setAll] = useState(false);
  const more = attempts.length > SHOWN_AT_FIRST && (
    <button class="button" onClick={() => setAll(!all)}>
      {all ? words.showLatest : words.showAll(attempts.length)}
    </button>
  );
  return (
    <Section title={words.attempts} caption={words.verify} tools={more}>
      <Table
        label={words.attempts}
        columns={columnsOf(metrics)}
        rows={attempts.slice(all ? 0 : -SHOWN_AT_FIRST).reverse()}
        keyOf={(attempt) => attempt.folder}
      />
    </Section>
  );
}
