import { render } from "preact";
import { decodeReport } from "../data/decode";
import type { WireData } from "../data/wire";
import { text } from "../text/messages";
import { TracePage } from "./page";

const root = document.getElementById("root") ?? document.body;
try {
  const report = decodeReport(JSON.parse(document.getElementById("data")?.textContent ?? "") as WireData);
  document.title = text.pageTitle(report.source.file);
  render(<TracePage report={report} />, root);
} catch (error) {
  root.textContent = text.unreadable;
  throw error;
}
