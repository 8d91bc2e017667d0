import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { test as base, expect, type Page } from "@playwright/test";
import { Workbench } from "./programs.js";

/** Gives each test a server with an empty library, and fails one whose page throws or asks another host. */
export const test = base.extend<{ workbench: Workbench }>({
  offline: false,
  workbench: async ({ context }, use) => {
    const workbench = new Workbench();
    const faults: string[] = [];
    try {
      const { origin } = new URL((await workbench.start()).url);
      context.on("weberror", (error) => faults.push(error.error().message));
      // The page shows a request that failed; the console only repeats it.
      context.on("console", (message) => {
        if (message.type() === "error" && !/^(Failed to load|WebSocket conn)/.test(message.text()))
          faults.push(message.text());
      });
      context.on(
        "request",
        (request) =>
          [origin, "file:"].some((own) => request.url().startsWith(own)) || faults.push(request.url()),
      );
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

/** Clicks a link, and returns the path of what it downloads. */
export async function download(page: Page, link: string | RegExp): Promise<string> {
  const started = page.waitForEvent("download");
  await page.getByRole("link", { name: link }).click();
  const file = await started;
  const path = test.info().outputPath(file.suggestedFilename());
  await file.saveAs(path);
  return path;
}
