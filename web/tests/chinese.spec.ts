// No English sentence is left on a Chinese page, whether it is the page's own or the program's.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { expect, type Page } from "@playwright/test";
import { program } from "./programs.js";
import { scratchFile } from "./reports";
import { BENCHMARK, DUMP, EXAMPLE, SHORT_DELAYS } from "./samples";
import { addGame, download, drop, test } from "./workbench";

const REAL = "../../shared/captures/android/perfetto";
/** Names and units have none of the small words that hold a sentence together. */
const SMALL_WORDS =
  "a an and are at be by can for from has in is it its no not of on or than that the this to was were with";
const SMALL = `(?:${SMALL_WORDS.replaceAll(" ", "|")}|A|It|No|That|The|This)`;
const ENGLISH = new RegExp(`(?<![\\w./-])(?:${SMALL} [a-z]{2,}|[a-zA-Z]{2,} ${SMALL})(?![\\w./-])`, "g");
/** Android's own name for a slice. */
const SLICE_NAME = /Lock contention on a monitor lock|monitor contention with owner/g;

/** Folded text and what a screen reader says count too. Code, and names from a file, do not. */
async function englishOn(page: Page): Promise<string[]> {
  await expect(page.locator("[aria-busy=true], .spinner")).toHaveCount(0);
  const texts = await page.evaluate(() =>
    [...document.querySelectorAll("#root *")]
      .filter((element) => !element.closest("code, textarea, [translate=no]"))
      .flatMap((element) => [
        ...[...element.childNodes].map((node) => (node instanceof Text ? node.data : "")),
        ...["aria-label", "title", "placeholder", "alt"].map((name) => element.getAttribute(name) ?? ""),
      ]),
  );
  return [...new Set(texts.filter((text) => text.replaceAll(SLICE_NAME, "").match(ENGLISH)))];
}

async function expectChinese(page: Page, showing: string | RegExp): Promise<void> {
  await expect(page.locator("#root")).toContainText(showing);
  expect.soft(await englishOn(page), page.url()).toEqual([]);
}

async function openReport(page: Page, ...args: string[]): Promise<void> {
  const { stdout } = spawnSync(program("frameowl"), [...args, "--html", "-"], { maxBuffer: Infinity });
  await page.goto(pathToFileURL(scratchFile("report.html", stdout)).href);
}

test("a report opens in the language that it was made in, and holds the other too", async ({ page }) => {
  await openReport(page, "analyze", EXAMPLE);
  expect((await englishOn(page)).length).toBeGreaterThan(10);
  const english = await page.locator("main").innerText();
  await page.getByRole("button", { name: "中文" }).click();
  await expectChinese(page, "首要根源");

  await openReport(page, "analyze", EXAMPLE, "--lang", "zh");
  await page.getByRole("button", { name: "查看证据" }).click();
  await expectChinese(page, "常见解决办法");
  await page.getByRole("button", { name: "调用树" }).click();
  await expectChinese(page, "自身");
  await page.keyboard.press("Escape");
  await page.getByRole("button", { name: "English" }).click();
  await expect(page.locator("main")).toHaveText(english, { useInnerText: true });

  await openReport(
    page,
    "compare",
    "--before",
    EXAMPLE,
    "--after",
    EXAMPLE,
    "--after-to",
    "1",
    "--lang",
    "zh",
  );
  await expectChinese(page, "修改前");
});

test("reports of real traces", async ({ page }) => {
  test.skip(!existsSync("../../shared"), "needs the real captures in ../shared");
  for (const fault of ["binder_spam", "native_heap", "thread_spam"]) {
    await openReport(
      page,
      "analyze",
      `${REAL}/cuttlefish_a16_${fault}_before.perfetto-trace`,
      "--lang",
      "zh",
    );
    await expectChinese(page, "com.example.perfetto");
  }
});

test("files, their faults, and the pages about them", async ({ page, workbench }) => {
  await page.goto(workbench.page("/explain", "zh"));
  await expectChinese(page, "Perfetto");
  await drop(page, scratchFile("notes.txt", "Milk."));
  await expectChinese(page, "notes.txt");
  const whole = readFileSync(EXAMPLE);
  for (const [name, content, showing] of [
    ["cut.pftrace", whole.subarray(0, whole.length - 1001), "此结果不完整"],
    ["dump.txt", DUMP, "文件自带的数值"],
    ["benchmark.json", BENCHMARK, "Feed"],
    ["whole.pftrace", whole, "首要根源"],
  ] as const) {
    await drop(page, scratchFile(name, content));
    await expectChinese(page, showing);
  }
  await page.getByRole("link", { name: "查询" }).click();
  await expectChinese(page, "thread_state");
  await page.goto(workbench.page("/compare", "zh"));
  await page.getByRole("checkbox", { name: /修改前.*cut/ }).check();
  await page.getByRole("checkbox", { name: /修改后.*whole/ }).check();
  await expectChinese(page, "主要指标");
  for (const [path, showing] of [
    ["/library", "dump.txt"],
    ["/library/nothing", "回收站"],
    ["/trends", "预算"],
    ["/metrics?platform=ios", "ios.frame.fps"],
    ["/metrics?platform=android", "android.frame.fps"],
    ["/metrics", "fps_low_1pct"],
    ["/lab", "下一步"],
    ["/library?kind=trash", "回收站是空的"],
    ["/record", "请连接手机"],
  ] as const) {
    await page.goto(workbench.page(path, "zh"));
    await expectChinese(page, showing);
  }
});

