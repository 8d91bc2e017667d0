import type { LintProblem } from "@api";
import type { RefObject } from "preact";
import { text } from "../../text/messages";

const LINE_PIXELS = 20;

interface Props {
  area: RefObject<HTMLTextAreaElement>;
  value: string;
  problems: LintProblem[];
  onChange: (value: string) => void;
}

/** A text area as tall as its text, so that line numbers and marks scroll with it. */
export function Editor({ area, value, problems, onChange }: Props) {
  const lines = value.split("\n").length;
  return (
    <div class="editor">
      <div>
        {problems.map(({ line, severity }, index) => (
          <i key={index} class={severity} style={{ top: (line - 1) * LINE_PIXELS }} />
        ))}
        <pre aria-hidden="true">{Array.from({ length: lines }, (_, line) => line + 1).join("\n")}</pre>
        <textarea
          ref={area}
          aria-label={text.configs.editor}
          rows={lines + 1}
          wrap="off"
          spellcheck={false}
          autocapitalize="off"
          value={value}
          onInput={(event) => onChange(event.currentTarget.value)}
        />
      </div>
    </div>
  );
}

export function selectLine(area: HTMLTextAreaElement, line: number): void {
  const lines = area.value.split("\n");
  const start = lines.slice(0, line - 1).reduce((total, each) => total + each.length + 1, 0);
  area.focus({ preventScroll: true });
  area.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
  area.closest(".editor")?.scrollTo({ top: (line - 6) * LINE_PIXELS });
}
