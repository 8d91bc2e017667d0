// What is on screen is what you get.
import { existsSync, readFileSync } from "node:fs";
import { basename } from "node:path";
import { pathToFileURL } from "node:url";
import type { Result } from "@api";
import { expect, type Page } from "@playwright/test";
import { scratchFile } from "./reports";
import { BENCHMARK, DUMP, EXAMPLE, SHORT_DELAYS } from "./samples";
import { add, addGame, button, download, region, test } from "./workbench";

const REAL = "../../shared/captures/android/perfetto/motog32_a15_cold_start.perfetto-trace";

const fps = (page: Page) => page.locator(".lane-legend").getByRole("button", { name: /^FPS/ });

test("a recording's range is exported, and the offline report has its numbers too", async ({
  page,
  workbench,
}) => {
  await page.goto(workbench.page(`/library/${await addGame(workbench)}?view=55.2_80.7`));
  const numbers = () =>
    Promise.all(
      [region(page, "Headline numbers"), region(page, "Statistics"), page.locator(".time-charts")].map(
        (each) => each.innerText(),
      ),
    );
  await expect(region(page, "Headline numbers")).toContainText("of 0:55–1:20");
  await expect(page.locator(".workspace")).toHaveAttribute("aria-busy", "false");
  const shown = await numbers();

  await button(page, "Export").click();
  const table = await download(page, /^CSV/);
  expect(basename(table)).toBe("game-55.2s-80.7s.csv");
  expect(readFileSync(table, "utf8").trim().split("\n")).toHaveLength(1 + 26);
  const part = await download(page, /^Report/);
  await button(page, "All of it").click();
  await page.goto(`${pathToFileURL(await download(page, /^Report/)).href}#view=55.2_80.7`);
  await expect(region(page, "Headline numbers")).toContainText("of 0:55–1:20");
  const offline = await numbers();
  expect(offline.slice(0, 2)).toEqual(shown.slice(0, 2));
  expect(offline[2]?.match(/[\d.]+\s(FPS|MiB)/g)).toEqual(shown[2]?.match(/[\d.]+\s(FPS|MiB)/g));
  await page.goto(pathToFileURL(part).href);
  await expect(region(page, "Headline numbers")).toHaveText(shown[0] ?? "", { useInnerText: true });
});

test("a trace's range is exported, and closing it keeps the app", async ({ page, workbench }) => {
  const file = existsSync("../../shared") ? REAL : EXAMPLE;
  await page.goto(workbench.page(`/library/${await add(workbench, "a", readFileSync(file))}`));
  if (file === REAL) await page.getByRole("combobox", { name: "App" }).selectOption({ index: 1 });
  const app = await page.locator(".app-name > span").innerText();
  await button(page, "Zoom in").click();
  await button(page, "Analyze this range").click();
  await expect(page.getByRole("button", { name: /^Only / })).toBeVisible();
  await button(page, "Export").click();
  const { window, source, apps } = JSON.parse(readFileSync(await download(page, /^JSON/), "utf8")) as Result;
  expect(window.start_ns).toBeGreaterThan(source.start_ns ?? Infinity);
  expect(apps.map(({ pid }) => `pid ${pid}`)).toEqual([app]);
  await page.keyboard.press("Escape");
  await page.getByRole("button", { name: /^Only / }).click();
  await expect(page.locator("[role=progressbar], .trace-bar > button")).toHaveCount(0);
  await expect(page.locator(".app-name > span")).toHaveText(app);
});

test("a tag is whole, in any letter case, and hidden text is not searched @firefox", async ({
  page,
  workbench,
}) => {
  await add(workbench, "one", DUMP, ["build=1", "Über"]);
  await add(workbench, "ten", DUMP, ["build=10", "Überall"]);
  const context = { build: { fingerprint: "google/oriole/oriole:14/A/1:user/release-keys" } };
  await add(workbench, "bench", JSON.stringify({ context, ...(JSON.parse(BENCHMARK) as object) }));
  const names = page.getByRole("rowheader");
  await page.goto(workbench.page("/compare"));
  for (const [query, found] of [
    ["BUILD=1", [/^one/]],
    ["release", []],
    ["oriole", [/^bench/]],
    ["über", [/^ten/, /^one/]],
  ] as const) {
    await page.getByRole("searchbox").fill(query);
    await expect(names).toHaveText([...found]);
  }
  await page.getByRole("link", { name: "Über", exact: true }).click();
  await expect(names).toHaveText([/^one/]);
  await expect(page).toHaveURL(/compare.*q=.*tag=/);
});

test("trends show a crash among good runs, question idle limits, and take units", async ({
  page,
  workbench,
}) => {
  for (const build of ["2.10.0", "2.9.0", "2.9.0-rc1"]) await addGame(workbench, [`build=${build}`]);
  await addGame(workbench, ["build=2.9.0"], "crash");
  await page.goto(workbench.page("/trends"));
  await expect(region(page, "Builds").getByRole("rowheader")).toHaveText([
    /^2\.10\.0/,
    /^2\.9\.01 failed/,
    /^2\.9\.0-rc1/,
  ]);
  await expect(region(page, "Runs that failed or are partial")).toContainText(
    /Failedgamecrashbuild 2\.9\.0.*crash/,
  );

  await button(page, "Budget").click();
  await page
    .getByRole("textbox", { name: "Limits" })
    .fill('[max]\nios.app.memory.footprint = "320 MiB"\n[scene.Bos.min]\nfps = 50');
  await button(page, "Save").click();
  await expect(page.getByRole("alert")).toContainText(
    'line 4 applies to nothing: no run has the scene "Bos"',
  );
  await button(page, "Save anyway").click();
  await expect(region(page, "Part of the budget is not used")).toContainText("Bos");
  await expect(page.getByText(/budget: at most 320\sMiB/)).toBeVisible();
});

