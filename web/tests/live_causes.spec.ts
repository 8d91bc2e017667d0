import { expect } from "@playwright/test";
import { violations } from "./axe";
import { button, region, test } from "./workbench";

test("one tick box ranks causes while it records, and gives each jank its own", async ({
  page,
  workbench,
}) => {
  await page.goto(workbench.url);
  await workbench.plugIn("android", "--scenario", "binder-stall");
  await page.getByLabel("Find causes").check();
  await expect(page.getByLabel("Trace bad janks")).toHaveCount(0);
  await button(page, "Record").click();

  const worst = page.locator(".live .culprit").first();
  await expect(worst).toContainText("calling system_server", { timeout: 30_000 });
  expect(await violations(page)).toEqual([]);
  await page.reload();
  await expect(worst).toContainText("calling system_server");

  const details = region(page, "Details");
  await details
    .getByRole("button", { name: /Big jank/ })
    .first()
    .click();
  await expect(details.locator(".traced").first()).toContainText("calling system_server");

  await button(page, "Stop").click();
  await details
    .getByRole("button", { name: /traced/ })
    .first()
    .click();
  await expect(details.locator(".traced").first()).toContainText("calling system_server");
  await expect(details.locator(".moment-cause").getByRole("link")).toBeVisible();
});
