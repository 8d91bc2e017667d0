// node bench/workbench_live.js SECONDS: records one simulated phone with one tab open. Then it records eight
// for SECONDS with ten tabs: one scrolls through them all, one is stalled, and eight show the library.
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "@playwright/test";
import { launchOptions } from "../browsers.js";
import { Workbench } from "../tests/programs.js";
import { ask, quantile, report } from "./measure.js";

/** @typedef {{ticks: Record<string, number[]>, arrivals: number[], delays: number[]}} Seen */
/** @typedef {import("@playwright/test").BrowserContext} Context */
/** @typedef {{key: string, gaps: Record<string, number>}} Series */

const TABS = 10;
const PHONES = 8;
const ON_SCREEN_MS = 250;
const SCREEN = { width: 1920, height: 1080 };
const SCROLL_MS = 5000;
const seconds = Number(process.argv[2]);

/**
 * Runs in the page. Notes each tick, and the time from its publication until it arrives and, if its phone is
 * in the window, until a frame that shows it has been painted.
 */
function watchTicks() {
  /** @type {Seen} */
  const seen = { ticks: {}, arrivals: [], delays: [] };
  function awaitPaint(/** @type {{id: string, t: number, published_ms: number}} */ tick) {
    const pane = document.getElementById(`scene-${tick.id}`)?.closest(".live");
    const box = pane?.getBoundingClientRect();
    if (!box || box.bottom <= 0 || box.top >= innerHeight) return;
    const clock = pane?.querySelector("[role=timer]")?.textContent ?? "";
    const shown = clock.split(":").reduce((sum, part) => sum * 60 + Number(part), 0);
    if (shown >= tick.t) setTimeout(() => seen.delays.push(Date.now() - tick.published_ms));
    else requestAnimationFrame(() => awaitPaint(tick));
  }
  class Watched extends WebSocket {
    constructor(/** @type {string} */ url) {
      super(url);
      this.addEventListener("message", ({ data }) => {
        const event = /** @type {{type: string, id: string, t: number, published_ms: number}} */ (
          parse(String(data))
        );
        if (event.type !== "tick") return;
        (seen.ticks[event.id] ??= []).push(event.t);
        seen.arrivals.push(Date.now() - event.published_ms);
        requestAnimationFrame(() => awaitPaint(event));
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
  const gaps = series.find(({ key }) => key.endsWith(".frame.fps"))?.gaps ?? { absent: seconds };
  return Object.entries(gaps).reduce((sum, [reason, ticks]) => sum + (reason === "warmup" ? 0 : ticks), 0);
}

async function recordAll(/** @type {string} */ url, /** @type {number} */ duration) {
  const { devices } = /** @type {{devices: {id: string}[]}} */ (await ask(url, "phones"));
  const ids = [];
  for (const { id: phone } of devices) {
    const start = { phone, app: "com.example.owl", duration };
    ids.push(/** @type {{id: string}} */ (await ask(url, "live", start)).id);
  }
  await sleep((duration + 2) * 1000);
  for (const id of ids) await ask(url, `live/${id}/stop`, {});
  return ids;
}

async function openTab(/** @type {Context} */ context, /** @type {string} */ address) {
  const tab = await context.newPage();
  await tab.goto(address, { waitUntil: "networkidle" });
  return tab;
}

function reportDelays(/** @type {string} */ what, /** @type {number[]} */ delays) {
  const [median, most, worst] = [quantile(delays, 0.5), quantile(delays, 0.99), quantile(delays, 1)];
  report(
    `${what} after ${median} ms, 99% within ${most} (limit ${ON_SCREEN_MS}), at worst ${worst}`,
    most < ON_SCREEN_MS,
  );
}

async function measureOne(/** @type {Workbench} */ workbench, /** @type {Context} */ context) {
  await workbench.plugIn("android");
  const tab = await openTab(context, workbench.url);
  await recordAll(workbench.url, Math.min(seconds, 20));
  reportDelays("one phone: a value is on screen", (await seenBy(tab)).delays);
  await tab.close();
}

async function measureMany(/** @type {Workbench} */ workbench, /** @type {Context} */ context) {
  const { url } = workbench;
  await workbench.plugIn("android");
  await workbench.plugIn("ios", "--os", "16,16,18,18,26,26");
  const shown = await openTab(context, url);
  await shown.evaluate((period) => {
    const atEnd = () => scrollY + innerHeight >= document.documentElement.scrollHeight - 1;
    setInterval(() => scrollTo(0, atEnd() ? 0 : scrollY + innerHeight), period);
  }, SCROLL_MS);
  const stalled = await context.newCDPSession(await openTab(context, workbench.page("/library")));
  const others = [];
  while (others.length < TABS - 2) others.push(await openTab(context, workbench.page("/library")));
  await stalled.send("Debugger.enable");
  await stalled.send("Debugger.pause");
  // A tab behind others is painted once a second.
  await shown.bringToFront();

  const ids = await recordAll(url, seconds);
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
  reportDelays(
    "a tick reaches the library's tabs",
    seen.slice(1).flatMap(({ arrivals }) => arrivals),
  );
  reportDelays("eight phones in one tab: a value is on screen", seen[0]?.delays ?? []);
}

const workbench = new Workbench();
const browser = await chromium.launch(launchOptions);
try {
  await workbench.start();
  const context = await browser.newContext({ viewport: SCREEN });
  await context.addInitScript(watchTicks);
  await measureOne(workbench, context);
  await measureMany(workbench, context);
} finally {
  await browser.close();
  await workbench.stop();
}
