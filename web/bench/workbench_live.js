// node bench/workbench_live.js SECONDS: records eight simulated phones with ten tabs open. One shows them all,
// one is stalled, and eight show the library.
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "@playwright/test";
import { launchOptions } from "../chromium.js";
import { Workbench } from "../tests/programs.js";
import { ask, quantile, report } from "./measure.js";

/** @typedef {{ticks: Record<string, number[]>, delays: number[]}} Seen */
/** @typedef {{key: string, missing: Record<string, number>}} Series */

const TABS = 10;
const PHONES = 8;
const ON_SCREEN_MS = 250;
const seconds = Number(process.argv[2]);

/** Runs in the page. Notes each tick, and the time from its publication until the next frame is painted. */
function watchTicks() {
  /** @type {Seen} */
  const seen = { ticks: {}, delays: [] };
  class Watched extends WebSocket {
    constructor(/** @type {string} */ url) {
      super(url);
      this.addEventListener("message", ({ data }) => {
        const event = /** @type {{type: string, id: string, t: number, published_ms: number}} */ (
          parse(String(data))
        );
        if (event.type !== "tick") return;
        (seen.ticks[event.id] ??= []).push(event.t);
        requestAnimationFrame(() => setTimeout(() => seen.delays.push(Date.now() - event.published_ms)));
      });
    }
  }
  /** @type {(text: string) => unknown} */
  const parse = JSON.parse;
  Object.assign(globalThis, { WebSocket: Watched, seen });
}

const seenBy = (/** @type {import("@playwright/test").Page} */ tab) =>
  /** @type {Promise<Seen>} */ (tab.evaluate("seen"));

/** The seconds of a recording that lack their FPS, other than those of warming up. */
async function secondsLost(/** @type {string} */ url, /** @type {string} */ id) {
  const { series } = /** @type {{series: Series[]}} */ (await ask(url, `library/${id}/statistics`));
  const missing = series.find(({ key }) => key.endsWith(".frame.fps"))?.missing ?? { absent: seconds };
  return Object.entries(missing).reduce((sum, [reason, ticks]) => sum + (reason === "warmup" ? 0 : ticks), 0);
}

async function recordAll(/** @type {string} */ url) {
  const { devices } = /** @type {{devices: {id: string}[]}} */ (await ask(url, "phones"));
  const ids = [];
  for (const { id: phone } of devices) {
    const start = { phone, app: "com.example.owl", duration: seconds };
    ids.push(/** @type {{id: string}} */ (await ask(url, "live", start)).id);
  }
  await sleep((seconds + 2) * 1000);
  for (const id of ids) await ask(url, `live/${id}/stop`, {});
  return ids;
}

const workbench = new Workbench();
const browser = await chromium.launch(launchOptions);
try {
  const { url } = await workbench.start();
  await workbench.plugIn("ios", "--os", "16,16,18,18,26,26");
  await workbench.plugIn("android");
  await workbench.plugIn("android");
  const context = await browser.newContext();
  await context.addInitScript(watchTicks);
  const tabs = [];
  while (tabs.length < TABS) {
    const tab = await context.newPage();
    await tab.goto(tabs.length === 0 ? url : workbench.page("/library"), { waitUntil: "networkidle" });
    tabs.push(tab);
  }
  const [shown, stalled, ...others] = tabs;
  if (!shown || !stalled) throw new Error("too few tabs");
  const debugging = await context.newCDPSession(stalled);
  await debugging.send("Debugger.enable");
  await debugging.send("Debugger.pause");

  const ids = await recordAll(url);
  let lost = 0;
  for (const id of ids) lost += await secondsLost(url, id);
  report(
    `${ids.length} phones for ${seconds} s: ${lost} seconds without FPS`,
    ids.length === PHONES && lost === 0,
  );

  const seen = await Promise.all([shown, ...others].map(seenBy));
  const got = seen
    .flatMap(({ ticks }) => ids.map((id) => new Set(ticks[id]).size))
    .reduce((a, b) => a + b, 0);
  const due = seen.length * PHONES * seconds;
  report(`${seen.length} tabs beside a stalled one got ${got} of ${due} ticks`, got === due);
  const { delays } = await seenBy(shown);
  const [median, most] = [quantile(delays, 0.5), quantile(delays, 0.99)];
  report(
    `a value is on screen after ${median} ms, and 99% within ${most} (limit ${ON_SCREEN_MS})`,
    most < ON_SCREEN_MS,
  );
} finally {
  await browser.close();
  await workbench.stop();
}
