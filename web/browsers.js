// The system's browsers, so that Playwright downloads none.
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";

const folders = (process.env.PATH ?? "").split(delimiter);
const onPath = (/** @type {string[]} */ ...names) =>
  names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);

const executablePath = process.env.CHROMIUM ?? onPath("chromium", "chromium-browser", "google-chrome");
if (!executablePath) throw new Error("No Chromium is on PATH. Install it, or set CHROMIUM to its path.");

export const launchOptions = { executablePath, args: ["--disable-gpu", "--disable-quic"] };

/** Firefox 140, which Debian 12 has without its updates, lacks commands that Playwright sends. */
const canBeDriven = (/** @type {string} */ firefox) =>
  Number(/\d+/.exec(execFileSync(firefox, ["--version"], { encoding: "utf8" }))) > 140;

const installedFirefox = onPath("firefox-esr", "firefox");
/** Undefined if there is none. */
const firefoxPath =
  process.env.FIREFOX ?? (installedFirefox && canBeDriven(installedFirefox) ? installedFirefox : undefined);

/** Playwright cannot take a download from such a Firefox, so each worker's saves into a folder of its own. */
export const firefoxDownloads = resolve(
  `../build/web/test-results/downloads-${process.env.TEST_WORKER_INDEX}`,
);

export const firefoxOptions = {
  executablePath: firefoxPath,
  firefoxUserPrefs: {
    "browser.download.folderList": 2,
    "browser.download.dir": firefoxDownloads,
    "browser.download.alwaysOpenPanel": false,
  },
};
