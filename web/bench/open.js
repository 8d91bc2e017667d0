// node bench/open.js REPORT.html: prints the median milliseconds until the frame chart, and then the
// biggest culprit's timeline, have been painted.
import { pathToFileURL } from "node:url";
import { chromium } from "@playwright/test";
import { launchOptions } from "../browsers.js";
import { painted, quantile } from "./measure.js";

const RUNS = 5;

const browser = await chromium.launch(launchOptions);
const opening = [];
const clicking = [];
for (let run = 0; run < RUNS; run++) {
  const page = await browser.newPage();
  await page.goto(pathToFileURL(process.argv[2] ?? "").href);
  opening.push(await page.evaluate(painted, ".frame-chart canvas"));
  const clicked = await page.locator(".top-culprit button").evaluate((/** @type {HTMLElement} */ button) => {
    button.click();
    return performance.now();
  });
  clicking.push((await page.evaluate(painted, ".timeline .plot canvas")) - clicked);
  await page.close();
}
await browser.close();

console.log(`${quantile(opening, 0.5)} ${quantile(clicking, 0.5)}`);
