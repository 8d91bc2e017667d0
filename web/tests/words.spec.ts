// The program names reasons and findings by id, and the page must have words for each.
import { readdirSync, readFileSync } from "node:fs";
import { runInNewContext } from "node:vm";
import { expect, test } from "@playwright/test";
import { buildSync } from "esbuild";

const HAN = /\p{Script=Han}/u;
const read = (path: string): string => readFileSync(`../${path}`, "utf8");
const all = (pattern: RegExp, source: string): string[] =>
  [...source.matchAll(pattern)].map(([, found = ""]) => found);

/** What a module of the table of messages exports to a page in Chinese. English is the rows' other half. */
function inChinese<Exports>(name: string): Exports {
  const entryPoints = [`src/text/table/${name}.ts`];
  const code = buildSync({ entryPoints, bundle: true, write: false, globalName: "table" }).outputFiles[0]
    ?.text;
  const page = { location: { search: "?lang=zh" }, document: { documentElement: {} }, URLSearchParams };
  return runInNewContext(`${code}; table`, page) as Exports;
}

test("every reason for a missing value has words", () => {
  const { common } = inChinese<typeof import("../src/text/table/common")>("common");
  const sources = readdirSync("../src", { recursive: true, encoding: "utf8" })
    .filter((path) => path.endsWith(".cpp"))
    .map((path) => read(`src/${path}`));
  const calls = all(/(?:Measured::missing|unmeasured_frames)\(([^;\n]*)/g, sources.join("\n"));
  const named = ["projector/reasons.h", "android/readings.h"].map((path) => read(`src/live/${path}`));
  const reasons = [
    ...all(/string_view k\w+ = "([a-z-]+)"/g, named.join("\n")),
    ...calls.flatMap((call) => all(/"([a-z-]+)"/g, call.split(/"\)/)[0] + '"')),
  ];
  expect(reasons).toEqual(expect.arrayContaining(["warmup", "no-layer", "no-deadline", "unused"]));
  expect([...new Set(reasons)].filter((reason) => !HAN.test(common.reason(reason)))).toEqual([]);
});

test("every finding of the manual has words", () => {
  const { findingOnPage } = inChinese<typeof import("../src/text/table/findings")>("findings");
  const firstCells = (page: string): string[] => all(/^\| (`[^|]*)/gm, read(`docs/${page}.md`));
  const ids = [
    ...firstCells("findings"),
    ...firstCells("analyze-recordings").filter((id) => /`gpu-/.test(id)),
  ].flatMap((cell) => all(/`([a-z-]+)`/g, cell));
  expect(ids).toEqual(expect.arrayContaining(["slow-queue", "gpu-slow-after-input", "gpu-busy"]));
  expect(ids.filter((id) => !findingOnPage({ id } as Parameters<typeof findingOnPage>[0]).title)).toEqual([]);
});

test("every fault of the manual has words", () => {
  const { problemOnPage } = inChinese<typeof import("../src/text/table/health")>("health");
  const kinds = ["analyze", "analyze-recordings"]
    .flatMap((page) => all(/^\| `kind` .*\n((?:\|.*\n)+)/gm, read(`docs/${page}.md`)))
    .flatMap((table) => all(/^\| (`[^|]*)/gm, table))
    .flatMap((cell) => all(/`([a-z-]+)`/g, cell));
  expect(kinds).toEqual(expect.arrayContaining(["cut-file", "crash", "possible-freeze"]));
  expect(kinds.filter((kind) => !HAN.test(problemOnPage({ kind, message: "", partial: true })))).toEqual([]);
});

test("times and coverage are rounded down, as in the terminal", () => {
  const { clock, coveredPercent } = inChinese<{
    clock: (time: number) => string;
    coveredPercent: (fraction: number) => number;
  }>("../format");
  expect([32.9, 59.99, 60].map((time) => clock(time))).toEqual(["0:32", "0:59", "1:00"]);
  expect([39 / 40, 0.999, 0.29, 1].map(coveredPercent)).toEqual([97, 99, 29, 100]);
});
