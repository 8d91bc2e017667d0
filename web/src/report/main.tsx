import type { Report } from "@api";
import { render } from "preact";
import { decodeReport } from "../data/decode";
import { setCatalog } from "../text/catalog";
import { language } from "../text/language";
import { text } from "../text/messages";
import { ComparisonPage, RecordingPage, TracePage } from "./page";
import { ignoreSecondClicks } from "../browser/clicks";
import { printInLight } from "../browser/print";

/** Puts each text, in the page's language, in the place of its number. */
function fillIn(value: unknown, words: Report["words"]): unknown {
  if (typeof value !== "object" || value === null) return value;
  const fields = value as Record<string, unknown>;
  if (typeof fields.$ === "number") return words[fields.$]?.[language === "zh" ? 1 : 0];
  // Long lists of numbers hold no text.
  if (Array.isArray(value) && typeof value[0] === "number") return value;
  for (const name of Object.keys(fields)) fields[name] = fillIn(fields[name], words);
  return value;
}

function pageOf(data: Report) {
  const { catalog, page, version } = fillIn(data, data.words) as Report;
  setCatalog(catalog);
  if ("comparison" in page) return <ComparisonPage report={page} version={version} />;
  document.title = text.pageTitle(("result" in page ? page.result : page).source.file);
  return "result" in page ? (
    <RecordingPage report={page} version={version} />
  ) : (
    <TracePage report={decodeReport(page)} version={version} />
  );
}

ignoreSecondClicks();
printInLight();
const root = document.getElementById("root") ?? document.body;
try {
  render(pageOf(JSON.parse(document.getElementById("data")?.textContent ?? "") as Report), root);
} catch (error) {
  root.textContent = text.unreadable;
  throw error;
}
