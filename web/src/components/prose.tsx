import { text } from "../text/messages";

/** Names the workbench's controls where the program names a command or a flag. */
const withControls = (words: string): string =>
  text.controls.reduce((all, [command, control]) => all.replace(command, control), words);

/** Words of the program, which puts commands between backticks. */
export function Prose({ words }: { words: string }) {
  const parts = withControls(words).split(/`([^`]+)`/);
  return <>{parts.map((part, i) => (i % 2 === 1 ? <code key={i}>{part}</code> : part))}</>;
}
