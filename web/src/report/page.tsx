import type { ComponentChildren } from "preact";
import { Preferences } from "../components/preferences";
import { factsOf, TraceAnalysis } from "../components/trace_analysis";
import type { Report } from "../data/model";
import { text } from "../text/messages";
import { commandFor } from "./command";

interface FrameProps {
  file: string;
  facts: ComponentChildren;
  footer: string;
  children: ComponentChildren;
}

function Frame({ file, facts, footer, children }: FrameProps) {
  return (
    <>
      <header class="top-bar">
        <div>
          <span class="brand">{text.product}</span>
          <span class="file">{file}</span>
          <span class="facts">{facts}</span>
          <Preferences />
        </div>
      </header>
      <main>{children}</main>
      <footer class="page-footer">{footer}</footer>
    </>
  );
}

export function TracePage({ report }: { report: Report }) {
  const { file, fingerprint, startNs } = report.source;
  return (
    <Frame
      file={file}
      facts={<span title={fingerprint}>{factsOf(report)}</span>}
      footer={`${text.madeBy(report.version)} ${text.clockNote(startNs)}`}
    >
      <TraceAnalysis
        report={report}
        wayToDetail={(app, incident) => <code class="command">{commandFor(file, app.pid, incident)}</code>}
      />
    </Frame>
  );
}