test("nightly files of one name are builds of their own", async ({ page, workbench }) => {
  for (const ms of ["410", "900"]) await add(workbench, "night.json", BENCHMARK.replace("410,420,405", ms));
  await page.goto(workbench.page("/trends"));
  await expect(region(page, "Builds").getByRole("row")).toHaveText([
    /^Build/,
    /^#2 night.*900\sms/,
    /^#1 night.*410\sms/,
  ]);
});

test("a live pane drops a stale warning, knows a locked phone, and does not outlive its server", async ({
  page,
  workbench,
}) => {
  await workbench.plugIn(
    "ios",
    "--scenario",
    scratchFile("late.toml", 'app = "stopped"\nstep = [{at = 6, app = "foreground"}]'),
  );
  await page.goto(workbench.url);
  await button(page, "Record").click();
  await expect(page.locator(".live")).toContainText("The app is not running, so its metrics");
  await expect(page.locator(".live")).not.toContainText("--launch");
  await expect(fps(page)).toContainText(/\d\sFPS/);
  await expect(page.locator(".live")).not.toContainText("The app is not running");

  await workbench.takeAway("ios");
  await expect(page.locator(".interruption")).toContainText("disconnected");
  await workbench.plugIn("ios", "--scenario", "locked");
  await expect(page.locator(".interruption")).toContainText(/unlock/i);

  await workbench.killServer();
  await expect(page.getByRole("timer")).toContainText("No connection");
  await expect(page.locator(".live-dot")).toHaveCount(0);
});

test("live panes keep their places over a reload", async ({ page, workbench }) => {
  await workbench.plugIn("ios", "--os", "16,26");
  await page.goto(workbench.url);
  const panes = page.locator(".live .phone-title");
  for (const count of [1, 2]) {
    await button(page, "Record").last().click();
    await expect(panes).toHaveCount(count);
  }
  const before = await panes.allTextContents();
  await page.reload();
  await expect(panes).toHaveText(before);
});

test("delays that are no hangs are not headed by “0 hangs”", async ({ page, workbench }) => {
  await page.goto(workbench.page(`/library/${await add(workbench, "hangs.xml", SHORT_DELAYS)}`));
  await expect(page.locator(".verdict h1")).toHaveText("2 delays");
});

test("a frame that lost more than it lasted says why", async ({ page, workbench }) => {
  test.skip(!existsSync("../../shared"), "needs the real captures in ../shared");
  const id = await add(workbench, "a", readFileSync(REAL));
  const { apps } = await workbench.ask<Result>("GET", `library/${id}/analysis?timelines=false`);
  const all = apps.flatMap(({ incidents }, app) =>
    incidents.map((each, incident) => ({ ...each, app, incident })),
  );
  const found = all.find((each) => each.lost_ms > (1.05 * (each.end_ns - each.start_ns)) / 1e6);
  await page.goto(workbench.page(`/library/${id}?app=${found?.app}&incident=${found?.incident}`));
  await expect(page.getByRole("dialog")).toContainText("waited to start");
});

test("a renamed file keeps its extension, and a deleted run can be unticked", async ({ page, workbench }) => {
  const [kept, gone] = [await add(workbench, "dump.txt", DUMP), await add(workbench, "b", DUMP)];
  await workbench.ask("PATCH", `library/${kept}`, { name: "Build 2.1" });
  await page.goto(workbench.page(`/library/${kept}`));
  await button(page, "Export").click();
  expect(basename(await download(page, /^The file itself/))).toBe("Build 2.1.txt");

  await workbench.ask("DELETE", `library/${gone}`);
  await page.goto(workbench.page(`/compare?before=${kept},${gone}&after=${kept}`));
  await button(page, "Untick").click();
  await expect(region(page, "Verdict")).toBeVisible();
});

test("the filter, the zoom, the share and the search are in the address @firefox", async ({
  page,
  workbench,
}) => {
  await page.goto(workbench.page(`/library/${await add(workbench, "a", readFileSync(EXAMPLE))}`));
  await region(page, "Causes").getByRole("button").first().click();
  await button(page, "Zoom in").click();
  await button(page, "Show the evidence").click();
  await page.locator(".breakdown > ol > li > button").last().click();
  await page.getByRole("searchbox", { name: "Search slices" }).fill("doFrame");
  await button(page, "Next match").click();
  const state = () => page.locator("[aria-pressed=true], .slice-search .place").allTextContents();
  await expect(page.getByRole("search")).toContainText("2 of");
  await expect(page).toHaveURL(/^(?=.*cause=)(?=.*zoom=)(?=.*share=)(?=.*q=doFrame)/);
  const before = await state();
  await page.reload();
  await expect.poll(state).toEqual(before);
  await expect(page.locator("button", { hasText: "Analyze this range" })).toHaveCount(1);
});
