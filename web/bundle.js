// node bundle.js FILE.cpp: builds the report and the workbench, and writes them as the constants of
// report_page.h.
import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { build } from "esbuild";

const BUNDLED_PACKAGES = ["preact", "@fontsource-variable/inter"];

const hash = (/** @type {string} */ code) => `'sha256-${createHash("sha256").update(code).digest("base64")}'`;
const icon = encodeURIComponent(readFileSync("src/components/logo.svg", "utf8"));
const licences = BUNDLED_PACKAGES.map(
  (name) => `${name}\n\n${readFileSync(`node_modules/${name}/LICENSE`, "utf8")}`,
).join("\n\n");

/**
 * One file with everything in it, in two halves between which data can go.
 * @param {{entry: string, styles: string, allowed: string[], noScript: string}} page
 */
async function buildPage({ entry, styles, allowed, noScript }) {
  const { outputFiles } = await build({
    entryPoints: [entry, styles],
    outdir: "unused",
    write: false,
    bundle: true,
    minify: true,
    target: ["chrome111", "firefox121", "safari16.4"],
    loader: { ".woff2": "dataurl", ".svg": "dataurl" },
  });
  const output = (/** @type {string} */ extension) =>
    outputFiles.find((file) => file.path.endsWith(extension))?.text ?? "";
  const [script, style] = [output(".js"), output(".css")];
  const policy = [
    "default-src 'none'",
    `script-src ${hash(script)}`,
    `style-src ${hash(style)}`,
    "font-src data:",
    ...allowed,
    "base-uri 'none'",
    "form-action 'none'",
  ].join("; ");
  const top = `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Frameowl</title>
<link rel="icon" href="data:image/svg+xml,${icon}">
<style>${style}</style>
</head>
<body>
<noscript>${noScript}</noscript>
<div id="root"></div>
`;
  const bottom = `
<script>${script}</script>
<script type="text/plain" id="licences">${licences}</script>
</body>
</html>
`;
  return { top, bottom };
}

const report = await buildPage({
  entry: "src/report/main.tsx",
  styles: "src/styles/index.css",
  allowed: ["img-src data:"],
  noScript: "This report needs JavaScript. Save the file, and open it in a browser.",
});
const workbench = await buildPage({
  entry: "src/workbench/main.tsx",
  styles: "src/styles/workbench.css",
  allowed: ["img-src 'self' data:", "connect-src 'self'"],
  noScript: "The workbench needs JavaScript.",
});

// With its length given, a constant costs nothing when the program starts.
const constant = (/** @type {string} */ name, /** @type {string} */ text) =>
  `constinit const std::string_view ${name} = R"frameowl(${text})frameowl"sv;`;
const source = `// Written by web/bundle.js.
#include "output/html/report_page.h"
namespace frameowl::html {
using namespace std::string_view_literals;
${constant("kPageBeforeData", report.top)}
${constant("kPageAfterData", report.bottom)}
${constant("kWorkbenchPage", workbench.top + workbench.bottom)}
}
`;

const path = process.argv[2];
if (!path) throw new Error("usage: node bundle.js FILE.cpp");
mkdirSync(dirname(path), { recursive: true });
writeFileSync(path, source);
