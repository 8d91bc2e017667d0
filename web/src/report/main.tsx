import { render } from "preact";
import type { ComparisonReport } from "../comparison/wire";
import { decodeReport } from "../data/decode";
import type { WireData } from "../data/wire";
import type { TesterReport } from "../recording/wire";
import { text } from "../text/messages";
import { ComparisonPage, RecordingPage, TracePage } from "./page";

type Data = WireData | TesterReport | ComparisonReport;

function pageOf(data: Data) {
  if ("comparison" in data) return <ComparisonPage report={data} />;
  document.title = text.pageTitle("recording" in data ? data.file : data.report.source.file);
  return "recording" in data ? <RecordingPage report={data} /> : <TracePage report={decodeReport(data)} />;
}

const root = document.getElementById("root") ?? document.body;
try {
  render(pageOf(JSON.parse(document.getElementById("data")?.textContent ?? "") as Data), root);
} catch (error) {
  root.textContent = text.unreadable;
  throw error;
}
