import { expect } from "@playwright/test";
import { openFixture, pixelsOf, test } from "./reports";

test("a click on a frame opens its incident, and Back closes it", async ({ page }) => {
  await openFixture(page);
  const chart = page.getByRole("application", { name: "Frame times" });
  await expect.poll(() => pixelsOf(page, ".frame-chart canvas", "wait")).toBeGreaterThan(0);
  await chart.click();
  const dialog = page.getByRole("dialog", { name: "Late frame at 0.450 s" });
  await expect(dialog).toContainText("1700000000450000001 ns");
  await expect(dialog.locator(".breakdown").getByRole("button", { pressed: true })).toContainText(
    "queryInbox on the UI thread",
  );
  await expect(dialog.locator(".track-name strong")).toHaveText(["Frames", "Main thread", "worker", "CPU 0"]);
  await expect.poll(() => pixelsOf(page, ".timeline .plot canvas", "wait")).toBeGreaterThan(5000);
  await page.goBack();
  await expect(dialog).toHaveCount(0);
});

test("the keyboard alone goes from the chart to who woke the culprit, and back", async ({ page }) => {
  await openFixture(page);
  const chart = page.getByRole("application", { name: "Frame times" });
  await chart.press("ArrowRight");
  await expect(chart.getByRole("status")).toContainText("loadAvatar");
  await chart.press("Enter");

  const timeline = page.getByRole("application", { name: "Threads on the critical path" });
  await timeline.press("ArrowDown");
  await expect(timeline.getByRole("status")).toHaveText(/^loadAvatar33\.0\sms/);
  await timeline.press("ArrowUp");
  await timeline.press("ArrowUp");
  await expect(timeline.getByRole("status")).toHaveText(/^Sleeping30\.0\sms.*Woken by worker/);
  await page.keyboard.press("Escape");
  await expect(chart).toBeFocused();
});

test("the timeline zooms, and shows all again", async ({ page }) => {
  await openFixture(page);
  await page.getByRole("button", { name: "Show the evidence" }).click();
  const running = () => pixelsOf(page, ".timeline .plot canvas", "state-runnable");
  await expect.poll(running).toBeGreaterThan(0);
  await page.getByRole("application", { name: "Threads on the critical path" }).press("w");
  await expect.poll(running).toBe(0);
  await page.getByRole("dialog").getByRole("button", { name: "Show all" }).click();
  await expect.poll(running).toBeGreaterThan(0);
});

test("next goes to the next worst, whose name is not UTF-8", async ({ page }) => {
  await openFixture(page);
  await page.getByRole("region", { name: "Incidents" }).getByText("loadAvatar").click();
  await page.getByRole("button", { name: "Next incident" }).click();
  await expect(page.getByRole("dialog")).toContainText("cut on the UI thread");
  await expect(page.getByRole("button", { name: "Next incident" })).toBeDisabled();
});

test("a timeline that was left out comes with the command that gets it", async ({ page }) => {
  await openFixture(page, "no-timelines");
  await page.getByRole("button", { name: "Show the evidence" }).click();
  await expect(page.getByRole("dialog")).toContainText("This timeline was left out");
  await expect(page.getByRole("code")).toHaveText(
    String.raw`frameowl analyze 'Ann'\''s run.pftrace' --app 100 --from 0.0 --to 1.6 --html detail.html`,
  );
});

test("the call tree tells measured times from sampled ones, and folds", async ({ page }) => {
  await openFixture(page);
  await page.getByRole("button", { name: "Show the evidence" }).click();
  await page.getByRole("button", { name: "Call tree" }).click();
  const rows = page.getByRole("group", { name: "Call tree" }).locator("tbody tr");
  await expect(rows).toHaveText([
    /^main tid 100/,
    /^queryInbox 90\.0\sms30\.0\sms2$/,
    /≈\s60\.0\sms6 samples$/,
  ]);
  await rows.getByRole("button", { name: "queryInbox" }).click();
  await expect(rows).toHaveCount(2);
});
