/** Names the workbench's controls where the program names a command or a flag. */
const withControls = (words: string): string =>
  words
    .replace("run `frameowl doctor`", "press Check phone")
    .replace("--launch", "“Restart the app”")
    .replace("without --flight", "without “Trace bad janks”");

/** Words of the program, which puts commands between backticks. */
export function Prose({ words }: { words: string }) {
  const parts = withControls(words).split(/`([^`]+)`/);
  return <>{parts.map((part, i) => (i % 2 === 1 ? <code key={i}>{part}</code> : part))}</>;
}
