import type { Comparison, Distribution, Part } from "@api";
import { setParams, useAddress } from "../browser/address";
import { Banner } from "../components/health";
import { Section } from "../components/section";
import { Segmented } from "../components/segmented";
import { sum } from "../data/lists";
import { text } from "../text/messages";
import { CauseTable } from "./cause_table";
import { DistributionChart } from "./distribution_chart";
import { titleOf, TONES } from "./measure";
import { MetricTable } from "./metric_table";
import { SIDES } from "./sides";
import { Prose } from "../components/prose";

const words = text.compare;

function explanation({ verdict, reason, metrics, more_runs, within_runs_only }: Comparison): string {
  if (reason) return words.overruled[reason];
  if (verdict === "same") return words.nothingChanged;
  if (verdict === "inconclusive")
    return more_runs === null ? words.neverDecided : words.wouldDecide(more_runs, within_runs_only);
  const deciding = metrics.filter((metric) => metric.primary && metric.verdict === verdict);
  return words.decidedBy([...new Set(deciding.map(titleOf))]);
}

function assumptions({ metrics }: Comparison): string[] {
  const assumed = metrics.filter((metric) => metric.primary && metric.assumed_noise !== null);
  return [...new Set(assumed.map((metric) => metric.assumed_noise ?? 0))].map((noise) => {
    const titles = assumed.filter((metric) => metric.assumed_noise === noise).map(titleOf);
    return words.assumedNoise([...new Set(titles)], `${Math.round(noise * 100)}%`);
  });
}

function Headline({ comparison }: { comparison: Comparison }) {
  return (
    <section class={`card outcome ${comparison.verdict}`} aria-label={words.verdict}>
      <div>
        <h2>{words.verdicts[comparison.verdict]}</h2>
        <p class="lead">{explanation(comparison)}</p>
        <p>
          <Prose words={comparison.summary} />
        </p>
        {comparison.within_runs_only && <p class="muted">{words.withinRunsOnly}</p>}
        {assumptions(comparison).map((sentence) => (
          <p key={sentence} class="muted">
            {sentence}
          </p>
        ))}
      </div>
      <dl>
        {SIDES.map((side) => (
          <div key={side} class={side}>
            <dt>
              <i class="swatch" />
              {words.sides[side]} ·{" "}
              {words.runs(Math.max(...comparison.parts.map((part) => part[`${side}_runs`])))}
            </dt>
            <dd title={comparison[side].files.join("\n")}>
              {comparison[side].files.map((file) => file.split("/").at(-1)).join(", ")}
            </dd>
          </div>
        ))}
      </dl>
    </section>
  );
}

function Distributions({ distribution }: { distribution: Distribution }) {
  const legend = SIDES.map((side) => (
    <span key={side} class={`side-key ${side}`}>
      <i class="swatch" />
      {words.sides[side]} <small>{words.frames(sum(distribution[side], (count) => count))}</small>
    </span>
  ));
  return (
    <Section title={words.distributions[distribution.of]} caption={words.distributionCaption} tools={legend}>
      <div class="padded">
        <DistributionChart distribution={distribution} />
      </div>
    </Section>
  );
}

function PartView({ comparison, part }: { comparison: Comparison; part: Part }) {
  const by = useAddress().params.by === "causes" ? "causes" : "culprits";
  const own = <Row extends { scene: string | null }>(rows: Row[]): Row[] =>
    rows.filter((row) => row.scene === part.scene);
  const metrics = own(comparison.metrics);
  const others = metrics.filter((metric) => !metric.primary);
  const choice = (
    <Segmented
      label={words.groupBy}
      options={words.by}
      value={by}
      onChange={(next) => setParams({ by: next })}
    />
  );
  return (
    <>
      <Section title={words.primaries} caption={words.primariesCaption}>
        <MetricTable label={words.primaries} metrics={metrics.filter((metric) => metric.primary)} />
      </Section>
      {part.distribution && <Distributions distribution={part.distribution} />}
      {part.moved && <Banner title={words.moved} lines={[words.movedBody]} />}
      {own(comparison.causes).length > 0 && (
        <Section title={words.lostTime} caption={words.lostTimeCaption} tools={choice}>
          <CauseTable label={words.by[by]} changes={own(comparison[by])} />
        </Section>
      )}
      {others.length > 0 && (
        <Section title={words.others} caption={words.othersCaption}>
          <MetricTable label={words.others} metrics={others} />
        </Section>
      )}
    </>
  );
}

/** The same in the workbench and in the offline report. */
export function ComparisonView({ comparison }: { comparison: Comparison }) {
  const { parts, warnings } = comparison;
  const asked = useAddress().params.part ?? "";
  const shown = parts.find((part) => (part.scene ?? "") === asked) ?? parts[0];
  return (
    <>
      {comparison.simulated && <Banner title={text.health.simulated} lines={[words.simulatedBody]} />}
      {warnings.length > 0 && (
        <Banner title={words.warnings} lines={warnings.map(({ message }) => message)} />
      )}
      <Headline comparison={comparison} />
      {parts.some((part) => part.scene !== null) && (
        <div class="row parts" role="group" aria-label={words.scenes}>
          {parts.map((part) => (
            <button
              key={part.scene}
              class="button"
              aria-pressed={part === shown}
              onClick={() => setParams({ part: part.scene ?? undefined })}
            >
              {part.scene ?? words.whole}
              <span class={`tag ${TONES[part.verdict]}`}>{words.verdicts[part.verdict]}</span>
            </button>
          ))}
        </div>
      )}
      {shown && <PartView comparison={comparison} part={shown} />}
    </>
  );
}
