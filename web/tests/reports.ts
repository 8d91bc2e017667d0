import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { test as base, expect, type Page } from "@playwright/test";
import { program } from "./programs.js";

/** Fails a test whose page throws, breaks its content policy or asks for anything but itself. */
export const test = base.extend<object, { shared: { tab: Page; faults: string[] } }>({
  // Opening a window takes longer than most of these tests.
  shared: [
    async ({ browser }, use) => {
      const tab = await browser.newPage({ offline: true });
      const faults: string[] = [];
      tab.on("pageerror", (error) => faults.push(error.message));
      tab.on("console", (message) => message.type() === "error" && faults.push(message.text()));
      tab.on("request", (request) => request.isNavigationRequest() || faults.push(request.url()));
      await use({ tab, faults });
    },
    { scope: "worker" },
  ],
  page: async ({ shared: { tab, faults }, viewport }, use) => {
    if (viewport) await tab.setViewportSize(viewport);
    await tab.emulateMedia({ colorScheme: "light" });
    await use(tab);
    await tab.evaluate(() => localStorage.clear());
    expect(faults.splice(0)).toEqual([]);
  },
});

/** Writes a file that belongs to the running test, and returns its path. */
export function scratchFile(name: string, content: string | Buffer): string {
  mkdirSync(test.info().outputDir, { recursive: true });
  writeFileSync(test.info().outputPath(name), content);
  return test.info().outputPath(name);
}

async function openOutputOf(page: Page, name: string, args: string[]): Promise<void> {
  const html = execFileSync(program(name), args, { maxBuffer: Infinity, stdio: "pipe" });
  await page.goto(pathToFileURL(scratchFile("report.html", html)).href);
}

/** The report that tests/web/report_fixture.cpp makes. */
export const openFixture = (page: Page, variant = ""): Promise<void> =>
  openOutputOf(page, "report_fixture", [variant]);

export const openReportOf = (page: Page, trace: string, ...args: string[]): Promise<void> =>
  openOutputOf(page, "frameowl", ["analyze", trace, "--html", "-", ...args]);

/** How many pixels of a canvas have the colour of a CSS variable. */
export function pixelsOf(page: Page, canvas: string, token: string): Promise<number> {
  return page.locator(canvas).evaluate((element: HTMLCanvasElement, name) => {
    const wanted = parseInt(getComputedStyle(element).getPropertyValue(name).slice(1), 16) * 256 + 255;
    const image = element.getContext("2d")?.getImageData(0, 0, element.width, element.height);
    const pixels = new DataView(image?.data.buffer ?? new ArrayBuffer(0));
    let count = 0;
    for (let at = 0; at < pixels.byteLength; at += 4) if (pixels.getUint32(at) === wanted) count++;
    return count;
  }, `--${token}`);
}
