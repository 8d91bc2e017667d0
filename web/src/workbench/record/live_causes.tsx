import type { CauseRanking } from "@api";
import { Section } from "../../components/section";
import { duration } from "../../text/format";
import { text } from "../../text/messages";
import { LongList } from "../../components/long_list";

const words = text.record;
const SHOWN = 3;

/** The running ranking of a recording that finds causes. */
export function LiveCauses({ ranking }: { ranking: CauseRanking }) {
  const { incidents, lost_ms: lost, untraced_s: untraced, culprits } = ranking;
  const caption = [
    incidents > 0 ? words.causesSoFar(incidents, duration(lost * 1000)) : untraced === 0 && words.noCausesYet,
    untraced > 0 && words.notTraced(duration(untraced * 1e6)),
  ];
  return (
    <Section title={text.answer.causes} caption={caption.filter(Boolean).join(" ")}>
      <LongList items={culprits} first={SHOWN}>
        {(culprit, index) => (
          <div class="culprit" title={culprit.usual_fix}>
            <span class="rank">{index + 1}</span>
            <span class="about">
              <span class="where">{culprit.culprit}</span>
              <span class="muted">
                <span class="cause-label">{culprit.title}</span>
              </span>
            </span>
            <span class="amount">
              <strong>{duration(culprit.lost_ms * 1000)}</strong>
              <small>{text.app.incidents(culprit.incidents)}</small>
            </span>
          </div>
        )}
      </LongList>
    </Section>
  );
}
