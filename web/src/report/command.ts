import type { Span } from "../data/model";

const MARGIN_SECONDS = 1;

/** A word that a POSIX shell takes as it is. */
function quote(word: string): string {
  const path = word.startsWith("-") ? `./${word}` : word;
  return /^[\w./-]+$/.test(path) ? path : `'${path.replaceAll("'", `'\\''`)}'`;
}

/** The command for a report of `span` and the frames around it. */
export function commandFor(file: string, pid: number, span: Span): string {
  const from = Math.max(0, Math.floor(span.start / 1e5) / 10 - MARGIN_SECONDS).toFixed(1);
  const to = (Math.ceil(span.end / 1e5) / 10 + MARGIN_SECONDS).toFixed(1);
  const trace = file === "-" ? file : quote(file);
  return `frameowl analyze ${trace} --app ${pid} --from ${from} --to ${to} --html detail.html`;
}
