import { defineConfig } from "@playwright/test";
import { launchOptions } from "./chromium.js";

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
  use: { launchOptions, offline: true, viewport: { width: 1280, height: 800 } },
});
