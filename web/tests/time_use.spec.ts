import { expect } from "@playwright/test";
import { openFixture, test } from "./reports";

test("what stands out leads the page, and is not repeated among the findings", async ({ page }) => {
  await openFixture(page, "time-use");
  const leading = page.getByRole("region", { name: "What stands out" });
  await expect(leading.getByText("Mark its steps.")).toBeHidden();
  await leading.getByText("What to check").click();
  await expect(leading.getByText("Mark its steps.")).toBeVisible();
  await expect(page.getByText("parse: 2 calls.")).toHaveCount(1);
});

test("a start-up has its phases, each with its path and sections", async ({ page }) => {
  await openFixture(page, "time-use");
  await expect(page.getByRole("region", { name: "Start-up" }).locator(".phases > li")).toHaveText([
    /^Android prepares the launch50\.0\sms$/,
    /Application\.onCreate350\sms80\.0\sms\s+Waiting for storage.*parse<Feed> 300\sms$/,
  ]);
});

test("each table of the time has its rows, or says why it has none", async ({ page }) => {
  await openFixture(page, "time-use");
  const time = page.getByRole("region", { name: "Where the time went" });
  await expect(time.getByRole("row").nth(1)).toHaveText(/^parse<Feed>\s*UI thread\s*2300\sms250\sms/);
  await time.getByRole("button", { name: "Binder calls" }).click();
  await expect(time.getByRole("row").nth(1)).toHaveText(/^system_serverIPower::isOn1240\.0\sms/);
  await time.getByRole("button", { name: "Locks" }).click();
  await expect(time.locator(".empty")).toContainText("Not measured");

  await page.getByRole("button", { name: "中文" }).click();
  await expect(page.getByRole("region", { name: "时间花在了哪里" })).toContainText("UI 线程");
  await expect(page.getByRole("region", { name: "启动" })).toContainText("Android 准备启动");
});
