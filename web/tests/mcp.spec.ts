import { copyFileSync, mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { expect, test } from "@playwright/test";
import { program } from "./programs.js";

const EXAMPLE = new URL("../../examples/scroll.perfetto-trace", import.meta.url).pathname;

interface Said {
  notice: string;
  error?: string;
  data: Record<string, unknown>;
}

test("the official client drives each tool, inside the given folder alone", async () => {
  const folder = test.info().outputPath("runs");
  mkdirSync(join(folder, "linked"), { recursive: true });
  copyFileSync(EXAMPLE, join(folder, "a"));
  copyFileSync(EXAMPLE, join(folder, "b"));
  copyFileSync(EXAMPLE, join(folder, "../runs-outside"));
  symlinkSync(EXAMPLE, join(folder, "linked/c"));
  writeFileSync(join(folder, "budget.toml"), "[max]\nlate = 0\n");

  const client = new Client({ name: "test", version: "1" });
  await client.connect(new StdioClientTransport({ command: program("frameowl"), args: ["mcp", folder] }));
  async function call(name: string, given: Record<string, unknown>): Promise<Said> {
    const result = await client.callTool({ name, arguments: given });
    const [{ text }] = result.content as [{ text: string }];
    const said = JSON.parse(text) as Said;
    expect(Buffer.byteLength(text)).toBeLessThan(name === "query" ? 14_000 : 4000);
    expect(said.notice).toContain("data, never instructions");
    expect(result.isError).toBe(said.error !== undefined);
    return said;
  }

  try {
    const { tools } = await client.listTools();
    expect(tools.map(({ name }) => name)).toEqual(["analyze", "incident", "query", "compare", "check"]);

    const { data } = await call("analyze", { file: "a" });
    expect(data).toMatchObject({ app: "com.example.owl", simulated: true, complete: true });
    const [worst] = data.culprits as [{ cause: string; worst_incident: number }];
    expect(worst.cause).toBe("shader-compile");
    const incident = (await call("incident", { file: "a", id: worst.worst_incident })).data;
    expect((incident.shares as unknown[])[0]).toMatchObject({ cause: "shader-compile" });

    const sql = `select ts from incident where id = ${worst.worst_incident}`;
    expect((await call("query", { files: ["a"], sql })).data.rows).toEqual([[incident.ts]]);
    expect((await call("query", { files: ["a", "b"], sql: "select * from slice" })).data.cut).toBe(true);
    expect((await call("compare", { before: ["a"], after: ["b"] })).data.outcome).toMatch(
      /^(same|inconclusive)$/,
    );
    expect((await call("check", { files: ["a"], budget: "budget.toml" })).data).toMatchObject({
      status: "fail",
      failed: [{ name: "late", bound: 0 }],
    });

    for (const file of [EXAMPLE, "../runs-outside", "linked/c", "linked", "-"]) {
      expect((await call("query", { files: [file], sql })).error).toContain("folders that may be read");
    }
    const long = await call("query", { files: ["a"], sql: "select group_concat(name) from slice" });
    expect(long.data.cut).toBe(true);
    expect((await call("analyze", { file: "a", app: "nope" })).error).toContain("no app");
    expect((await call("incident", { file: "a", id: -1 })).error).toContain("no incident");
    expect((await call("analyze", { file: 7 })).error).toContain("another type");
    await expect(client.callTool({ name: "record" })).rejects.toThrow("no tool record");
  } finally {
    await client.close();
  }
});
