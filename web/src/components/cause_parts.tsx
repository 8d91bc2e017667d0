import type { Blame, Culprit, Family } from "../data/model";
import { sameCulprit } from "../data/ranking";
import { text } from "../text/messages";

export function CauseLabel({ blame }: { blame: Blame }) {
  return (
    <span class="cause-label">
      <i class={`swatch ${blame.cause.family}`} />
      {blame.title}
    </span>
  );
}

/** What qualifies a culprit, such as that its time may include waits. */
export function CulpritDetail({ culprit }: { culprit: Culprit }) {
  const details = culprit.incidents.map(
    ({ breakdown }) => breakdown.find((share) => sameCulprit(share, culprit))?.detail,
  );
  const [worst] = details;
  if (!worst) return null;
  return (
    <span class="detail">
      {details.every((each) => each === worst) ? worst : text.culprits.atWorst(worst)}
    </span>
  );
}

interface BarProps {
  parts: { cause: { family: Family }; lost: number }[];
  /** The lost time that fills the bar. */
  full: number;
}

export function LostBar({ parts, full }: BarProps) {
  return (
    <span class="lost-bar">
      {parts.map(({ cause, lost }, index) => (
        <i key={index} class={cause.family} style={{ width: `${(lost / Math.max(full, 1)) * 100}%` }} />
      ))}
    </span>
  );
}
