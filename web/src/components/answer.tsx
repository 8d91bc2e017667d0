import type { RunLimit, RunVerdict } from "@api";
import type { ComponentChildren } from "preact";
import { titleOf, withUnit } from "../comparison/measure";
import { best } from "../data/lists";
import { number } from "../text/format";
import { text } from "../text/messages";
import { Prose } from "./prose";
import { type Column, Table } from "./table";

const words = text.answer;
const TONES = { pass: "good", fail: "bad", inconclusive: "caution" };
const MOST_LIMITS = 8;

const partOf = ({ scene }: RunLimit): string => (scene === null ? words.whole : words.scene(scene));
const valueOf = ({ measure, value }: RunLimit): string => (value === null ? "–" : withUnit(measure, value));
const boundOf = ({ measure, limit, at_most }: RunLimit): string =>
  (at_most ? words.atMost : words.atLeast)(withUnit(measure, limit));
const excess = ({ value, limit }: RunLimit): number =>
  Math.abs((value ?? limit) - limit) / (Math.abs(limit) || 1);

function sentenceOf({ verdict, target_fps, problems, limits }: RunVerdict): string {
  const target = `${number(target_fps ?? 0, Number.isInteger(target_fps) ? 0 : 2)}\u00a0FPS`;
  if (verdict === "pass") {
    const fps = limits.find((each) => each.of_target && each.scene === null);
    if (!fps) return words.keptBudget;
    return (limits.every((each) => each.of_target) ? words.keptTarget : words.keptBoth)(valueOf(fps), target);
  }
  const problem = problems.find((each) => each.verdict === verdict);
  const worst = best(
    limits.filter((each) => each.verdict === verdict),
    excess,
  );
  if (problem || !worst)
    return `${words.failures[problem?.kind ?? ""] ?? ""} ${problem?.message ?? ""}`.trim();
  if (verdict === "inconclusive") return words.unknown(titleOf(worst.measure), worst.why);
  return worst.of_target
    ? words.missedTarget(partOf(worst), valueOf(worst), target)
    : words.broke(partOf(worst), titleOf(worst.measure), valueOf(worst), boundOf(worst));
}

const COLUMNS: Column<RunLimit>[] = [
  { title: text.statistics.metric, cell: (each) => titleOf(each.measure) },
  { title: text.statistics.scene, cell: (each) => each.scene ?? words.whole },
  { title: words.value, numeric: true, cell: valueOf },
  {
    title: words.limit,
    cell: (each) => (
      <>
        {boundOf(each)} {each.of_target && <small>{words.ofTarget}</small>}
      </>
    ),
  },
  {
    title: words.label,
    cell: ({ verdict, why }) => (
      <>
        <span class={`tag ${TONES[verdict]}`}>{words.verdicts[verdict]}</span>{" "}
        <small>
          <Prose words={why} />
        </small>
      </>
    ),
  },
];

interface Props {
  verdict: RunVerdict | null;
  /** Said where nothing was asked of the run. */
  otherwise?: string;
  note?: string | false;
  tools?: ComponentChildren;
}

/** Pass or fail in one sentence, with the limits that were not kept where the sentence cannot hold them all. */
export function Answer({ verdict, otherwise, note, tools }: Props) {
  if (!verdict && !otherwise) return null;
  const limits = verdict?.limits ?? [];
  const open = limits.filter((each) => each.verdict !== "pass");
  return (
    <section class={`card answer ${verdict ? TONES[verdict.verdict] : ""}`} aria-label={words.label}>
      <header>
        {verdict && <strong>{words.verdicts[verdict.verdict]}</strong>}
        <div>
          <h2>
            <Prose words={verdict ? sentenceOf(verdict) : (otherwise ?? "")} />
          </h2>
          <p>
            {verdict ? words.kept(limits.length - open.length, limits.length) : words.unjudged} {note}
          </p>
        </div>
        {tools}
      </header>
      {open.length > 1 && (
        <Table
          label={words.limits}
          columns={COLUMNS}
          rows={open
            .sort((a, b) => Number(b.verdict === "fail") - Number(a.verdict === "fail"))
            .slice(0, MOST_LIMITS)}
        />
      )}
    </section>
  );
}
