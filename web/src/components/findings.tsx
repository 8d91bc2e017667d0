import { FlameGraph } from "../charts/flame_graph";
import type { Finding } from "../data/model";
import { seconds } from "../text/format";
import { text } from "../text/messages";
import { Icon } from "./icon";
import { LongList } from "./long_list";
import { Section } from "./section";
import { Prose } from "./prose";

/** What explains it and what to do; a remedy that stands beside it already is left out. */
function Advice({ finding, withRemedy }: { finding: Finding; withRemedy: boolean }) {
  const words = text.findings;
  const parts: [string, string[]][] = [
    [words.remedy, withRemedy ? [finding.remedy] : []],
    [words.candidates, finding.candidates],
    [words.nextCheck, [finding.next_check]],
    [words.cannotConclude, [finding.cannot_conclude]],
  ];
  return (
    <>
      <dl>
        {parts
          .filter(([, lines]) => lines.some(Boolean))
          .map(([label, lines]) => (
            <div key={label}>
              <dt class="eyebrow">{label}</dt>
              {lines.map((line) => (
                <dd key={line}>
                  <Prose words={line} />
                </dd>
              ))}
            </div>
          ))}
      </dl>
      {finding.stacks.length > 0 && <FlameGraph stacks={finding.stacks} />}
    </>
  );
}

function FindingView({ finding, other }: { finding: Finding; other: boolean }) {
  const words = text.findings;
  const scope = [finding.pid === null ? words.device : text.app.name(finding.process ?? "", finding.pid)];
  if (finding.evidence) scope.push(words.worstAt(seconds(finding.evidence.start)));
  return (
    <article class="finding">
      <p class="muted">
        <span class="tag">
          {other && finding.owner === "app" ? words.otherOwner : words.owner[finding.owner]}
        </span>{" "}
        {scope.join(" · ")}
      </p>
      <h3>{finding.observation}</h3>
      <Advice finding={finding} withRemedy />
    </article>
  );
}

const leads = (finding: Finding, pid: number | undefined): boolean =>
  finding.stands_out && finding.pid === pid;

/** The findings that say where the time or memory of the process `pid` went. */
export function StandingOut({ findings, pid }: { findings: Finding[]; pid: number }) {
  const words = text.standsOut;
  const shown = findings.filter((each) => leads(each, pid));
  if (shown.length === 0) return null;
  return (
    <Section title={words.title} caption={words.caption}>
      <ol class="rows standing-out">
        {shown.map((finding) => (
          <li key={finding}>
            <h3>{finding.observation}</h3>
            <p>
              {finding.remedy}{" "}
              {finding.evidence && (
                <span class="muted">({text.findings.worstAt(seconds(finding.evidence.start))})</span>
              )}
            </p>
            <details open={finding.stacks.length > 0}>
              <summary>{words.more}</summary>
              <div class="finding">
                <Advice finding={finding} withRemedy={false} />
              </div>
            </details>
          </li>
        ))}
      </ol>
    </Section>
  );
}

function FindingList({ findings, others = false }: { findings: Finding[]; others?: boolean }) {
  return (
    <LongList items={findings} first={8}>
      {(finding) => <FindingView finding={finding} other={others} />}
    </LongList>
  );
}

/** The rest about the process `pid`, then the device's. Another process's are folded away, unless no app is shown. */
export function Findings({ findings: all, pid }: { findings: Finding[]; pid: number | undefined }) {
  const words = text.findings;
  const findings = all.filter((each) => !leads(each, pid));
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
