// The pages Compare and Trends, and the report of `compare --html`.
import { spawnSync } from "node:child_process";
import { pathToFileURL } from "node:url";
import { expect, type Page } from "@playwright/test";
import { violations } from "./axe";
import { program } from "./programs.js";
import { scratchFile } from "./reports";
import { download, test } from "./workbench";

const EXAMPLE = "../examples/scroll.perfetto-trace";
const MARKUP = `</script><img src=x onerror="document.title='run'">`;

/** Macrobenchmark's results for five iterations, whose frames take about that long. */
function results(ms: number, seed: number, name = "scroll"): string {
  const wobble = (index: number): number => Math.sin(index * 12.9898 + seed * 78.233);
  const frames = (run: number): number[] =>
    Array.from(
      { length: 100 },
      (_, frame) => ms * (1 + wobble(run) / 100) * (1 + (frame / 100) ** 6 + wobble(frame) / 10),
    );
  const sampledMetrics = { frameDurationCpuMs: { runs: [1, 2, 3, 4, 5].map(frames) } };
  return JSON.stringify({ benchmarks: [{ name, className: "Feed", metrics: {}, sampledMetrics }] });
}

/** Adds them to the library of the page's server, as builds 8, 9, 10 and so on, the latest first. */
async function addBuilds(page: Page, times: number[]): Promise<void> {
  const files = times.map((ms, index) => ({ build: 8 + index, body: results(ms, index) })).reverse();
  await page.evaluate(async (all) => {
    const headers = { "Content-Type": "application/json" };
    for (const { build, body } of all) {
      const added = await fetch(`/api/library?name=night-${build}`, { method: "POST", headers, body });
      const { id } = (await added.json()) as { id: string };
      await fetch(`/api/library/${id}`, {
        method: "PATCH",
        headers,
        body: JSON.stringify({ tags: [`build=${build}`] }),
      });
    }
  }, files);
}

const verdictOf = (page: Page) => page.locator(".outcome h2");

test("runs are chosen and compared, and the report shows the same offline @firefox", async ({
  page,
  workbench,
}) => {
  await page.goto(workbench.page("/compare"));
  await expect(page.getByRole("heading", { name: "Nothing to compare yet" })).toBeVisible();
  await page
    .locator("input[type=file]")
    .setInputFiles([scratchFile("old.json", results(10, 1)), scratchFile("new.json", results(8, 2))]);
  await page.getByRole("checkbox", { name: "Before: old.json" }).check();
  await page.getByRole("checkbox", { name: "After: new.json" }).check();
  await expect(verdictOf(page)).toHaveText("Better");
  await expect(page.getByRole("row", { name: /CPU time of a frame, P50/ })).toContainText(
    /10\.\d\sms8\.\d\d\sms−2\.\d\d to −[12]\.\d\dBetter/,
  );
  const widthOf = async (side: string) => (await page.locator(`.area.${side}`).boundingBox())?.width;
  expect(await widthOf("before")).toBeGreaterThan(300);
  expect(await page.locator(".area.before").getAttribute("d")).not.toBe(
    await page.locator(".area.after").getAttribute("d"),
  );
  expect(await violations(page)).toEqual([]);

  const primaries = page.getByRole("textbox", { name: "Primary metrics" });
  await primaries.fill("frame_duration_cpu_ms_p5");
  await primaries.press("Enter");
  await expect(page.getByRole("alert")).toContainText('did you mean "frame_duration_cpu_ms_p');
  await primaries.fill("frame_duration_cpu_ms_p50=2.07");
  await primaries.press("Enter");
  await expect(page.getByRole("region", { name: "Primary metrics" })).toContainText(
    "may be within tolerance",
  );
  await primaries.fill("frame_duration_cpu_ms_p50=30%");
  await primaries.press("Enter");
  await expect(verdictOf(page)).toHaveText("Same");

  const table = await page.getByRole("region", { name: "Primary metrics" }).innerText();
  await page.goto(pathToFileURL(await download(page, "Report")).href);
  expect(await page.getByRole("region", { name: "Primary metrics" }).innerText()).toBe(table);
});

