// node screenshot.js: records the simulated Android phone for a minute, and writes docs/workbench.png.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { chromium } from "@playwright/test";
import { launchOptions } from "./browsers.js";
import { Workbench } from "./tests/programs.js";

const SCENARIO = `
jank_every = 11
jank_ms = 50
leak_mb_per_s = 0.8
step = [
  {at = 14, cpu = 70, gpu_renderer = 55},
  {at = 28, cpu = 125, gpu_renderer = 80, jank_every = 5, jank_ms = 150},
  {at = 46, cpu = 45, gpu_renderer = 35, jank_every = 9, jank_ms = 90},
]`;
const SCENES = { Menu: 12, "Level 1": 14, "Boss fight": 18, Rewards: 14 };

const workbench = new Workbench();
const browser = await chromium.launch(launchOptions);
try {
  await workbench.start();
  const scenario = join(workbench.home, "scenario.toml");
  writeFileSync(scenario, SCENARIO);
  await workbench.plugIn("android", "--scenario", scenario);
  const page = await browser.newPage({ viewport: { width: 1280, height: 860 } });
  await page.goto(workbench.url);
  await page.getByRole("button", { name: "Record", exact: true }).click();
  for (const [name, seconds] of Object.entries(SCENES)) {
    await page.getByRole("textbox").fill(name);
    await page.keyboard.press("Enter");
    await page.waitForTimeout(seconds * 1000);
  }
  await page.getByRole("button", { name: "Stop" }).click();
  await page.getByRole("region", { name: "Statistics" }).waitFor();
  await page
    .getByRole("button", { name: /traced/ })
    .first()
    .click();
  await page.getByRole("link", { name: "Open the trace" }).waitFor();
  await page.screenshot({ path: "../docs/workbench.png" });
} finally {
  await browser.close();
  await workbench.stop();
}
