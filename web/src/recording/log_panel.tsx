import type { LogLine, Recording } from "@api";
import { useMemo, useState } from "preact/hooks";
import { SearchBox } from "../components/fields";
import { LongList } from "../components/long_list";
import { Section } from "../components/section";
import type { Span } from "../data/model";
import { clock } from "../text/format";
import { text } from "../text/messages";

interface Props {
  recording: Recording;
  view: Span;
  onPick: (time: number) => void;
}

const LETTERS = "VDIWEF";
const VERBOSE = 2;
const WARNING = 5;
const STRIP_COLUMNS = 400;

/** Where in the view the lines are. Each column shows whether its worst line is a warning. */
function Strip({ lines, view }: { lines: LogLine[]; view: Span }) {
  const columns = new Map<number, boolean>();
  for (const { t, priority } of lines) {
    const column = Math.floor(((t - view.start) / (view.end - view.start)) * STRIP_COLUMNS);
    columns.set(column, priority >= WARNING || columns.get(column) === true);
  }
  return (
    <div class="log-strip" aria-hidden="true">
      <small>{clock(view.start, 1)}</small>
      <svg viewBox={`0 0 ${STRIP_COLUMNS + 1} 1`} preserveAspectRatio="none">
        {[...columns].map(([x, severe]) => (
          <rect key={x} x={x} width="1" height="1" class={severe ? "severe" : ""} />
        ))}
      </svg>
      <small>{clock(view.end, 1)}</small>
    </div>
  );
}

/** The app's log, for the range in view. A line leads to its moment in the charts. */
export function LogPanel({ recording: { log, log_lines: recorded }, view, onPick }: Props) {
  const [sought, seek] = useState("");
  const lines = useMemo(() => {
    const words = sought.toLowerCase().split(/\s+/);
    return log.filter((line) => {
      if (line.t < view.start || line.t > view.end) return false;
      const whole = `${line.tag}: ${line.text}`.toLowerCase();
      return words.every((word) => whole.includes(word));
    });
  }, [log, view, sought]);
  if (log.length === 0) return null;
  const words = text.log;
  return (
    <Section
      title={words.title}
      caption={[lines.length > 0 ? words.caption : words.none, recorded > log.length && words.cut]
        .filter(Boolean)
        .join(" ")}
      tools={<SearchBox label={words.search} value={sought} onChange={seek} />}
    >
      <Strip {...{ lines, view }} />
      <LongList items={lines} first={8}>
        {(line) => (
          <button class="log-line" onClick={() => onPick(line.t)}>
            <span>{clock(line.t, 3)}</span>
            <strong class={line.priority >= WARNING ? "severe" : ""}>
              {LETTERS[line.priority - VERBOSE]} {line.tag}
            </strong>
            <span>{line.text}</span>
          </button>
        )}
      </LongList>
    </Section>
  );
}
