// @ts-check
// The work of decode.cpp, by appium-ios-device. Its stream plumbing is left out, which favours it.
const { readFileSync } = require("node:fs");
const { dirname, join } = require("node:path");
const { DTXDecoder } = require(
  join(dirname(require.resolve("appium-ios-device")), "lib/instrument/transformer/dtx-decode.js"),
);

const stream = readFileSync(process.argv[2]);
const rounds = Number(process.argv[3]);
const decoder = new DTXDecoder();
let fps = 0;
decoder.push = (/** @type {{selector?: Record<string, number>}} */ message) => {
  fps += message.selector?.CoreAnimationFramesPerSecond ?? 0;
};

let best = Infinity;
for (let batch = 0; batch < 7; batch++) {
  const start = process.cpuUsage();
  for (let round = 0; round < rounds; round++) {
    fps = 0;
    decoder._decode(stream);
  }
  const { user, system } = process.cpuUsage(start);
  best = Math.min(best, (user + system) / rounds);
}
console.log(best.toFixed(2), String(fps));
