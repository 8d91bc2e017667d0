// node screenshot.js: records the simulated Android phone for 40 s, and writes docs/workbench.png.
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
  {at = 9, cpu = 70, gpu_renderer = 55},
  {at = 19, fps = 48, cpu = 125, gpu_renderer = 80, jank_every = 5, jank_ms = 150},
  {at = 32, fps = 60, cpu = 45, gpu_renderer = 35, jank_every = 9, jank_ms = 90},
]`;
const SCENES = { Menu: 9, "Level 1": 10, "Boss fight": 13, Rewards: 8 };

const workbench = new Workbench();
const browser = await chromium.launch(launchOptions);
try {
  await workbench.start();
  const scenario = join(workbench.home, "scenario.toml");
  writeFileSync(scenario, SCENARIO);
  await workbench.plugIn("android", "--scenario", scenario);
  const page = await browser.newPage({ viewport: { width: 1280, height: 1500 } });
  await page.goto(workbench.url);
  await page.getByLabel("Target (FPS)").fill("60");
  await page.getByLabel("Find causes").check();
  await page.getByRole("button", { name: "Record", exact: true }).click();
  for (const [name, seconds] of Object.entries(SCENES)) {
    await page.getByRole("textbox", { name: "Name of a scene" }).fill(name);
    await page.keyboard.press("Enter");
    await page.waitForTimeout(seconds * 1000);
  }
  await page.getByRole("button", { name: "Stop" }).click();
  await page.getByRole("region", { name: "Statistics" }).waitFor();
  await page.getByRole("region", { name: "Result" }).waitFor();
  await page.waitForLoadState("networkidle");
  await page.waitForTimeout(1000);
  await page.screenshot({ path: "../docs/workbench.png" });
} finally {
  await browser.close();
  await workbench.stop();
}
