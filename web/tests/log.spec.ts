import { expect } from "@playwright/test";
import { violations } from "./axe";
import { test } from "./workbench";

test("the app's log is recorded on request, searched, and leads to its moment", async ({
  page,
  workbench,
}) => {
  await page.goto(workbench.url);
  await workbench.plugIn("android", "--scenario", "janky");
  await page.getByLabel("The app's log").check();
  await page.getByRole("button", { name: "Record", exact: true }).click();
  await expect(page.getByRole("region", { name: "Details" })).toContainText("Big jank");
  await page.getByRole("button", { name: "Stop" }).click();

  const log = page.getByRole("region", { name: "The app's log" });
  const lines = log.getByRole("listitem");
  await expect(lines.first()).toContainText(/W Owl.*Waited \d+ ms for <b>data<\/b>/);
  expect(await violations(page)).toEqual([]);
  await log.getByRole("searchbox").fill("owl nest");
  await expect(lines).toHaveCount(0);
  await log.getByRole("searchbox").fill("WAITED owl");
  await lines.first().getByRole("button").click();
  await expect(page).toHaveURL(/at=\d/);
});
