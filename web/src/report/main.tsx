import { render } from "preact";
import { decodeReport } from "../data/decode";
import type { WireData } from "../data/wire";
import type { TesterReport } from "../recording/wire";
import { text } from "../text/messages";
import { RecordingPage, TracePage } from "./page";

const root = document.getElementById("root") ?? document.body;
try {
  const data = JSON.parse(document.getElementById("data")?.textContent ?? "") as WireData | TesterReport;
  document.title = text.pageTitle("recording" in data ? data.file : data.report.source.file);
  render(
    "recording" in data ? <RecordingPage report={data} /> : <TracePage report={decodeReport(data)} />,
    root,
  );
} catch (error) {
  root.textContent = text.unreadable;
  throw error;
}
