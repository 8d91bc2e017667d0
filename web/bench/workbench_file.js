// node bench/workbench_file.js FILE [SPIKES]: the first chart and the zooms of a trace, or of a recording
// with the spikes that long_recording printed.
import { readFileSync } from "node:fs";
import { chromium } from "@playwright/test";
import { launchOptions } from "../browsers.js";
import { Workbench } from "../tests/programs.js";
import { ask, painted, quantile, report } from "./measure.js";

const FIRST_CHART_MS = 2000;
const ZOOM_MS = 50;
/** So many in, and as many out again, twice. */
const ZOOMS = 10;
const [file = "", spikesFile] = process.argv.slice(2);
const kind = spikesFile ? "eight hours" : "trace";

/**
 * Runs in the page. Gives the time from the key to the next frame, and how long the server took over the finer
 * data, if the page needed any.
 */
async function zoom(/** @type {Element} */ plot, /** @type {string} */ key) {
  const pause = (/** @type {number} */ ms) => new Promise((done) => setTimeout(done, ms));
  performance.clearResourceTimings();
  const start = performance.now();
  plot.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  await new Promise(requestAnimationFrame);
  await pause(0);
  const repaint = performance.now() - start;
  await pause(500);
  const requests = performance
    .getEntriesByType("resource")
    .filter(({ name }) => /\/(series|frames|timeline)\?/.test(name));
  return { repaint, answer: Math.max(0, ...requests.map(({ duration }) => duration)) };
}

async function measureZooms(/** @type {import("@playwright/test").Locator} */ plot) {
  // A chart out of sight is not painted at once.
  await plot.scrollIntoViewIfNeeded();
  const steps = [];
  for (const key of "wsws")
    for (let step = 0; step < ZOOMS; step++) steps.push(await plot.evaluate(zoom, key));
  const figures = {
    "a zoom is painted": steps.map(({ repaint }) => repaint),
    "its finer data has come": steps.map(({ answer }) => answer).filter((ms) => ms > 0),
  };
  for (const [what, times] of Object.entries(figures)) {
    const [median, most, worst] = [quantile(times, 0.5), quantile(times, 0.95), quantile(times, 1)];
    report(
      `${kind}: ${what} after ${median} ms, 95% within ${most} (limit ${ZOOM_MS}), at worst ${worst}`,
      most < ZOOM_MS,
    );
  }
}

async function checkSpikes(/** @type {string} */ url, /** @type {string} */ item) {
  const frames = /** @type {{max_ms: number[]}} */ (await ask(url, `${item}/frames`));
  const { series } = /** @type {{series: {min: number[]}[]}} */ (
    await ask(url, `${item}/series?metrics=ios.frame.fps`)
  );
  const spikes = readFileSync(spikesFile ?? "", "utf8")
    .trim()
    .split("\n");
  const dips = series[0]?.min.filter((fps) => fps > 0 && fps < 55) ?? [];
  const shown = spikes.filter((line, place) => {
    const [, ms = NaN, fps = NaN] = line.split(" ").map(Number);
    return frames.max_ms.includes(ms) && dips[place] === fps;
  });
  report(
    `${kind}: the whole shows ${shown.length} of ${spikes.length} spikes`,
    shown.length === spikes.length,
  );
}

const workbench = new Workbench();
const browser = await chromium.launch(launchOptions);
try {
  const { url } = await workbench.start([file]);
  const item = new URL(url).hash.slice(2);
  const page = await browser.newPage();
  // The server has not kept the file in memory, so this includes reading it.
  await page.goto(url);
  const first = Math.round(
    await page.evaluate(painted, spikesFile ? ".frames-lane canvas" : ".frame-chart canvas"),
  );
  report(`${kind}: first chart after ${first} ms (limit ${FIRST_CHART_MS})`, first < FIRST_CHART_MS);
  await page.waitForLoadState("networkidle");
  if (spikesFile) await checkSpikes(url, item);
  else await page.goto(`${url}?tab=timeline`);
  await measureZooms(page.locator(spikesFile ? ".time-charts .plot" : ".whole-timeline .plot"));
} finally {
  await browser.close();
  await workbench.stop();
}
