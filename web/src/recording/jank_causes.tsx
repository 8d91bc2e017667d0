import type { Recording } from "@api";
import { CauseLabel } from "../components/cause_parts";
import { LongList } from "../components/long_list";
import { Section } from "../components/section";
import { measured } from "../data/measured";
import { duration } from "../text/format";
import { text } from "../text/messages";
import type { Summary } from "./summary";

const words = text.answer;

/** The culprits of the janks that were traced, or else how to get them. */
export function JankCauses({
  recording,
  summary: { culprits, incidents, whole },
}: {
  recording: Recording;
  summary: Summary;
}) {
  const counted = measured(whole.frames, "jank");
  const janks = typeof counted === "number" ? counted : 0;
  if (culprits.length === 0) {
    const next = recording.finds_causes ? "" : text.moment.next;
    return janks > 0 ? (
      <Section title={words.causes} caption={next ? `${words.untraced} ${next}` : text.moment.noIncident}>
        {null}
      </Section>
    ) : null;
  }
  return (
    <Section
      title={janks > 0 ? words.causes : words.causesOfLateFrames}
      caption={words.causesCaption(incidents, janks)}
    >
      <LongList items={culprits} first={3}>
        {(culprit, index) => (
          <div class="culprit">
            <span class="rank">{index + 1}</span>
            <span class="about">
              <span class="where">{culprit.where}</span>
              <span class="muted">
                <CauseLabel blame={culprit} /> {culprit.fix}
              </span>
            </span>
            <span class="amount">
              <strong>{duration(culprit.lost)}</strong>
              <small>{text.app.incidents(culprit.incidents)}</small>
            </span>
          </div>
        )}
      </LongList>
    </Section>
  );
}
