// The pages speak the user's language, and not the program's.
import { readFileSync } from "node:fs";
import { expect, type Page } from "@playwright/test";
import { violations } from "./axe";
import { DUMP, EXAMPLE } from "./samples";
import { add, addGame, button, region, test } from "./workbench";

const JARGON =
  /(?<![\w-])--[a-z-]+|\/api\/|\b[a-z]+(_[a-z0-9]+)+\b|\b(ios|android)\.[a-z]+\.[a-z]+|\d(\.\d+)?e[-+]\d|\b(NaN|undefined|Infinity)\b/g;

/** Code is what the user is to type, and a slice's name is the app's own. */
async function jargonOn(page: Page): Promise<string[]> {
  await expect(page.locator("[aria-busy=true], .spinner")).toHaveCount(0);
  const texts = await page.evaluate(() =>
    [...document.querySelectorAll("#root *")]
      .filter((element) => !element.closest("code, textarea, [translate=no], .where"))
      .flatMap((element) => [...element.childNodes].map((node) => (node instanceof Text ? node.data : ""))),
  );
  return [...new Set(texts.filter((text) => text.match(JARGON)))];
}

test("no page shows a flag, a route, an id or an exponent", async ({ page, workbench }) => {
  const [game, crash] = [await addGame(workbench, ["target_fps=60"]), await addGame(workbench, [], "crash")];
  const [dump, other] = [
    await add(workbench, "a", DUMP),
    await add(workbench, "b", DUMP.replace("owl", "lark")),
  ];
  const trace = await add(workbench, "c", readFileSync(EXAMPLE));
  for (const [path, showing] of [
    [`/library/${crash}`, "Statistics"],
    [`/library/${dump}`, "own numbers"],
    [`/library/${trace}?from=9e9&to=9.1e9`, "leave"],
    [`/compare?before=${game}&after=${crash}`, "Other metrics"],
    [`/compare?before=${dump}&after=${other}`, "different apps"],
    [`/compare?before=${dump}&after=${dump}&primary=nonsense`, "nonsense"],
    [`/compare?before=${game}&after=${game}&after_from=500`, "leave"],
    ["/trends?app=com.example.owl&device=iPhone15,2&kind=recording", "Builds"],
    ["/library", "target 60"],
    ["/lab", "needs a Mac"],
    ["/record", "Plug in a phone"],
  ] as const) {
    await page.goto(workbench.page(path));
    await expect(page.locator("main")).toContainText(showing);
    expect.soft(await jargonOn(page), path).toEqual([]);
  }
});

test("an old link gives a page that says what to do", async ({ page, workbench }) => {
  const { origin } = new URL(workbench.url);
  await page.goto(`${origin}/?token=old#/library`);
  await expect(page.getByRole("heading")).toHaveText(["This link is out of date", "此链接已过期"]);
  expect(await violations(page)).toEqual([]);
  await page.goto(workbench.url);
  await page.goto(`${origin}/api/library/gone/export?format=csv`);
  await page.getByRole("link", { name: "Open the library" }).click();
  await expect(page.getByText("Your library is empty")).toBeVisible();
});

test("an export shows that it is being made, and why it failed, above its dialog", async ({
  page,
  workbench,
}) => {
  const id = await add(workbench, "a", DUMP);
  await page.goto(workbench.page(`/library/${id}`));
  await button(page, "Export").click();
  await page.route(/export/, async (route) => {
    await expect(page.getByRole("dialog").locator(".spinner")).toBeVisible();
    await route.abort();
  });
  await page.getByRole("link", { name: /^Report/ }).click();
  await button(page.locator(".toast", { hasText: "does not answer" }), "Close").click();
});

for (const [language, headlines] of [
  ["en", "Headline numbers"],
  ["zh", "关键指标"],
] as const) {
  test(`Metrics finds each name that another page shows, in ${language}`, async ({ page, workbench }) => {
    const names = new Set<string>();
    const [game, trace] = [await addGame(workbench), await add(workbench, "a", readFileSync(EXAMPLE))];
    for (const path of [`/library/${game}`, `/library/${trace}`, `/compare?before=${trace}&after=${trace}`]) {
      await page.goto(workbench.page(path, language));
      await expect(
        path.includes("compare") ? page.locator(".outcome") : region(page, headlines),
      ).toBeVisible();
      await expect(page.locator(".spinner, .numbers-to-come")).toHaveCount(0);
      for (const name of await page
        .locator(
          ".stat dt, .lane-legend .name, .causes button > :first-child, .metric-changes .measure-title:not([title^=section])",
        )
        .allTextContents())
        names.add(name);
    }
    expect(names.size).toBeGreaterThan(30);
    await page.goto(workbench.page("/metrics", language));
    await expect(page.getByRole("article").first()).toBeVisible();
    const unfound = await page.getByRole("searchbox").evaluate(
      async (box: HTMLInputElement, all) => {
        const missed = [];
        for (const name of all) {
          box.value = name;
          box.dispatchEvent(new Event("input"));
          await new Promise((drawn) => setTimeout(drawn));
          if (!document.querySelector("article")) missed.push(name);
        }
        return missed;
      },
      [...names].map((name) => (language === "zh" ? name.replaceAll(" ", "") : name)),
    );
    expect(unfound).toEqual([]);
  });
}
