import { readFileSync } from "node:fs";
import type { Jobs } from "@api";
import { expect } from "@playwright/test";
import { violations } from "./axe";
import { scratchFile } from "./reports";
import { DUMP, EXAMPLE } from "./samples";
import { add, addGame, button, drop, region, test } from "./workbench";

test("a double click deletes one row, and the trash has it after a reload", async ({ page, workbench }) => {
  for (const name of ["a", "b", "c"]) await add(workbench, name, DUMP);
  await page.goto(workbench.page("/library"));
  const box = await button(page, "Delete").first().boundingBox();
  await page.mouse.move((box?.x ?? 0) + 10, (box?.y ?? 0) + 10);
  for (const clickCount of [1, 2]) {
    await page.mouse.down({ clickCount });
    await page.mouse.up({ clickCount });
    await expect(page.getByRole("rowheader")).toHaveCount(2);
  }
  await page.reload();
  await button(page, "Trash").click();
  await expect(page.getByRole("rowheader")).toHaveText(["c"]);
  expect(await violations(page)).toEqual([]);
  await button(page, "Restore").click();
  await expect(page.getByText("The trash is empty")).toBeVisible();
  await button(page, "All").click();
  await expect(page.getByRole("rowheader")).toHaveCount(3);
});

test("a double click starts one scene, which is renamed while it is recorded", async ({
  page,
  workbench,
}) => {
  await workbench.plugIn("ios");
  await page.goto(workbench.url);
  await button(page, "Record").dblclick();
  await page.getByRole("textbox", { name: "Name of a scene" }).fill("Bos");
  await button(page, "Start scene").dblclick();
  await button(page, "Scenes and markers").click();
  await page.getByRole("dialog").getByRole("textbox").fill("Boss");
  await button(page, "Save").click();
  await expect(page.locator(".scene-row")).toHaveText("Boss");
  await button(page, "Stop").click();
  await expect(region(page, "Scenes").getByRole("rowheader")).toHaveText([/^Boss/]);
});

test("scenes and markers are renamed and removed, and that is undone", async ({ page, workbench }) => {
  await page.goto(workbench.page(`/library/${await addGame(workbench)}`));
  const scenes = region(page, "Scenes").getByRole("rowheader");
  await button(page, "Scenes and markers").click();
  await page.getByRole("textbox", { name: "Marker at 0:40" }).fill("Loot");
  await button(page, "Remove “Level 1”").click();
  expect(await violations(page)).toEqual([]);
  await button(page, "Save").click();
  await expect(scenes).toHaveText([/^Menu\s*0:00–1:00/, /^首领战/]);
  await expect(page.locator(".mark-row")).toHaveText("Loot");
  await button(page, "Undo").click();
  await expect(scenes).toHaveCount(3);
});

test("an open budget stays its app's when a file of another is added", async ({ page, workbench }) => {
  await add(workbench, "owl", DUMP);
  await workbench.ask("POST", "budget?app=com.example.lark", { text: "[max]\nlate = 1" });
  await page.goto(workbench.page("/trends"));
  await button(page, "Budget").click();
  await page.getByRole("textbox", { name: "Limits" }).fill("[max]\nlate = 50");
  await drop(page, scratchFile("lark.txt", DUMP.replace("owl", "lark")));
  await expect(page.locator(".trend-choices option", { hasText: "lark" })).toHaveCount(1);
  await button(page, "Save").click();
  await expect(page.getByRole("dialog")).toHaveCount(0);
  expect(await workbench.ask("GET", "budget?app=com.example.lark")).toEqual({ text: "[max]\nlate = 1" });
  expect(await workbench.ask("GET", "budget?app=com.example.owl")).toEqual({ text: "[max]\nlate = 50" });
});

test("a config and the language outlast a restart, and replacing a config is undone @firefox", async ({
  page,
  workbench,
}) => {
  await page.goto(workbench.page("/configs"));
  const editor = page.locator(".editor textarea");
  await expect(editor).toHaveValue(/duration_ms/);
  const mine = `# </script>\n${(await editor.inputValue()).replace(/^duration_ms/m, "duratoin_ms")}`;
  await editor.fill(mine);
  for (const replacing of ["Fix what is certain", "Back to the preset"]) {
    await button(page, replacing).click();
    await expect(editor).not.toHaveValue(mine);
    await button(page, "Undo").click();
    await expect(editor).toHaveValue(mine);
  }
  await button(page, "中文").click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("配置");

  await workbench.restart();
  await page.goto(`${workbench.url}#/configs`);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("配置");
  await expect(editor).toHaveValue(mine);
});

test("typed notes outlast a click outside and Escape, and an error shows above them", async ({
  page,
  workbench,
}) => {
  await page.goto(workbench.page(`/library/${await add(workbench, "a", DUMP)}`));
  await page.getByRole("button", { name: "Rename" }).click();
  await page.getByLabel("Notes").fill("An hour of thought");
  await page.mouse.click(5, 400);
  for (let i = 0; i < 3; i++) await page.keyboard.press("Escape");
  await expect(page.getByRole("alert")).toContainText("not saved yet");
  await drop(page, scratchFile("milk.txt", "Milk."));
  await button(page.locator(".toast", { hasText: "Could not open milk.txt" }), "Close").click();
  await drop(page, EXAMPLE);
  await expect(page.locator(".toast")).toContainText("Added");
  await button(page, "Save").click();
  await expect(page.locator(".item-notes")).toHaveText("An hour of thought");
});

test("a capture shows its progress on every page, can be stopped, and pulls nobody away", async ({
  page,
  workbench,
}) => {
  await workbench.plugIn("android");
  await page.goto(workbench.page("/configs"));
  const editor = page.getByRole("textbox", { name: "Config" });
  await expect(editor).toHaveValue(/com\.example\.owl/);
  await editor.fill((await editor.inputValue()).replace(/^duration_ms: \d+/m, "duration_ms: 300000"));
  await button(page, "Capture").click();
  await page.getByRole("link", { name: "Metrics" }).click();
  await expect(page.getByRole("banner")).toContainText(/Capturing, 29\d s left/);
  await button(page, "Stop").click();
  await expect(page.locator(".toast")).toContainText("The trace is in your library");
  await expect(page).toHaveURL(/#\/metrics/);
  await button(page, "Open").click();
  await expect(region(page, "This result is partial")).toContainText("interrupted");
});

test("a query that never ends is cancelled, in the server too", async ({ page, workbench }) => {
  await page.goto(workbench.page(`/library/${await add(workbench, "a", readFileSync(EXAMPLE))}?tab=query`));
  const running = async () => (await workbench.ask<Jobs>("GET", "jobs")).jobs.length;
  await page
    .getByRole("textbox", { name: "SQL" })
    .fill("with recursive n(i) as (select 1 union all select i + 1 from n) select max(i) from n");
  await button(page, "Run").click();
  await expect.poll(running).toBe(1);
  await button(page, "Cancel").click();
  await expect.poll(running, { timeout: 10_000 }).toBe(0);
  await expect(page.getByText("Running the query")).toHaveCount(0);
  await expect(page.getByRole("textbox", { name: "SQL" })).toHaveValue(/recursive/);
});
