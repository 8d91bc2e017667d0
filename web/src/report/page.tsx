import type { ComparisonReport, TesterReport } from "@api";
import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import { NoThreads } from "../components/no_threads";
import { ComparisonView } from "../comparison/comparison_view";
import { Preferences } from "../components/preferences";
import { factsOf, TraceAnalysis } from "../components/trace_analysis";
import type { Report } from "../data/model";
import { appOf, RecordingView, subjectLine } from "../recording/recording_view";
import { samplesOf } from "../recording/samples";
import type { Source } from "../recording/source";
import { summaryOf } from "../recording/summary";
import { PageHeader } from "../components/page_header";
import { text } from "../text/messages";
import { KeptTimeline } from "./kept_timeline";
import { Answer } from "../components/answer";
import { statisticsOf } from "./range_statistics";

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

export function TracePage({ report, version }: { report: Report; version: string }) {
  const { file, device, startNs } = report.source;
  return (
    <Frame
      file={file}
      facts={<span title={device ?? undefined}>{factsOf(report)}</span>}
      footer={`${text.madeBy(version)} ${text.clockNote(startNs)}`}
    >
      <TraceAnalysis
        report={report}
        answer={(app) => app === report.apps[0] && <Answer verdict={report.verdict} />}
        evidence={(props) => (report.hasThreads ? <KeptTimeline {...props} file={file} /> : <NoThreads />)}
      />
    </Frame>
  );
}

export function RecordingPage({ report, version }: { report: TesterReport; version: string }) {
  const { result, recording, metrics } = report;
  const summary = useMemo(() => summaryOf(result), [result]);
  const part = useMemo(() => ({ start: report.frames.from, end: Math.max(report.frames.to, 1) }), [report]);
  const source = useMemo((): Source => {
    const samples = samplesOf(report.series, report.frames);
    return {
      samples: () => Promise.resolve(samples),
      incidents: ({ start, end }) =>
        Promise.resolve(
          (report.result.apps[0]?.incidents ?? []).filter(
            (each) => each.start_ns < end * 1e9 && each.end_ns > start * 1e9,
          ),
        ),
      screenshot: (id) => report.screenshots[id],
      statistics: (span) => Promise.resolve(statisticsOf(samples, metrics, span)),
    };
  }, [report]);
  return (
    <Frame file={result.source.file} facts={recording.subject.app_id} footer={text.madeBy(version)}>
      <PageHeader title={appOf(recording.subject)} caption={subjectLine(recording)}>
        {Object.entries(recording.tags).map(([name, value]) => (
          <span key={name} class="tag">
            {name}={value}
          </span>
        ))}
      </PageHeader>
      <RecordingView
        {...{ recording, summary, source }}
        registry={metrics}
        verdict={report.verdict ?? null}
        part={part}
      />
    </Frame>
  );
}

export function ComparisonPage({
  report: { comparison },
  version,
}: {
  report: ComparisonReport;
  version: string;
}) {
  return (
    <Frame file={comparison.after.app ?? ""} facts="" footer={text.madeBy(version)}>
      <PageHeader title={text.compare.title} caption={text.compare.caption} />
      <ComparisonView comparison={comparison} />
    </Frame>
  );
}
