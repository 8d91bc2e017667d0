// The system's browsers, so that Playwright downloads none.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const folders = (process.env.PATH ?? "").split(delimiter);
const onPath = (/** @type {string[]} */ ...names) =>
  names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);

const executablePath = process.env.CHROMIUM ?? onPath("chromium", "chromium-browser", "google-chrome");
if (!executablePath) throw new Error("No Chromium is on PATH. Install it, or set CHROMIUM to its path.");

export const launchOptions = { executablePath, args: ["--disable-gpu", "--disable-quic"] };

/** Undefined if there is none. */
export const firefoxPath = process.env.FIREFOX ?? onPath("firefox-esr", "firefox");
