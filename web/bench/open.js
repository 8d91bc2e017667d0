// node bench/open.js REPORT.html: prints the median milliseconds until the frame chart, and then the
// biggest culprit's timeline, have been painted.
import { pathToFileURL } from "node:url";
import { chromium } from "@playwright/test";
import { launchOptions } from "../chromium.js";

const RUNS = 5;

/** Runs in the page. Resolves, in the frame after the canvas is painted, to the time since navigation. */
const painted = (/** @type {string} */ selector) =>
  /** @type {Promise<number>} */ (
    new Promise((resolve) => {
      const check = () => {
        const canvas = document.querySelector(selector);
        const ready = canvas instanceof HTMLCanvasElement && canvas.style.height !== "" && canvas.width > 0;
        requestAnimationFrame(ready ? () => resolve(performance.now()) : check);
      };
      check();
    })
  );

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

const median = (/** @type {number[]} */ times) => Math.round(times.sort((a, b) => a - b)[RUNS >> 1] ?? NaN);
console.log(`${median(opening)} ${median(clicking)}`);
