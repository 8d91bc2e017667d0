// @ts-check
// Prints four graphics samples of the phone whose UDID is given, as appium-ios-device reads them.
const { services, INSTRUMENT_CHANNEL } = require("appium-ios-device");

/** @param {string} udid */
async function main(udid) {
  const channel = INSTRUMENT_CHANNEL.GRAPHICS_OPENGL;
  const instruments = await services.startInstrumentService(udid);
  let left = 4;
  await instruments.registerChannelCallback(channel, (/** @type {{selector: Record<string, number>}} */ { selector }) => {
    const fps = selector.CoreAnimationFramesPerSecond;
    console.log(JSON.stringify({ fps, renderer: selector["Renderer Utilization %"], tiler: selector["Tiler Utilization %"] }));
    if (--left === 0) process.exit(0);
  });
  await instruments.callChannel(channel, "setSamplingRate:", 5);
  await instruments.callChannel(channel, "startSamplingAtTimeInterval:", 0);
}

main(process.argv[2]);
