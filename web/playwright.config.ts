import { defineConfig } from "@playwright/test";
import { firefoxOptions, launchOptions } from "./browsers.js";

if (!firefoxOptions.executablePath)
  console.warn("The tests in Firefox are skipped. Install one later than 140, or set FIREFOX to its path.");

export default defineConfig({
  testDir: "tests",
  outputDir: "../build/web/test-results",
  reporter: "list",
  // The journeys mostly wait for their phones.
  workers: 2,
  fullyParallel: true,
  timeout: 120_000,
  expect: { timeout: 20_000 },
  forbidOnly: true,
  use: { offline: true, viewport: { width: 1280, height: 800 } },
  projects: [
    { name: "chromium", use: { launchOptions } },
    // An ordinary Firefox is driven through WebDriver BiDi, which Playwright's types do not name yet.
    ...(firefoxOptions.executablePath
      ? [
          {
            name: "firefox",
            grep: /@firefox/,
            use: { browserName: "_bidiFirefox" as "firefox", launchOptions: firefoxOptions },
          },
        ]
      : []),
  ],
});
