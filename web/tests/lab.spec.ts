import { execFileSync } from "node:child_process";
import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { violations } from "./axe";
import { program } from "./programs.js";
import { test } from "./workbench";

const JITTER = 'tr:has([title="ios.frame.pacing_jitter"])';
const PLAN = `
[guards]
min_free_mib = 100
[trace]
seconds = 8
min_seconds = 7.5
sample_seconds = 4
[reference]
workload_seconds = 3
min_paired_seconds = 2
`;

test("the ledger keeps a simulated phone's evidence apart", async ({ page, workbench }) => {
  await workbench.plugIn("lab", "--os", "16");
  const plan = join(workbench.home, "plan.toml");
  writeFileSync(plan, PLAN);
  execFileSync(program("frameowl"), ["qualify", "reference", "--plan", plan, "--timeout", "60"], {
    env: workbench.environment,
    stdio: "ignore",
  });
  await page.goto(workbench.page("/lab"));
  const ledger = page.getByRole("group", { name: "Ledger" });
  const jitter = ledger.locator(JITTER).getByRole("cell");
  await expect(page.getByRole("heading", { name: /^0 of \d+ accepted on a real phone/ })).toBeVisible();
  await expect(jitter).toHaveText(["Simulated", "0/5", "No", "No", "No", "Not started"]);
  const next = page.getByRole("region", { name: "What to do next" });
  await expect(next).toContainText(/qualify smoke.*needs a Mac/);
  await page.getByRole("button", { name: "Simulated" }).click();
  await expect(next).toContainText("qualify rounds ios.frame.");
  await expect(jitter).toHaveText(["Simulated", "0/5", "Yes", "No", "No", /^OpenNot the default plan/]);
  expect(await violations(page)).toEqual([]);

  const attempts = join(workbench.home, "lab/attempts");
  const name = readdirSync(attempts).find((entry) => entry.endsWith("reference")) ?? "";
  writeFileSync(join(attempts, name, "note"), "");
  await page.goto(workbench.page("/lab?phone=simulated", "zh"));
  await expect(page.getByRole("row", { name: /与封存内容不符/ })).toContainText("note 是后来加入的");
  await expect(page.locator(JITTER)).toContainText("软件测试");
});
