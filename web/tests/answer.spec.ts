// A report leads with the answer.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { expect } from "@playwright/test";
import { violations } from "./axe";
import { program } from "./programs.js";
import { openReportOf, scratchFile } from "./reports";
import { EXAMPLE } from "./samples";
import { add, addGame, button, download, gameFile, region, test } from "./workbench";

test("a target and a budget give pass or fail, then come scenes, causes and a leak @firefox", async ({
  page,
  workbench,
}) => {
  await page.goto(workbench.page(`/library/${await addGame(workbench)}`));
  const answer = region(page, "Result");
  await expect(answer).toContainText(/The run kept 5\d\.\d\sFPS, with \d+ janks\.No target or budget/);

  await button(page, "Set a target").click();
  await page.getByLabel("Target (FPS)").fill("60");
  await button(page, "Save").click();
  await expect(answer).toContainText(
    /^FailThe scene “首领战” reached only 39\.\d\sFPS, with a target of 60\sFPS/,
  );
  await expect(page.getByRole("heading", { level: 2 })).toContainText([
    "reached only",
    "Scenes",
    "Why it janked",
    "What stands out",
    "Over time",
  ]);
  await expect(region(page, "What stands out")).toContainText("45.0 MiB a minute");
  expect(await violations(page)).toEqual([]);

  await button(page, "Set a target").click();
  await page.getByLabel("Target (FPS)").fill("30");
  await button(page, "Save").click();
  await expect(answer).toContainText(/^PassThe run kept/);

  await button(page, "Budget").click();
  await page.getByRole("textbox", { name: "Limits" }).fill('[max]\nios.app.memory.footprint.max = "350 MiB"');
  await button(page, "Save").click();
  await expect(answer).toContainText(
    /^FailThe run broke the budget for .*: 368\sMiB, where it must be at most 350\sMiB/,
  );
});

test("the command's report has the verdict, and prints it in ink without its buttons", async ({ page }) => {
  await openReportOf(page, EXAMPLE, "--budget", scratchFile("budget.toml", "[max]\nlate = 0"));
  await expect(region(page, "Result")).toContainText(/^FailThe run broke the budget/);

  await page.emulateMedia({ colorScheme: "dark" });
  await openReportOf(page, gameFile("crash"), "--budget", scratchFile("budget.toml", "[min]\nfps = 1"));
  await expect(region(page, "Result")).toContainText(/^Fail.*crashed/);
  await page.emulateMedia({ media: "print" });
  await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
  await expect(page.locator("html")).toHaveCSS("color-scheme", "light");
  await expect(page.locator(".button:visible")).toHaveCount(0);
  await expect(region(page, "Result")).toBeVisible();
});

test("the workbook has each scene with titles and units, and the CSV tells Excel its encoding", async ({
  page,
  workbench,
}) => {
  await page.goto(workbench.page(`/library/${await addGame(workbench)}`));
  await button(page, "Export").click();
  expect(readFileSync(await download(page, /^CSV/), "utf8")).toMatch(/^\ufefft,[^]*,首领战,/);
  const scenes = execFileSync("unzip", ["-p", await download(page, /^Excel/), "xl/worksheets/sheet2.xml"], {
    encoding: "utf8",
  });
  expect(scenes.replaceAll(/<[^>]*>/g, " ").replaceAll(/ +/g, " ")).toMatch(
    /Metric Unit All scenes Menu Level 1 首领战 .* FPS 5\d[.\d]* [56][.\d]+ [56][.\d]+ 39\.\d+ .* MiB 3\d\d/,
  );
});

test("Record sets tags, a target and a budget, and its chart is in view on a laptop", async ({
  page,
  workbench,
}) => {
  await page.setViewportSize({ width: 1366, height: 768 - 130 });
  await workbench.plugIn("ios", "--os", "16,26", "--scenario", "not-running");
  await page.goto(workbench.url);
  const phone = page.locator(".phone").first();
  await phone.getByLabel("Tags").fill("nightly, build=7");
  await phone.getByLabel("Target (FPS)").fill("30");
  await button(phone, "Budget").click();
  await page.getByRole("textbox", { name: "Limits" }).fill("[min]\nfps = 200");
  await button(page, "Save").click();
  await phone.getByLabel("Restart the app").check();
  await button(phone, "Record").click();
  await expect(page.locator(".live")).toContainText("target 30 FPS");
  await expect(page.locator(".lane-legend").getByRole("button", { name: /^FPS/ })).toContainText(/\d\sFPS/);
  await expect(page.locator(".frames-lane canvas")).toBeInViewport({ ratio: 1 });
  await button(page, "Stop").click();
  await expect(page.locator(".page-header .tag")).toHaveText(["build=7", "target 30 FPS", "nightly"]);
  await expect(region(page, "Result")).toContainText("must be at least 200");
});

test("batch tags what it adds to the library", async ({ page, workbench }) => {
  await add(workbench, "other", readFileSync(EXAMPLE));
  const args = [
    "batch",
    EXAMPLE,
    "-o",
    test.info().outputPath("tables"),
    "--add-to-library",
    "--tag",
    "build=12",
  ];
  execFileSync(program("frameowl"), args, { env: workbench.environment });
  await page.goto(workbench.page("/library?tag=build%3D12"));
  await expect(page.getByRole("rowheader")).toHaveText([/^scroll.*build=12$/]);
  await button(page, "Export").click();
  await page.goto(pathToFileURL(await download(page, /^Report/)).href);
  await expect(page.getByRole("heading", { level: 1 })).toContainText("late");
});
