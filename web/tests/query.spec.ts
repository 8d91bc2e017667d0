import { expect } from "@playwright/test";
import { violations } from "./axe";
import { drop, test } from "./workbench";

const EXAMPLE = new URL("../../examples/scroll.perfetto-trace", import.meta.url).pathname;
const SQL = "select ts, dur, utid, name from thread_slice where name = 'shader_compile' order by dur desc";

test("a query is answered, saved, and leads to the timeline", async ({ page, workbench }) => {
  await page.goto(workbench.page("/explain"));
  await drop(page, EXAMPLE);
  await page.getByRole("link", { name: "Query" }).click();
  await page.getByRole("button", { name: "Time lost to each cause" }).click();
  const answer = page.getByRole("region", { name: "Answer" });
  await expect(answer).toContainText("shader-compile");
  await expect(answer).toContainText("is simulated");

  const editor = page.getByRole("textbox", { name: "SQL" });
  await editor.fill("select * from slices");
  await editor.press("Control+Enter");
  await expect(page.getByRole("alert")).toContainText("The nearest is the table slice");

  const kept = page.waitForResponse((reply) => /query-under.*slices/.test(reply.request().postData() ?? ""));
  await editor.fill(SQL);
  await kept;
  await page.reload();
  await expect(editor).toHaveValue(SQL);
  await page.getByRole("button", { name: "Run", exact: true }).click();
  await page.getByRole("textbox", { name: "Name to save it under" }).fill("<b>Shaders");
  await page.getByRole("button", { name: "Save", exact: true }).click();
  await page.getByRole("button", { name: "Remove <b>Shaders" }).click();
  await page.getByRole("button", { name: "Undo" }).click();
  await expect(page.getByRole("button", { name: "<b>Shaders", exact: true })).toBeVisible();
  await page.reload();
  await expect(page.getByRole("button", { name: "<b>Shaders", exact: true })).toBeVisible();
  await expect(answer.getByRole("link").first()).toBeVisible();
  expect(await violations(page)).toEqual([]);

  const asked = page.waitForResponse(/\/timeline\?/);
  await answer.getByRole("link").first().click();
  expect(await (await asked).text()).toContain("shader_compile");
  await expect(page).toHaveURL(/tab=timeline&view=[\d.]+_[\d.]+&thread=\d+/);
  await page.goBack();
  await expect(editor).toHaveValue(SQL);
});
