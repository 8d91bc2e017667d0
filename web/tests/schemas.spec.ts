// What the program really sends, against docs/openapi.yaml.
import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Item, Live, Phones, Recording, Report, ServerEvent, Text } from "@api";
import { expect } from "@playwright/test";
import { answers, faultsOf, schemaAt } from "./api_schemas";
import { program, type Workbench } from "./programs.js";
import { scratchFile } from "./reports";
import { BENCHMARK, DUMP, EXAMPLE } from "./samples";
import { test } from "./workbench";

const APP = "com.example.owl";
const CAPTURES = "../../shared/captures";

function output(workbench: Workbench, ...args: string[]): string {
  const options = { env: workbench.environment, maxBuffer: Infinity, encoding: "utf8" } as const;
  return spawnSync(program("frameowl"), args, options).stdout;
}

function expectJson(workbench: Workbench, place: string, ...args: string[]): void {
  const given: unknown = JSON.parse(output(workbench, ...args, "--json", "-") || "null");
  expect.soft(faultsOf(given, schemaAt(place)), args.join(" ")).toEqual([]);
}

function expectPage(workbench: Workbench, place: string, ...args: string[]): void {
  const [, json = ""] = /id="data">(.*?)<\/script>/s.exec(output(workbench, ...args, "--html", "-")) ?? [];
  const { words } = JSON.parse(json) as Report;
  const data = JSON.parse(json, (_, value: { $?: number } | null) =>
    typeof value?.$ === "number" ? words[value.$]?.[0] : value,
  ) as Report;
  expect.soft(faultsOf(data.page, schemaAt(place)), args.join(" ")).toEqual([]);
  expect(faultsOf(data, schemaAt("reports.yaml#/Report")).length).toBe(0);
}

test("a field that is missing, unknown or of another kind is noticed", () => {
  const faults = faultsOf({ error: 1, hint: "" }, schemaAt("common.yaml#/Failure"));
  expect(faults).toEqual(
    [/'fix'/, /"hint"/, /^\/error must be string/].map((each) => expect.stringMatching(each) as unknown),
  );
});

test("every route and event answers as described", async ({ page, workbench }) => {
  await workbench.plugIn("android", "--scenario", "janky");
  const { origin, searchParams } = new URL(workbench.url);
  const unasked = new Set(answers.keys());
  async function ask<Answer>(operation: string, given: Record<string, string> = {}, body?: object) {
    const [method, pattern = ""] = operation.split(" ");
    const path = pattern.replaceAll(/\{(\w+)\}/g, (_, name: string) => encodeURIComponent(given[name] ?? ""));
    const response = await fetch(`${origin}${path}?${new URLSearchParams(given)}`, {
      method,
      headers: { Authorization: `Bearer ${searchParams.get("token")}` },
      body: body instanceof Blob ? body : body && JSON.stringify(body),
    });
    const answer = (await response.json()) as Answer;
    expect(response.ok, `${operation}: ${JSON.stringify(answer).slice(0, 200)}`).toBe(true);
    expect.soft(faultsOf(answer, answers.get(operation) ?? { not: {} }), operation).toEqual([]);
    unasked.delete(operation);
    return answer;
  }

  const events: ServerEvent[] = [];
  page.on("websocket", (socket) =>
    socket.on("framereceived", ({ payload }) => events.push(JSON.parse(String(payload)) as ServerEvent)),
  );
  await page.goto(workbench.page("/library"));
  await expect.poll(() => events.some(({ type }) => type === "phones")).toBe(true);
  unasked.delete("GET /api/events");

  const phone = (await ask<Phones>("GET /api/phones")).devices[0]?.id ?? "";
  for (const route of [
    "status",
    "catalog",
    "metrics",
    "lab",
    "numbers",
    "settings",
    "jobs",
    "doctor",
    "phones/{phone}/apps",
    "configs/presets",
  ])
    await ask(`GET /api/${route}`, { phone });
  const config = await ask<Text>("GET /api/configs/presets/{name}", { name: "jank", app: APP });
  await ask("POST /api/configs/lint", {}, { text: `${config.text}\nduratoin_ms: 1\nnonsense: 1`, fix: true });
  await ask("POST /api/configs/estimate", {}, config);
  await ask("POST /api/settings", {}, { name: "language", value: "en" });
  await ask("POST /api/jobs/{job}/stop", { job: "none" });
  await ask("POST /api/captures", {}, { app: APP, duration: 1 });

  const { id } = await ask<Live>(
    "POST /api/live",
    {},
    { app: APP, flight: true, causes: true, screenshots: 2 },
  );
  await ask("POST /api/live/{id}/marks", { id }, { text: "Boss" });
  await ask("GET /api/live");
  const traced = (event: ServerEvent) => event.type === "attachment" && event.attachment.kind === "trace";
  await expect.poll(() => events.some(traced), { timeout: 60_000 }).toBe(true);
  await ask("POST /api/live/{id}/stop", { id });
  const { attachments, marks } = await ask<Recording>("GET /api/library/{id}/recording", { id });
  for (const route of ["series", "frames", "statistics", "incidents", "summary", "receipts"])
    await ask(`GET /api/library/{id}/${route}`, { id, t: "3" });

  await ask(
    "PATCH /api/library/{id}/marks",
    { id },
    { ...marks.find(({ text }) => text === "Boss"), text: "Owl" },
  );
  const upload = (bytes: string | Buffer) => ask<Item>("POST /api/library", {}, new Blob([bytes as string]));
  const trace = (await upload(readFileSync(EXAMPLE))).id;
  const inner = attachments.find((each) => each.trace)?.trace ?? "";
  for (const each of [trace, inner, (await upload(DUMP)).id, (await upload(BENCHMARK)).id])
    await ask("GET /api/library/{id}/analysis", { id: each });
  for (const route of ["threads", "timeline", "search"])
    await ask(`GET /api/library/{id}/${route}`, { id: trace, threads: "0,1", q: "doFrame" });
  const sql = "select name, dur from slice limit 3";
  await ask("POST /api/library/{id}/query", { id: trace }, { sql });
  await ask("POST /api/queries", {}, { name: "Slices", sql });
  await ask("GET /api/queries");
  await ask("GET /api/compare", { before: trace, after: trace, after_to: "1" });
  await ask("POST /api/budget", { app: APP }, { text: "[max]\nlate = 0" });
  for (const route of ["budget", "trends", "library", "library/{id}", "library/{id}/verdict"])
    await ask(`GET /api/${route}`, { id, app: APP });
  await ask("PATCH /api/library/{id}", { id }, { notes: "Seen" });
  await ask("DELETE /api/library/{id}", { id });
  await ask("GET /api/trash");
  await ask("POST /api/library/{id}/restore", { id });
  expect([...unasked]).toEqual([]);

  expect(new Set(events.map(({ type }) => type)).size).toBe(9);
  const schema = answers.get("GET /api/events") ?? { not: {} };
  expect([...new Set(events.flatMap((event) => faultsOf(event, schema)))]).toEqual([]);
});

