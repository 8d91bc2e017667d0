// Starts `frameowl serve` with simulated phones, for the tests, the benchmark and the screenshot.
import { execFileSync, spawn } from "node:child_process";
import { randomInt } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout } from "node:timers/promises";

/** @typedef {import("node:child_process").ChildProcess} Child */

export const program = (/** @type {string} */ name) =>
  resolve(process.env.FRAMEOWL_BUILD ?? "../build/check", name);

/** Below those that the system hands out, one of which another socket could get before it is used. */
export async function freePort() {
  for (;;) {
    const port = randomInt(10000, 32768);
    const server = createServer().listen(port, "127.0.0.1");
    try {
      await once(server, "listening");
    } catch (error) {
      if (/** @type {NodeJS.ErrnoException} */ (error).code === "EADDRINUSE") continue;
      throw error;
    }
    await once(server.close(), "close");
    return String(port);
  }
}

/** @returns {Promise<string>} */
function firstLine(/** @type {Child} */ child) {
  return new Promise((found, fail) => {
    if (child.stdout) createInterface(child.stdout).once("line", found);
    child.once("error", fail).once("exit", () => fail(new Error(`${child.spawnargs.join(" ")} ended`)));
  });
}

export class Workbench {
  /** With the token. */
  url = "";
  home = mkdtempSync(join(tmpdir(), "frameowl-web-"));
  /** @type {Child[]} */
  #children = [];
  /** @type {Record<string, Child>} */
  #phones = {};
  #ports = { usbmuxd: "", adb: "" };

  /** Both addresses are ports of its own, so it never meets this computer's phones. */
  get environment() {
    return {
      ...process.env,
      ...Object.fromEntries(
        ["HOME", "FRAMEOWL_HOME", "ANDROID_USER_HOME", "TMPDIR"].map((name) => [name, this.home]),
      ),
      ...{
        ADB_USB: "0",
        ADB_EMU: "0",
        ADB_MDNS: "0",
        ADB_SERVER_SOCKET: undefined,
        ANDROID_SERIAL: undefined,
      },
      USBMUXD_SOCKET_ADDRESS: `127.0.0.1:${this.#ports.usbmuxd}`,
      FRAMEOWL_START_ADB: "0",
      ANDROID_ADB_SERVER_PORT: this.#ports.adb,
    };
  }

  #spawn(/** @type {string} */ command, /** @type {string[]} */ args) {
    const child = spawn(command, args, { env: this.environment, stdio: ["ignore", "pipe", "ignore"] });
    this.#children.unshift(child);
    return child;
  }

  /** @param {string[]} files To open. @param {"serve" | "demo"} command */
  async start(files = [], command = "serve") {
    this.#ports = { usbmuxd: await freePort(), adb: await freePort() };
    this.url = await firstLine(this.#spawn(program("frameowl"), [command, "--no-open", ...files]));
    return this;
  }

  /** As the next day: on another port, with the same home. */
  async restart() {
    await this.killServer();
    this.url = await firstLine(this.#spawn(program("frameowl"), ["serve", "--no-open"]));
  }

  async killServer() {
    await this.#end(this.#children.find((child) => child.spawnargs.includes("serve")));
  }

  /** @param {"ios" | "android"} platform */
  async takeAway(platform) {
    await this.#end(this.#phones[platform]);
  }

  async #end(/** @type {Child | undefined} */ child) {
    if (child?.kill("SIGKILL")) await once(child, "exit");
  }

  /**
   * Asks the server, as a script would.
   * @template Answer
   * @param {string} method @param {string} path @param {object} [body]
   * @returns {Promise<Answer>}
   */
  async ask(method, path, body) {
    const { origin, searchParams } = new URL(this.url);
    const response = await fetch(`${origin}/api/${path}`, {
      method,
      headers: { Authorization: `Bearer ${searchParams.get("token")}` },
      body: body instanceof Blob ? body : body && JSON.stringify(body),
    });
    if (!response.ok) throw new Error(`${method} ${path}: ${await response.text()}`);
    /** @type {unknown} */
    const answer = await response.json();
    return /** @type {Answer} */ (answer);
  }

  // A client that came too early would start a server of its own, which nobody ends.
  async #startAdb() {
    this.#spawn("adb", ["-L", `tcp:${this.#ports.adb}`, "server", "nodaemon"]);
    for (let attempt = 0; attempt < 400; attempt++) {
      const socket = connect(Number(this.#ports.adb), "127.0.0.1");
      const up = await once(socket, "connect").then(
        () => true,
        () => false,
      );
      socket.destroy();
      if (up) return;
      await setTimeout(25);
    }
    throw new Error("adb did not start");
  }

  /** @param {"ios" | "android" | "lab"} platform @param {string[]} args Of frameowl-sim. */
  async plugIn(platform, ...args) {
    const port = platform === "android" ? [] : ["--port", this.#ports.usbmuxd];
    const phone = (this.#phones[platform] = this.#spawn(program("frameowl-sim"), [
      platform,
      ...port,
      ...args,
    ]));
    const address = await firstLine(phone);
    if (platform === "ios") return;
    await this.#startAdb();
    execFileSync("adb", ["connect", address], { env: this.environment });
  }

  /** @param {"ios" | "android"} platform @param {"out" | "in"} cable */
  setCable(platform, cable) {
    this.#phones[platform]?.kill(cable === "out" ? "SIGUSR1" : "SIGUSR2");
  }

  /** The address of a page, such as "/library". */
  page(/** @type {string} */ path, language = "en") {
    return `${this.url.split("#")[0]}&lang=${language}#${path}`;
  }

  async stop() {
    const children = this.#children.splice(0).filter((child) => child.exitCode === null && !child.signalCode);
    // The server goes first, while its phones are still there.
    children.sort((a, b) => Number(b.spawnargs.includes("serve")) - Number(a.spawnargs.includes("serve")));
    for (const child of children) {
      child.kill();
      await once(child, "exit");
    }
    rmSync(this.home, { recursive: true, force: true });
  }
}
