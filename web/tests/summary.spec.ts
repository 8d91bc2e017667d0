import { expect } from "@playwright/test";
import { openFixture, pixelsOf, test } from "./reports";

test("a missing number shows its reason, and a real zero stays zero", async ({ page }) => {
  await openFixture(page);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("3 of 4 frames were late");
  const stat = (label: string) => page.locator(".stat", { hasText: label }).getByRole("definition");
  await expect(stat("Frame rate")).toHaveText(["Not measured", "too few values"]);
  await expect(stat("Dropped frames")).toHaveText(["0", "0% of 4"]);
});

test("partial and simulated are said before the verdict", async ({ page }) => {
  await openFixture(page, "partial");
  await expect(page.locator("main")).toHaveText(
    /^This result is partialThe file was cut short\.Simulated data/,
  );
  await expect(page.getByText("File complete")).toHaveCount(0);
});

test("time that was not seen, and a possible freeze, are listed and drawn", async ({ page }) => {
  await openFixture(page, "partial");
  await expect(page.getByRole("region", { name: "The app may have frozen" })).toBeVisible();
  await expect(
    page.getByRole("region", { name: "Gaps and possible freezes" }).getByRole("listitem"),
  ).toHaveText([
    /^Not observed0\.200\ss – 0\.400\ssNothing is known of slices, scheduling: events lost\.200\sms$/,
    /^Possible freeze0\.850\ss/,
  ]);
  await expect(page.locator(".legend .hatched")).toHaveCount(2);
});

test("a slow frame that a spare buffer hid is told from one on time", async ({ page }) => {
  await openFixture(page);
  await expect(page.locator(".legend")).not.toContainText("spare buffer");
  await openFixture(page, "hidden");
  await expect(page.locator(".legend")).toContainText("Slow, but hidden by a spare buffer");
  await expect.poll(() => pixelsOf(page, ".frame-chart canvas", "frame-hidden")).toBeGreaterThan(0);
});

test("the report speaks Chinese, causes included", async ({ page }) => {
  await openFixture(page);
  await page.getByRole("button", { name: "中文" }).click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("4 帧中有 3 帧超时");
  await expect(page.locator("html")).toHaveAttribute("lang", "zh-Hans");
  await expect(page.getByRole("region", { name: "原因" })).toContainText("等待存储");
});

test("another app has its own verdict and address", async ({ page }) => {
  await openFixture(page);
  await page.getByRole("combobox", { name: "App" }).selectOption({ index: 1 });
  await page.reload();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("No frames to judge");
  await expect(page.getByRole("region", { name: "Culprits" })).toHaveCount(0);
});

test("another app's findings are folded away, and not said to be this one's", async ({ page }) => {
  await openFixture(page);
  await expect(page.getByRole("region", { name: "Findings" })).toContainText("For the app");
  await page.getByRole("combobox", { name: "App" }).selectOption({ index: 1 });
  await expect(page.getByText("Parse on another thread.")).toBeHidden();
  await page.getByText("1 finding about other processes").click();
  await expect(page.getByText("For that process")).toBeVisible();
  await expect(page.getByText("For the app")).toHaveCount(0);
});

test("a culprit's caveat stands wherever the culprit does", async ({ page }) => {
  await openFixture(page);
  for (const name of ["Biggest culprit", "Culprits", "Incidents"])
    await expect(page.getByRole("region", { name, exact: true })).toContainText("may include waits");
});

test("a trace without apps still shows its findings", async ({ page }) => {
  await openFixture(page, "no-apps");
  await expect(page.getByRole("heading", { level: 1 })).toContainText("shows no app");
  await expect(page.getByText("Parse on another thread.")).toBeVisible();
});

test("choosing a cause filters the lists and fades the other frames", async ({ page }) => {
  await openFixture(page);
  const painted = () => pixelsOf(page, ".frame-chart canvas", "wait");
  await expect.poll(painted).toBeGreaterThan(0);
  const before = await painted();
  await page.getByRole("region", { name: "Causes" }).getByText("Waiting for storage").click();
  await expect(page.getByRole("region", { name: "Culprits" }).getByRole("listitem")).toHaveText([
    /queryInbox/,
  ]);
  await expect(page.getByRole("region", { name: "Incidents" }).getByRole("listitem")).toHaveCount(1);
  await expect.poll(painted).toBeLessThan(before);
});

test("frames without a frame time leave a gap", async ({ page }) => {
  await openFixture(page);
  const onTime = () => pixelsOf(page, ".frame-chart canvas", "frame-on-time");
  await expect.poll(onTime).toBeGreaterThan(0);
  await page.getByRole("button", { name: "Time between frames" }).click();
  await expect.poll(onTime).toBe(0);
});

test("the flame graph merges callers, and zooms by keyboard", async ({ page }) => {
  await openFixture(page);
  const graph = page.getByRole("group", { name: "Flame graph" });
  await expect(graph.getByRole("button")).toHaveText(["All stacks shown", "main", "parse", "draw", "scan"]);
  await graph.getByRole("button", { name: "main: 10 samples, 100%" }).press("ArrowDown");
  await expect(graph.getByRole("button", { name: "parse: 8 samples, 80%" })).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(graph.getByRole("button")).toHaveText(["All stacks shown", "main", "parse", "scan"]);
});
