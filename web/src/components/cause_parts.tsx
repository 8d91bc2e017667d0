import type { Blame, Family } from "../data/model";

export function CauseLabel({ blame }: { blame: Blame }) {
  return (
    <span class="cause-label">
      <i class={`swatch ${blame.cause.family}`} />
      {blame.title}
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
