import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, renameSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import type { Item } from "@api";
import { test as base, expect, type Locator, type Page } from "@playwright/test";
import { program, Workbench } from "./programs.js";
import { scratchFile } from "./reports";
import { firefoxDownloads } from "../browsers.js";

/** Gives each test a server with an empty library, and fails one whose page throws or asks another host. */
export const test = base.extend<{ workbench: Workbench }>({
  offline: false,
  workbench: async ({ context }, use) => {
    const workbench = new Workbench();
    const faults: string[] = [];
    try {
      await workbench.start();
      const origins = new Set<string>();
      const isOwn = (url: string): boolean =>
        [...origins.add(new URL(workbench.url).origin), "file:", "blob:", "data:"].some((own) =>
          url.startsWith(own),
        );
      context.on("weberror", (error) => faults.push(error.error().message));
      // The page shows a request that failed; the console only repeats it.
      context.on("console", (message) => {
        if (message.type() === "error" && !/^(Failed to load|WebSocket conn)/.test(message.text()))
          faults.push(message.text());
      });
      context.on("request", (request) => isOwn(request.url()) || faults.push(request.url()));
      await use(workbench);
    } finally {
      await workbench.stop();
    }
    expect(faults).toEqual([]);
  },
});

/** As from a file manager. */
export async function drop(page: Page, path: string, name = basename(path)): Promise<void> {
  const dataTransfer = await page.evaluateHandle(
    ([fileName, encoded]) => {
      const transfer = new DataTransfer();
      transfer.items.add(
        new File([Uint8Array.from(atob(encoded), (letter) => letter.charCodeAt(0))], fileName),
      );
      return transfer;
    },
    [name, readFileSync(path, "base64")] as const,
  );
  await expect(page.getByRole("navigation")).toBeVisible();
  await page.dispatchEvent("main", "dragover", { dataTransfer });
  await page.dispatchEvent("main", "drop", { dataTransfer });
}

async function downloadInFirefox(link: Locator): Promise<string> {
  mkdirSync(firefoxDownloads, { recursive: true });
  await link.click();
  // A file that is still coming has a second, whose name ends in .part.
  const sizes = (): number[] =>
    readdirSync(firefoxDownloads).map((name) =>
      name.endsWith(".part") ? 0 : statSync(join(firefoxDownloads, name)).size,
    );
  await expect.poll(() => sizes().map(Boolean)).toEqual([true]);
  const [name = ""] = readdirSync(firefoxDownloads);
  const path = scratchFile(name, "");
  renameSync(join(firefoxDownloads, name), path);
  return path;
}

/** Clicks a link, and returns the path of what it downloads. */
export async function download(page: Page, link: string | RegExp): Promise<string> {
  if (test.info().project.name === "firefox")
    return downloadInFirefox(page.getByRole("link", { name: link }));
  const started = page.waitForEvent("download");
  await page.getByRole("link", { name: link }).click();
  const file = await started;
  const path = test.info().outputPath(file.suggestedFilename());
  await file.saveAs(path);
  return path;
}

/** Puts a file into the library, and returns its id. */
export async function add(
  workbench: Workbench,
  name: string,
  content: string | Buffer,
  tags?: string[],
): Promise<string> {
  const { id } = await workbench.ask<Item>(
    "POST",
    `library?name=${encodeURIComponent(name)}`,
    new Blob([content as string]),
  );
  if (tags) await workbench.ask("PATCH", `library/${id}`, { tags });
  return id;
}

/** The path of the recording that tests/web/recording_fixture.cpp makes. */
export function gameFile(variant = ""): string {
  const path = scratchFile(`game${variant}.frameowl`, "");
  execFileSync(program("recording_fixture"), [path, variant]);
  return path;
}

export const addGame = (workbench: Workbench, tags?: string[], variant = ""): Promise<string> =>
  add(workbench, `game${variant}`, readFileSync(gameFile(variant)), tags);

export const button = (within: Page | Locator, name: string): Locator =>
  within.getByRole("button", { name, exact: true });
export const region = (page: Page, name: string): Locator => page.getByRole("region", { name, exact: true });
