// The workbench's pages that need no recording.
import { existsSync, readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { violations } from "./axe";
import { pixelsOf, scratchFile } from "./reports";
import { DUMP, EXAMPLE } from "./samples";
import { download, drop, test } from "./workbench";

const REAL = "../../shared/captures/android/perfetto/cuttlefish_a16_binder_spam_before.perfetto-trace";
const MARKUP = `=1+1 <img src=x onerror="document.title='run'">`;

test("a dropped trace leads to its culprit, and over its whole timeline @firefox", async ({
  page,
  workbench,
}) => {
  await page.goto(workbench.page("/explain"));
  await drop(page, EXAMPLE);
  await page.getByRole("button", { name: "Show the evidence" }).click();
  await expect(page.getByRole("dialog")).toContainText("Simulated data");
  await expect(page.getByRole("dialog").locator(".track-name", { hasText: "Culprit" })).toBeVisible();
  await expect.poll(() => pixelsOf(page, ".timeline .plot canvas", "state-running")).toBeGreaterThan(0);
  expect(await violations(page)).toEqual([]);
  await page.keyboard.press("Escape");

  await page.getByRole("button", { name: "Timeline" }).click();
  await page.getByRole("searchbox", { name: "Search slices" }).fill("doframe");
  await expect(page.getByRole("search")).toContainText(/1 of [\d,]+, longest first/);
  await expect(page.locator(".track-name", { hasText: "Match" })).toBeVisible();
  await expect.poll(() => pixelsOf(page, ".timeline .plot canvas", "render")).toBeGreaterThan(2000);
  await expect(page).toHaveURL(/tab=timeline&q=doframe&view=/);
  expect(await violations(page)).toEqual([]);
  expect(readFileSync(await download(page, "Download for Perfetto")).equals(readFileSync(EXAMPLE))).toBe(
    true,
  );
});

test("a real phone's trace leads to its known culprit", async ({ page, workbench }) => {
  test.skip(!existsSync("../../shared"), "needs the real captures in ../shared");
  await page.goto(workbench.page("/explain"));
  await drop(page, REAL);
  await expect(page.getByRole("region", { name: "Biggest culprit" })).toContainText("checkNetwork");
  await page.getByRole("button", { name: "Show the evidence" }).click();
  await expect(page.getByRole("dialog")).toContainText("checkNetwork");
  await expect(page.getByRole("dialog")).not.toContainText("Simulated data");
});

test("a range of a trace is analyzed by itself", async ({ page, workbench }) => {
  await page.goto(workbench.page("/explain"));
  await page.locator("input[type=file]").setInputFiles(EXAMPLE);
  const verdict = page.locator(".verdict h1");
  const whole = await verdict.innerText();
  await page.getByRole("button", { name: "Zoom in" }).click();
  await page.getByRole("button", { name: "Analyze this range" }).click();
  await expect(verdict).not.toHaveText(whole);
  await page.getByRole("button", { name: /^Only / }).click();
  await expect(verdict).toHaveText(whole);
});

test("the library renames, searches, deletes and undoes, and markup stays text", async ({
  page,
  workbench,
}) => {
  await page.goto(workbench.page("/library"));
  await expect(page.getByText("Your library is empty")).toBeVisible();
  await drop(page, scratchFile("notes.txt", "Buy milk."), "<b>notes</b>.txt");
  await expect(page.getByText("Could not open <b>notes</b>.txt")).toBeVisible();
  await page.getByRole("button", { name: "Close" }).click();

  await drop(page, EXAMPLE);
  await page.getByRole("button", { name: "Rename" }).click();
  for (const field of ["Name", "Notes"]) await page.getByRole("textbox", { name: field }).fill(MARKUP);
  await page.getByRole("textbox", { name: "Tags" }).fill("nightly，<i>x</i>");
  await page.getByRole("button", { name: "Save" }).click();
  await expect(page).toHaveTitle(`${MARKUP} · Frameowl`);
  await page.getByRole("link", { name: "<i>x</i>" }).click();
  const row = page.getByRole("rowheader");
  await expect(row).toHaveText([`${MARKUP}Simulatednightly<i>x</i>${MARKUP}`]);
  await expect(page.locator("img")).toHaveCount(0);
  expect(await violations(page)).toEqual([]);

  await page.getByRole("searchbox").fill("weekly");
  await expect(page.getByText("Nothing matches")).toBeVisible();
  await page.getByRole("searchbox").fill("NIGHTLY");
  await page.getByRole("button", { name: "Delete" }).click();
  await expect(row).toHaveCount(0);
  await page.getByRole("button", { name: "Undo" }).click();
  await expect(row).toContainText(MARKUP);
});

test("a config is checked as it is typed, repaired, and captured with", async ({ page, workbench }) => {
  await workbench.plugIn("android");
  await page.goto(workbench.page("/configs"));
  const editor = page.getByRole("textbox", { name: "Config" });
  const problems = page.getByRole("region", { name: "Problems" });
  await expect(editor).toHaveValue(/com\.example\.owl/);
  await expect(page.getByRole("region", { name: "Retention" })).toContainText("Buffer 0");
  await editor.fill((await editor.inputValue()).replace(/^duration_ms: \d+/m, "duratoin_ms: 1000"));
  await expect(problems).toContainText(/line \d+.*duratoin_ms/);
  await expect(page.getByRole("button", { name: "Capture" })).toBeDisabled();
  expect(await violations(page)).toEqual([]);
  await page.reload();
  await page.getByRole("button", { name: "Fix what is certain" }).click();
  await expect(editor).toHaveValue(/^duration_ms: 1000$/m);
  await page.getByRole("button", { name: "Capture" }).click();
  await expect(page.getByRole("application", { name: "Frame times" })).toBeVisible();
});

test("a dump without frames shows Android's own totals", async ({ page, workbench }) => {
  await page.goto(workbench.page("/explain"));
  await drop(page, scratchFile("gfxinfo.txt", DUMP));
  await expect(page.locator(".verdict h1")).toHaveText("9 of 200 frames were late");
  await expect(page.getByRole("region", { name: "The file's own numbers" })).toContainText(/P90.*?21/);
  await expect(page.getByRole("button", { name: "Timeline" })).toHaveCount(0);
});

test("the manual is searched, and language and theme are kept", async ({ page, workbench }) => {
  await page.goto(workbench.page("/metrics"));
  await page.getByRole("searchbox").fill("GPU tiler_util");
  await expect(page.getByRole("article")).toHaveText([/^GPU Tiler.*device-gpu-gauge\.v2$/]);
  await page.getByRole("button", { name: "Switch to the dark theme" }).click();
  await page.getByRole("button", { name: "中文" }).click();
  await expect(page.getByRole("article")).toContainText("不能说明");
  await page.goto(workbench.url);
  await expect(page.getByRole("heading", { name: "请连接手机" })).toBeVisible();
  await expect(page.locator("html")).toHaveCSS("color-scheme", "dark");
  expect(page.url()).not.toContain("token");
  expect(await violations(page)).toEqual([]);
});

test("an unknown item, and a server that is gone, say what to do", async ({ page, workbench }) => {
  await page.goto(workbench.page("/library/nothing"));
  await expect(page.getByRole("alert").getByRole("link", { name: "Trash" })).toBeVisible();
  await workbench.stop();
  await expect(page.getByText("Start it again with frameowl serve")).toBeVisible();
});

test("a phone that is locked says what to do", async ({ page, workbench }) => {
  await workbench.plugIn("ios", "--scenario", "locked");
  await page.goto(workbench.url);
  await expect(page.locator(".phone .banner")).toContainText(/unlock/i);
  await expect(page.getByRole("button", { name: "Record", exact: true })).toHaveCount(0);
  await page.getByRole("button", { name: "中文" }).click();
  await page.getByRole("button", { name: "检查手机" }).click();
  await expect(page.getByRole("dialog").getByRole("img", { name: "异常" })).toBeVisible();
  await expect(page.getByRole("dialog")).toContainText("请解锁手机");
  expect(await violations(page)).toEqual([]);
});