test("verdicts, trends, the workbook, and failures that libraries word", async ({ page, workbench }) => {
  const [game, crash] = [await addGame(workbench, ["target_fps=60"]), await addGame(workbench, [], "crash")];
  await workbench.ask("POST", "budget?app=com.example.owl", {
    text: "[max]\nlate = 0\n[scene.boss.min]\nfps = 50",
  });
  for (const [path, showing] of [
    [`/library/${crash}`, "应用崩溃了"],
    [`/compare?before=${game}&after=${crash}&by_scene=true`, "其他指标"],
    [`/compare?before=${game}&after=gone&primary=x`, "取消勾选"],
    [`/compare?before=${game}&after=${game}&primary=x`, "重试"],
    [`/library/${game}?tab=query&sql=selec`, "selec"],
    ["/trends", "不起作用"],
    [`/library/${game}`, "内存泄漏"],
  ] as const) {
    await page.goto(workbench.page(path, "zh"));
    await expectChinese(page, showing);
  }
  for (const budget of ["[max", "[max]\nlate = 0\nlate = 1", "[max]\nfps = '3 MiB'"]) {
    await page.getByRole("button", { name: "预算" }).click();
    await page.getByRole("textbox", { name: "限制" }).fill(budget);
    await page.getByRole("button", { name: "保存" }).click();
    await expect(page.getByRole("alert")).toBeVisible();
    await expectChinese(page, "行");
    await page.getByRole("button", { name: "取消" }).click();
  }
  for (const [name, content] of [
    ["bad.xml", SHORT_DELAYS.replace("</row>", "</wrong></row>")],
    ["bad.gz", Buffer.from("1f8b0800000000000003ffffffffffffffffffff", "hex")],
    ["bad.zip", `PK\x03\x04${"\0".repeat(200)}`],
    ["bad.json", '{"benchmarks": [1,,]}'],
    ["bad.frameowl", readFileSync("../tests/recording/versions/1-ios.frameowl").fill(255, 200, 9000)],
  ] as const) {
    await drop(page, scratchFile(name, content));
    await expectChinese(page, `无法打开 ${name}`);
  }

  await page.getByRole("button", { name: "导出" }).click();
  const { stdout } = spawnSync(
    "unzip",
    ["-p", await download(page, /^Excel/), "xl/workbook.xml", "xl/worksheets/sheet[12].xml"],
    { encoding: "utf8" },
  );
  const cells = [...stdout.matchAll(/<t[^>]*>([^<]*)<\/t>|sheet name="(.*?)"/g)].map(
    ([, cell, sheet]) => cell ?? sheet ?? "",
  );
  expect(cells.length).toBeGreaterThan(60);
  expect(
    cells.filter((cell) =>
      /[A-Z][a-z]{3,}|[a-z]{2,} [a-z]{3,}/.test(
        cell.replaceAll(/Frameowl|iPhone|Footprint|Menu|Level|Low/g, ""),
      ),
    ),
  ).toEqual([]);
});

test("lint's problems, and an estimate", async ({ page, workbench }) => {
  await page.goto(workbench.page("/configs", "zh"));
  await expectChinese(page, "MiB");
  await page
    .getByRole("textbox", { name: "配置" })
    .fill('duratoin_ms: 1\ndata_sources { config { name: "linux.ftrace" } }');
  await expectChinese(page, "duratoin_ms");
});

test("doctor's advice", async ({ page, workbench }) => {
  await workbench.plugIn("ios", "--scenario", "locked");
  await page.goto(workbench.page("/record", "zh"));
  await page.getByRole("button", { name: "检查手机" }).click();
  await expect(page.getByRole("dialog").getByRole("img", { name: "异常" })).toBeVisible();
  await expectChinese(page, "解锁");
});

test("a recording with a gap: live, finished, and as a report", async ({ page, workbench }) => {
  await workbench.plugIn("android", "--scenario", "janky");
  await page.goto(workbench.page("/record", "zh"));
  await page.getByRole("button", { name: "录制", exact: true }).click();
  const traced = page.getByRole("button", { name: /有 Trace/ }).first();
  await traced.click({ timeout: 60_000 });
  workbench.setCable("android", "out");
  await expect(page.locator(".interruption")).not.toBeEmpty();
  await expectChinese(page, "打开 Trace");
  await page.getByRole("button", { name: "停止" }).click();
  await expectChinese(page, "未观测");
  await page.getByRole("button", { name: "导出" }).click();
  await page.goto(pathToFileURL(await download(page, /^报告/)).href);
  await traced.click();
  await expectChinese(page, "调用树");
});

test("one server answers each reader in their own language", async ({ page, workbench }) => {
  await page.goto(workbench.page("/explain", "zh"));
  await drop(page, EXAMPLE);
  await expect(page.locator(".culprit").first()).toContainText("着色器");
  await page.getByRole("button", { name: "English" }).click();
  await expect(page.locator(".culprit").first()).toContainText("shader");
  await expect(page.locator("main")).not.toContainText(/\p{Script=Han}/u);
});
