import { runInNewContext } from "node:vm";
import { expect, test } from "@playwright/test";
import { buildSync } from "esbuild";

/** What src/text/format.ts exports. */
function formats() {
  const options = { entryPoints: ["src/text/format.ts"], bundle: true, globalName: "formats" };
  const code = buildSync({ ...options, write: false }).outputFiles[0]?.text;
  const page = {
    location: { search: "?lang=en" },
    document: { documentElement: {}, getElementById: () => null },
    URLSearchParams,
  };
  return runInNewContext(`${code}; formats`, page) as typeof import("../src/text/format");
}

test("times and coverage are rounded down, as in the terminal", () => {
  const { clock, coveredPercent } = formats();
  expect([32.9, 59.99, 60].map((time) => clock(time))).toEqual(["0:32", "0:59", "1:00"]);
  expect([39 / 40, 0.999, 0.29, 1].map(coveredPercent)).toEqual([97, 99, 29, 100]);
});
