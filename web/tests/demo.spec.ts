// `frameowl demo` as a new user meets it. tests/windows.sh also runs this against the Windows program.
import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { Workbench } from "./programs.js";
import { download, drop } from "./workbench";

test.use({ offline: false });

test("the demo's iPhone is recorded and exported, and a trace is opened", async ({ page }) => {
  const demo = new Workbench();
  try {
    await page.goto((await demo.start([], "demo")).url);
    await page.getByRole("button", { name: "Record", exact: true }).first().click();
    await expect(page.locator(".lane-legend").getByRole("button", { name: /^FPS/ })).toContainText(
      /\d\d\.\d\sFPS/,
    );
    await page.getByRole("textbox", { name: "Name of a scene" }).fill("首领");
    await page.keyboard.press("Enter");
    await expect(page.locator(".scene-row")).toHaveText("首领");
    await page.getByRole("button", { name: "Stop" }).click();
    await expect(page.getByRole("region", { name: "Scenes" }).getByRole("rowheader")).toContainText("首领");

    await page.getByRole("button", { name: "Export" }).click();
    expect(readFileSync(await download(page, /^CSV/), "utf8")).toContain("ios.frame.fps");
    await page.keyboard.press("Escape");

    await drop(page, "../examples/scroll.perfetto-trace", "滚动 trace.pftrace");
    await expect(page.getByRole("region", { name: "Causes" })).toBeVisible();
  } finally {
    await demo.stop();
  }
});
