import type { CauseChange, Fate } from "@api";
import { type Column, Table } from "../components/table";
import { duration } from "../text/format";
import { text } from "../text/messages";
import { catalog } from "../text/catalog";
import { digits } from "./measure";
import { type Side, SIDES } from "./sides";

const words = text.compare;
const TONES: Partial<Record<Fate, string>> = { gone: "good", reduced: "good", increased: "bad", new: "bad" };

function Lost({ change, side, full }: { change: CauseChange; side: Side; full: number }) {
  const toll = change[side];
  if (!toll) return <span class="missing">{words.notChecked}</span>;
  return (
    <div class={`toll ${side}`}>
      <span>
        {toll.incidents > 0 && <strong>{duration(toll.lost_ms_per_minute * 1000)} </strong>}
        <small>
          {toll.at_most_per_minute === null
            ? words.rate(digits(toll.incidents_per_minute))
            : words.noneSeen(digits(toll.at_most_per_minute))}
        </small>
      </span>
      <span class="lost-bar">
        {toll.incidents > 0 && <i style={{ width: `${(toll.lost_ms_per_minute / full) * 100}%` }} />}
      </span>
    </div>
  );
}

export function CauseTable({ label, changes }: { label: string; changes: CauseChange[] }) {
  const full = Math.max(
    ...changes.flatMap((change) => SIDES.map((side) => change[side]?.lost_ms_per_minute ?? 0)),
  );
  const columns: Column<CauseChange>[] = [
    {
      title: label,
      cell: ({ cause, culprit }) => (
        <>
          <span class="measure-title">{culprit ?? catalog.cause(cause).title}</span>
          {culprit && <small>{catalog.cause(cause).title}</small>}
        </>
      ),
    },
    ...SIDES.map((side) => ({
      title: words.sides[side],
      cell: (change: CauseChange) => <Lost {...{ change, side, full }} />,
    })),
    {
      title: words.change,
      cell: ({ change, certain }) => (
        <>
          <span class={`tag ${TONES[change] ?? ""}`}>{words.fates[change]}</span>
          {TONES[change] && !certain && <small class="more-runs">{words.mayBeChance}</small>}
        </>
      ),
    },
  ];
  return (
    <div class="cause-changes">
      <Table label={label} columns={columns} rows={changes} />
    </div>
  );
}
