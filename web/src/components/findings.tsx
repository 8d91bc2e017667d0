import { FlameGraph } from "../charts/flame_graph";
import type { Finding } from "../data/model";
import { seconds } from "../text/format";
import { text } from "../text/messages";
import { findingOnPage } from "../text/table/findings";
import { LongList } from "./long_list";
import { Section } from "./section";

function FindingView({ found }: { found: Finding }) {
  const finding = findingOnPage(found);
  const words = text.findings;
  const scope = [finding.pid === null ? words.device : text.app.name(finding.process, finding.pid)];
  if (finding.evidence) scope.push(words.worstAt(seconds(finding.evidence.start)));
  const parts: [string, string[]][] = [
    [words.remedy, [finding.remedy]],
    [words.candidates, finding.candidates],
    [words.nextCheck, [finding.nextCheck]],
    [words.cannotConclude, [finding.cannotConclude]],
  ];
  return (
    <article class="finding">
      <p class="muted">
        <span class="tag">{words.owner[finding.owner]}</span> {scope.join(" · ")}
      </p>
      <h3>{finding.title ?? finding.observation}</h3>
      {finding.title && <p lang="en">{finding.observation}</p>}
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
      {finding.stacks.length > 0 && <FlameGraph stacks={finding.stacks} unit={finding.stackUnit} />}
    </article>
  );
}

/** Those about the process `pid` or the whole device come first. */
export function Findings({ findings, pid }: { findings: Finding[]; pid: number | undefined }) {
  if (findings.length === 0) return null;
  const remoteness = (finding: Finding): number => (finding.pid === pid ? 0 : finding.pid === null ? 1 : 2);
  const sorted = [...findings].sort((a, b) => remoteness(a) - remoteness(b));
  return (
    <Section title={text.findings.title} caption={text.findings.caption}>
      <LongList items={sorted} first={8}>
        {(finding) => <FindingView found={finding} />}
      </LongList>
    </Section>
  );
}
