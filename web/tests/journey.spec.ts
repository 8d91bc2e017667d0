// From a phone being plugged in to an exported report, through the real server and simulated phones.
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { expect, type Page } from "@playwright/test";
import { violations } from "./axe";
import { pixelsOf } from "./reports";
import { download, test } from "./workbench";

const SCENE = `=Boss <img src=x onerror="document.title='run'">`;
const fps = (page: Page) => page.locator(".lane-legend").getByRole("button", { name: /^FPS/ });

for (const platform of ["ios", "android"] as const) {
  test(`the whole journey on ${platform}${platform === "android" ? " @firefox" : ""}`, async ({
    page,
    workbench,
  }) => {
    await page.emulateMedia({ colorScheme: platform === "ios" ? "light" : "dark" });
    const details = page.getByRole("region", { name: "Details" });

    await test.step("the phone appears, and is recorded", async () => {
      await page.goto(workbench.url);
      await expect(page.getByRole("heading", { name: "Plug in a phone" })).toBeVisible();
      await workbench.plugIn(platform, "--scenario", "janky");
      await expect(page.getByRole("combobox", { name: "App" })).toHaveValue("com.example.owl");
      await page.getByLabel("Take screenshots").check();
      await page.getByRole("button", { name: "Record", exact: true }).click();
      await expect(fps(page)).toContainText(/5\d\.\d\sFPS/);
    });

    await test.step("a scene is marked, and janks come", async () => {
      await page.getByRole("textbox", { name: "Name of a scene" }).fill(SCENE);
      await page.keyboard.press("Enter");
      await expect(page.locator(".scene-row")).toHaveText(SCENE);
      await expect(details).toContainText(platform === "android" ? "traced" : SCENE);
      expect(await violations(page)).toEqual([]);
    });

    await test.step("it survives the cable being pulled", async () => {
      workbench.setCable(platform, "out");
      await expect(page.getByText("The phone is disconnected")).toBeVisible();
      await expect(fps(page)).toContainText("disconnected");
      workbench.setCable(platform, "in");
      await expect(fps(page)).toContainText(/5\d\.\d\sFPS/);
      await expect(page.getByText("The phone is disconnected")).toHaveCount(0);
      await page.getByRole("button", { name: "Stop" }).click();
    });

    await test.step("the recording shows its scene, its gap and its jank", async () => {
      await expect(page.getByRole("region", { name: "Scenes" }).getByRole("rowheader")).toContainText(SCENE);
      await expect(
        page.getByRole("region", { name: "Statistics" }).getByRole("row", { name: /^FPS/ }),
      ).toContainText(/disconnected \d+\ss/);
      await expect.poll(() => pixelsOf(page, ".frames-lane canvas", "big-jank")).toBeGreaterThan(100);
      await details
        .getByRole("button", { name: platform === "android" ? /traced/ : /Big jank/ })
        .first()
        .click();
      await expect(details.getByRole("heading", { level: 2 })).toHaveText(/^Big jank · 1\d\d\sms$/);
      await expect(details.getByRole("img", { name: "The phone's screen" })).not.toHaveJSProperty(
        "naturalWidth",
        0,
      );
      await page.reload();
      await expect(details.getByRole("heading", { level: 2 })).toHaveText(/^Big jank/);
      expect(await violations(page)).toEqual([]);
    });

    await test.step("its cause is read", async () => {
      if (platform === "ios") {
        await expect(details).toContainText("No trace covers this jank");
        await details.getByText("GPU Device").click();
        await expect(details.locator("details[open]")).toContainText("device-gpu-source-once.v1");
        return;
      }
      const cause = await details.locator(".traced .cause-label").first().innerText();
      const lost = await details.locator(".traced strong").first().innerText();
      await details.getByRole("link", { name: "Open the trace" }).click();
      await expect(page.getByRole("dialog").locator(".breakdown .chosen")).toContainText(cause + lost);
      await expect(page.getByRole("dialog").locator(".track-name", { hasText: "Culprit" })).toBeVisible();
      await page.keyboard.press("Escape");
      await expect(page.getByRole("region", { name: "Causes" })).toContainText(cause);
      await page.getByRole("link", { name: "Back to the recording" }).click();
    });

    await test.step("it is exported", async () => {
      await page.getByRole("button", { name: "Export" }).click();
      const table = readFileSync(await download(page, /^CSV/), "utf8");
      expect(table.split("\n")[0]).toContain(`${platform}.frame.fps`);
      expect(table).not.toMatch(/(^|,)"?=Boss/m);
      await page.goto(pathToFileURL(await download(page, /^Report/)).href);
      await expect(page.getByRole("region", { name: "Simulated data" })).toBeVisible();
      await expect.poll(() => pixelsOf(page, ".frames-lane canvas", "big-jank")).toBeGreaterThan(100);
      await page.getByRole("region", { name: "Scenes" }).getByRole("button", { name: SCENE }).click();
      await expect(page.locator(".ruler-lane strong")).not.toContainText("Over 0:00");
      await expect(page.locator("img[src=x]")).toHaveCount(0);
      expect(await violations(page)).toEqual([]);
    });
  });
}

test("two phones record side by side, and go on without a tab", async ({ page, context, workbench }) => {
  await workbench.plugIn("ios", "--os", "16,26", "--scenario", "janky");
  await page.goto(workbench.url);
  for (const left of [1, 0]) {
    await page.getByRole("button", { name: "Record", exact: true }).first().click();
    await expect(page.getByRole("button", { name: "Record", exact: true })).toHaveCount(left);
  }
  await page.getByRole("button", { name: "Marker" }).first().click();
  await expect(page.getByText("Marker 1")).toBeVisible();
  await page.close();

  const tab = await context.newPage();
  await tab.goto(workbench.url);
  await expect(fps(tab)).toHaveText([/5\d\.\d\sFPS/, /5\d\.\d\sFPS/]);
  await expect(tab.getByText("Marker 1")).toBeVisible();
  const [left, right] = await Promise.all(
    (await tab.locator(".live").all()).map((pane) => pane.boundingBox()),
  );
  expect(right?.y).toBe(left?.y);

  // The keyboard alone finds a jank, and a drag narrows the numbers to its range.
  const pane = tab.locator(".live").first();
  const chart = pane.getByRole("application");
  await expect(pane.getByRole("button", { name: /Big jank/ }).first()).toBeVisible();
  await chart.press("ArrowRight");
  await expect(chart.getByRole("status")).toContainText("Big jank at");
  await chart.press("Enter");
  await expect(pane.getByRole("region", { name: "Details" })).toContainText("In that second");
  // A range that held the present would move on with it.
  await expect(pane.getByRole("timer")).not.toHaveText(/0:0[0-3]/);
  const width = (await chart.boundingBox())?.width ?? 0;
  await chart.dragTo(chart, {
    sourcePosition: { x: width / 30, y: 100 },
    targetPosition: { x: width / 10, y: 100 },
  });
  await expect(pane.locator(".stat", { hasText: "Coverage" })).toContainText("of 0:01–0:03");
});
