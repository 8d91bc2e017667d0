import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const folders = (process.env.PATH ?? "").split(delimiter);
const onPath = ["chromium", "chromium-browser", "google-chrome"]
  .flatMap((name) => folders.map((folder) => join(folder, name)))
  .find(existsSync);
const executablePath = process.env.CHROMIUM ?? onPath;
if (!executablePath) throw new Error("No Chromium is on PATH. Install it, or set CHROMIUM to its path.");

/** The system's browser, so that Playwright downloads none. */
export const launchOptions = { executablePath, args: ["--disable-gpu", "--disable-quic"] };
