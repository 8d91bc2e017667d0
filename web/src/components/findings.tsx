import { FlameGraph } from "../charts/flame_graph";
import type { Finding } from "../data/model";
import { seconds } from "../text/format";
import { text } from "../text/messages";
import { Icon } from "./icon";
import { LongList } from "./long_list";
import { Section } from "./section";

function FindingView({ finding, other }: { finding: Finding; other: boolean }) {
  const words = text.findings;
  const scope = [finding.pid === null ? words.device : text.app.name(finding.process ?? "", finding.pid)];
  if (finding.evidence) scope.push(words.worstAt(seconds(finding.evidence.start)));
  const parts: [string, string[]][] = [
    [words.remedy, [finding.remedy]],
    [words.candidates, finding.candidates],
    [words.nextCheck, [finding.next_check]],
    [words.cannotConclude, [finding.cannot_conclude]],
  ];
  return (
    <article class="finding">
      <p class="muted">
        <span class="tag">
          {other && finding.owner === "app" ? words.otherOwner : words.owner[finding.owner]}
        </span>{" "}
        {scope.join(" · ")}
      </p>
      <h3>{finding.observation}</h3>
      <dl>
        {parts
          .filter(([, lines]) => lines.some(Boolean))
          .map(([label, lines]) => (
            <div key={label}>
              <dt class="eyebrow">{label}</dt>
              {lines.map((line) => (
                <dd key={line}>{line}</dd>
              ))}
            </div>
          ))}
      </dl>
      {finding.stacks.length > 0 && <FlameGraph stacks={finding.stacks} />}
    </article>
  );
}

function FindingList({ findings, others = false }: { findings: Finding[]; others?: boolean }) {
  return (
    <LongList items={findings} first={8}>
      {(finding) => <FindingView finding={finding} other={others} />}
    </LongList>
  );
}

/** Those about the process `pid`, then the device's. Another process's are folded away, unless no app is shown. */
export function Findings({ findings, pid }: { findings: Finding[]; pid: number | undefined }) {
  const words = text.findings;
  const own = findings.filter((each) => each.pid !== null && (pid === undefined || each.pid === pid));
  const shown = [...own, ...findings.filter((each) => each.pid === null)];
  const others = findings.filter((each) => !shown.includes(each));
  return (
    <>
      {shown.length > 0 && (
        <Section title={words.title} caption={words.caption}>
          <FindingList findings={shown} />
        </Section>
      )}
      {others.length > 0 && (
        <details class="health-notes other-findings">
          <summary class="health">
            <Icon name="info" />
            {words.aboutOthers(others.length)}
            <Icon name="down" />
          </summary>
          <div class="card">
            <FindingList findings={others} others />
          </div>
        </details>
      )}
    </>
  );
}
