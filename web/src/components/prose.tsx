import { COMMAND, CONTROLS } from "../text/table/controls";

/** Words of the program, which puts commands between backticks. */
export function Prose({ words }: { words: string }) {
  const parts = CONTROLS.reduce((all, [command, control]) => all.replace(command, control), words)
    .split(/`([^`]+)`/)
    .flatMap((part, i) => (i % 2 === 1 ? [part] : part.split(COMMAND)));
  return <>{parts.map((part, i) => (i % 2 === 1 ? <code key={i}>{part}</code> : part))}</>;
}
