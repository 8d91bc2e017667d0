import type { Ledger, LedgerRow, Standing } from "@api";
import { link, setParams, useAddress } from "../../browser/address";
import { useLoad } from "../../browser/load";
import { Icon } from "../../components/icon";
import { Section } from "../../components/section";
import { Segmented } from "../../components/segmented";
import { type Column, Table } from "../../components/table";

import { text } from "../../text/messages";
import { apiUrl, get } from "../api";
import { PageHeader } from "../../components/page_header";
import { Loaded } from "../states";
import { Attempts } from "./attempts";
import { NextStep, titleOfRow } from "./next_step";

type Phone = "real" | "simulated";

const words = text.lab;

const TONES = { NOT_STARTED: "", OPEN: "", QUALIFIED: "good", NO_REFERENCE_ACCEPTED_OWNER_POLICY: "caution" };

function Status({ standing }: { standing: Standing }) {
  return (
    <>
      <span class={`tag ${TONES[standing.status]}`}>{words.statuses[standing.status]}</span>
      {standing.candidates.map(({ name, note, lacks }) => (
        <small key={name} title={note}>
          {words.candidate(
            name,
            lacks.map((lack) => words.lacks[lack]),
          )}
        </small>
      ))}
      {standing.plan_changes.length > 0 && <small>{words.otherPlan(standing.plan_changes.join(", "))}</small>}
    </>
  );
}

function columnsOf(ledger: Ledger, phone: Phone): Column<LedgerRow>[] {
  const flag = (title: string, isSet: (standing: Standing) => boolean): Column<LedgerRow> => ({
    title,
    cell: (row) => (isSet(row[phone]) ? <strong>{words.yes}</strong> : <span class="muted">{words.no}</span>),
  });
  return [
    {
      title: words.metric,
      cell: (row) => (
        <>
          <a href={link(["metrics"], { platform: "ios", q: row.id })} title={row.id}>
            {titleOfRow(row)}
          </a>
        </>
      ),
    },
    { title: words.evidence, cell: (row) => words.evidences[row.evidence] },
    { title: words.rounds, numeric: true, cell: (row) => `${row[phone].rounds}/${ledger.rounds_needed}` },
    flag(words.validated, (standing) => standing.reference_accuracy_validated),
    flag(words.unavailable, (standing) => standing.reference_unavailability_confirmed),
    flag(words.fiveRounds, (standing) => standing.five_rounds_passed),
    { title: words.status, cell: (row) => <Status standing={row[phone]} /> },
  ];
}

function Standings({ ledger, phone }: { ledger: Ledger; phone: Phone }) {
  const progress = ({ [phone]: standing }: LedgerRow): number =>
    Number(standing.attempts > 0) + standing.rounds;
  const real = phone === "real";
  return (
    <div class="ledger">
      {!real && (
        <div class="banner">
          <Icon name="warning" />
          <strong>{words.simulatedNote}</strong>
        </div>
      )}
      <NextStep ledger={ledger} phone={phone} />
      {ledger.attempts.length > 0 && <Attempts ledger={ledger} />}
      <Section
        title={(real ? words.accepted : words.acceptedSimulated)(
          real ? ledger.accepted : ledger.accepted_simulated,
          ledger.total,
        )}
        caption={words.rule}
      >
        <Table
          label={words.ledger}
          columns={columnsOf(ledger, phone)}
          rows={[...ledger.metrics].sort((a, b) => progress(b) - progress(a))}
          keyOf={(row) => row.id}
        />
      </Section>
    </div>
  );
}

export function LabPage() {
  const phone = useAddress().params.phone === "simulated" ? "simulated" : "real";
  const load = useLoad((signal) => get<Ledger>(apiUrl(["lab"]), signal), []);
  return (
    <>
      <PageHeader title={words.title} caption={words.caption}>
        <Segmented
          label={words.phone}
          options={words.phones}
          value={phone}
          onChange={(next) => setParams({ phone: next })}
        />
      </PageHeader>
      <Loaded load={load}>{(ledger) => <Standings ledger={ledger} phone={phone} />}</Loaded>
    </>
  );
}