test("the command's report sets causes side by side, in both languages, and names stay text", async ({
  page,
  workbench,
}) => {
  const open = async (...args: string[]): Promise<void> => {
    const { stdout } = spawnSync(program("frameowl"), ["compare", "--html", "-", ...args], {
      env: workbench.environment,
      maxBuffer: Infinity,
    });
    await page.goto(pathToFileURL(scratchFile("comparison.html", stdout)).href);
  };
  await open("--before", EXAMPLE, "--after", EXAMPLE, "--after-to", "1");
  await expect(page.getByRole("region", { name: "Verdict" })).toContainText("cannot see run-to-run noise");
  await expect(page.getByRole("region", { name: "Verdict" })).toContainText(
    /From .*scroll\.perfetto-trace to .*a deviation of 20% between runs is assumed for: Start-up/,
  );
  const lost = page.getByRole("region", { name: "Where the time went" });
  await expect(lost.getByRole("row", { name: /Gone/ }).first()).toContainText(
    /\d\sm?s.*None seen: under \d+ a minute/,
  );
  await lost.getByRole("button", { name: "Causes" }).click();
  await expect(
    lost.getByRole("rowheader", { name: "Waiting for another process", exact: true }),
  ).toBeVisible();
  await page.getByRole("button", { name: "Switch to the dark theme" }).click();
  expect(await violations(page)).toEqual([]);

  await open(
    "--before",
    scratchFile("a.json", results(8, 1, MARKUP)),
    "--after",
    scratchFile("b.json", results(10, 2, MARKUP)),
  );
  await expect(page.getByRole("group", { name: "Scenes" })).toContainText("<img src=x");
  await page.getByRole("button", { name: "中文" }).click();
  await expect(verdictOf(page)).toHaveText("变差");
});

test("trends mark a step, draw the budget in, and lead to the comparison", async ({ page, workbench }) => {
  await page.goto(workbench.page("/trends"));
  await expect(page.getByRole("heading", { name: "No runs yet" })).toBeVisible();
  await addBuilds(page, [10, 10.1, 9.9, 10, 10.1, 13, 13.1, 12.9, 13]);
  const median = page.getByRole("region", { name: "CPU time of a frame, P50" });
  await expect(median.locator("circle")).toHaveCount(9);
  await expect(median.locator(".step-note")).toHaveText(
    /^WorseFrom 10\.\d\sms to 13\.\d\sms at build 13\.Compare$/,
  );
  await expect(median.locator(".limit")).toHaveCount(0);

  await page.getByRole("button", { name: "Budget" }).click();
  await page.getByRole("textbox", { name: "Limits" }).fill("[max]\nframe_duration_cpu_p50 = 12");
  await page.getByRole("button", { name: "Save" }).click();
  await expect(page.getByRole("dialog")).toContainText(/line 2: .* did you mean "frame_duration_cpu_ms_p50"/);
  await page.getByRole("textbox", { name: "Limits" }).fill("[max]\nframe_duration_cpu_ms_p50 = 12");
  await page.getByRole("button", { name: "Save" }).click();
  await expect(median).toContainText("Breaks the budget");
  await page.reload();
  await expect(median.locator("circle.broken")).toHaveCount(4);
  const heightOf = async (part: string): Promise<number> =>
    (await median.locator(part).first().boundingBox())?.y ?? NaN;
  expect(await heightOf(".limit")).toBeGreaterThan(await heightOf("circle.broken"));
  expect(await heightOf(".limit")).toBeLessThan(await heightOf("circle"));
  expect(await violations(page)).toEqual([]);

  await page.getByRole("combobox", { name: "Add a chart" }).selectOption("frame_duration_cpu_ms_p95");
  await expect(page.getByRole("region", { name: "CPU time of a frame, P95" })).toBeVisible();
  await median.getByRole("link", { name: "Compare" }).click();
  await expect(verdictOf(page)).toHaveText("Worse");
  await expect(page.getByRole("region", { name: "Verdict" })).toContainText(/night-12.*night-13/);
});
