import type { MetricChange } from "@api";
import { type Column, Table } from "../components/table";
import { Figure } from "../recording/statistics";
import { text } from "../text/messages";
import { amountOf, signed, titleOf, TONES, withUnit } from "./measure";
import { type Side } from "./sides";

const words = text.compare;
const WIDTH = 200;

/** No change is in the middle, and the tolerance is the band around it. */
function IntervalBar({ metric }: { metric: MetricChange }) {
  const { before, after, interval, tolerance } = metric;
  if (before === null || after === null) return null;
  const reach = Math.max(2 * tolerance, ...[after - before, ...(interval ?? [])].map(Math.abs)) || 1;
  const x = (change: number): number => WIDTH / 2 + (change / reach) * (WIDTH / 2 - 6);
  return (
    <svg class={`interval-bar ${metric.verdict}`} width={WIDTH} height={20} aria-hidden="true">
      <rect x={x(-tolerance)} width={x(tolerance) - x(-tolerance)} y={1} height={18} rx={3} />
      <path class="zero" d={`M${x(0)} 0v20`} />
      {interval && <path class="reach" d={`M${x(interval[0])} 10H${x(interval[1])}`} />}
      <circle cx={x(after - before)} cy={10} r={4} />
    </svg>
  );
}

function VerdictTag({ metric: { verdict, reason, more_runs, primary } }: { metric: MetricChange }) {
  const instead = words.instead[reason ?? ""];
  const why = words.undecided[reason ?? ""];
  const tone = primary || verdict !== "inconclusive" ? TONES[verdict] : "";
  return (
    <>
      <span class={`tag ${tone}`}>{instead ?? words.verdicts[verdict]}</span>
      {why && <small class="why-undecided">{why}</small>}
      {more_runs !== null && <small class="more-runs">{words.moreRuns(more_runs)}</small>}
    </>
  );
}

const sideColumn = (side: Side): Column<MetricChange> => ({
  title: words.sides[side],
  numeric: true,
  cell: (metric) => (
    <span title={metric[`${side}_runs`].map((value) => amountOf(metric, value)).join(", ")}>
      <Figure
        value={metric[side] ?? { missing: metric.missing[side] ?? "absent" }}
        show={(value) => withUnit(metric, value)}
      />
    </span>
  ),
});

const COLUMNS: Column<MetricChange>[] = [
  {
    title: words.metric,
    cell: (metric) => (
      <span class="measure-title" title={metric.id}>
        {titleOf(metric)}
      </span>
    ),
  },
  sideColumn("before"),
  sideColumn("after"),
  {
    title: words.interval,
    numeric: true,
    cell: (metric) =>
      metric.interval && words.range(signed(metric, metric.interval[0]), signed(metric, metric.interval[1])),
  },
  { title: words.againstTolerance, cell: (metric) => <IntervalBar metric={metric} /> },
  { title: words.verdict, cell: (metric) => <VerdictTag metric={metric} /> },
];

export function MetricTable({ label, metrics }: { label: string; metrics: MetricChange[] }) {
  return (
    <div class="metric-changes">
      <Table label={label} columns={COLUMNS} rows={metrics} keyOf={(metric) => metric.id} />
    </div>
  );
}
