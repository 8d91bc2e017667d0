import { expect } from "@playwright/test";
import { violations } from "./axe";
import { openFixture, pixelsOf, test } from "./reports";

for (const colorScheme of ["light", "dark"] as const) {
  test(`axe finds nothing in the ${colorScheme} theme`, async ({ page }) => {
    await page.emulateMedia({ colorScheme });
    await openFixture(page, "partial");
    await expect(page.locator("html")).toHaveCSS("color-scheme", colorScheme);
    expect(await violations(page)).toEqual([]);
    await page.getByRole("button", { name: "Show the evidence" }).click();
    await expect(page.getByRole("dialog")).toBeVisible();
    expect(await violations(page)).toEqual([]);
  });
}

test("charts follow a change of theme", async ({ page }) => {
  await openFixture(page);
  await page.getByRole("button", { name: "Switch to the dark theme" }).click();
  await expect(page.locator("html")).toHaveCSS("color-scheme", "dark");
  await expect.poll(() => pixelsOf(page, ".frame-chart canvas", "wait")).toBeGreaterThan(0);
});

test("nothing sticks out of a narrow window", async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 700 });
  await openFixture(page);
  const overflow = (selector: string) =>
    page.locator(selector).evaluate((box) => box.scrollWidth - box.clientWidth);
  expect(await overflow("html")).toBe(0);
  await page.getByRole("button", { name: "Show the evidence" }).click();
  expect(await overflow(".incident")).toBe(0);
});