test("the commands that read files write JSON and pages as described", ({ workbench }) => {
  for (const file of [EXAMPLE, scratchFile("dump.txt", DUMP), scratchFile("benchmark.json", BENCHMARK)]) {
    expectJson(workbench, "result.yaml#/Result", "analyze", file);
    expectPage(workbench, "trace.yaml#/TraceResult", "analyze", file);
  }
  const sides = ["--before", EXAMPLE, "--after", EXAMPLE, "--after-to", "1"];
  expectJson(workbench, "gates.yaml#/Comparison", "compare", ...sides);
  expectPage(workbench, "reports.yaml#/ComparisonReport", "compare", ...sides);
  const budget = scratchFile("budget.toml", "[max]\nlate = 0");
  expectJson(workbench, "gates.yaml#/Check", "check", EXAMPLE, "--budget", budget);
  expectJson(workbench, "commands.yaml#/Batch", "batch", EXAMPLE, "-o", join(workbench.home, "tables"));
  expectJson(workbench, "query.yaml#/QueryResult", "query", EXAMPLE, "select * from incident");
  expectJson(workbench, "common.yaml#/Failure", "analyze", "no-such-file");
  expectJson(workbench, "recording.yaml#/Metrics", "metrics");
  expectJson(workbench, "lab.yaml#/Ledger", "qualify", "status");
  const config = scratchFile("config.txt", output(workbench, "config", "preset", "jank", "--app", APP));
  expectJson(workbench, "configs.yaml#/Lint", "config", "lint", config);
  expectJson(workbench, "configs.yaml#/Estimate", "config", "estimate", config);
});

test("the commands that use a phone write JSON as described", async ({ workbench }) => {
  await workbench.plugIn("android", "--scenario", "janky");
  const [run, app] = [join(workbench.home, "run.frameowl"), ["--app", APP]];
  expectJson(workbench, "phones.yaml#/Phones", "devices");
  expectJson(workbench, "phones.yaml#/PhoneApps", "apps");
  expectJson(workbench, "commands.yaml#/Probe", "trace", ...app, "--probe", "--duration", "1s");
  expectJson(
    workbench,
    "commands.yaml#/Recorded",
    "record",
    ...app,
    "--duration",
    "8s",
    "--trigger-on",
    "100ms",
    "-o",
    run,
  );
  expectJson(workbench, "commands.yaml#/Replay", "replay", run);
  expectJson(workbench, "result.yaml#/Result", "analyze", run);
  expectPage(workbench, "reports.yaml#/TesterReport", "analyze", run);
});

test("real captures give results as described", ({ workbench }) => {
  test.skip(!existsSync("../../shared"), "needs the real captures in ../shared");
  const wanted = /(binder_spam|native_heap|long_battery)_before|xiaomi_scroll|hitches|framestats/;
  const results = readdirSync(CAPTURES, { recursive: true, encoding: "utf8" })
    .filter((path) => wanted.test(path))
    .map((path) => JSON.parse(output(workbench, "analyze", join(CAPTURES, path), "--json", "-")) as object)
    .filter((result) => !("error" in result));
  expect(results.length).toBeGreaterThan(4);
  const schema = schemaAt("result.yaml#/Result");
  expect([...new Set(results.flatMap((result) => faultsOf(result, schema)))]).toEqual([]);
});
