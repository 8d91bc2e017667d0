// From a trace, through `frameowl analyze --html`, to the page.
import { expect } from "@playwright/test";
import { openReportOf, pixelsOf, scratchFile, test } from "./reports";

/** Systrace text in which the UI thread draws thirty frames, and spends 200 ms of one in `name`. */
function traceWith(name: Buffer): string {
  const marker = (seconds: number, ...text: (string | Buffer)[]) => [
    `example.owl-100 (100) [000] ...1 ${seconds.toFixed(6)}: tracing_mark_write: `,
    ...text,
    "\n",
  ];
  const frames = Array.from({ length: 30 }, (_, frame) => {
    const start = 10 + frame / 60 + (frame > 20 ? 0.2 : 0);
    const end = start + (frame === 20 ? 0.203 : 0.003);
    return [
      ...marker(start, "B|100|Choreographer#doFrame"),
      ...marker(start + 0.001, "B|100|", frame === 20 ? name : "traversal"),
      ...marker(end - 0.001, "E|100"),
      ...marker(end, "E|100"),
    ];
  });
  const parts = ["# tracer: nop\n", ...frames.flat()];
  return scratchFile("trace.txt", Buffer.concat(parts.map((part) => Buffer.from(part))));
}

test("a click leads from the summary to a frame's culprit", async ({ page }) => {
  await openReportOf(page, traceWith(Buffer.from("decodeBitmap")));
  await expect(page.getByRole("region", { name: "Biggest culprit" })).toContainText("decodeBitmap");
  await page.getByRole("button", { name: "Show the evidence" }).click();
  await expect(page.locator(".breakdown").getByRole("button", { pressed: true })).toContainText(
    "decodeBitmap",
  );
  await expect(page.locator(".track-name", { hasText: "Culprit" })).toContainText("tid 100");
  await expect.poll(() => pixelsOf(page, ".timeline .plot canvas", "ui")).toBeGreaterThan(5000);
});

test("a slice named as markup shows as text", async ({ page }) => {
  const name = `</script><img src=x onerror="document.title='run'"><!--`;
  await openReportOf(page, traceWith(Buffer.from(name)));
  await page.getByRole("region", { name: "Culprits" }).getByText(name).click();
  const timeline = page.getByRole("application", { name: "Threads on the critical path" });
  await timeline.press("ArrowDown");
  await expect(timeline.getByRole("status")).toContainText(name);
  await expect(page.locator("img")).toHaveCount(0);
  await expect(page).toHaveTitle("trace.txt · Frameowl");
});

test("a slice's name need not be UTF-8", async ({ page }) => {
  await openReportOf(page, traceWith(Buffer.from("caf\xe9 \xff menu", "latin1")));
  await expect(page.getByRole("region", { name: "Biggest culprit" })).toContainText("caf menu");
});
