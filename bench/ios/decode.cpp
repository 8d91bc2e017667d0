#include <cstdio>
#include <ctime>

#include "devices/ios/codec/archive.h"
#include "devices/ios/codec/dtx.h"
#include "os/input_file.h"

// ios_decode_bench STREAM ROUNDS: prints the best CPU time of one pass in microseconds, and the sum of the
// FPS. appium_decode.cjs does the same work.
namespace frameowl::devices::ios {
namespace {

std::int64_t decode(const std::string& stream) {
  DtxDecoder decoder;
  decoder.feed(stream);
  std::int64_t fps = 0;
  while (const std::optional<DtxMessage> message = decoder.next()) {
    decode_dtx_arguments(message->arguments);
    if (!message->payload.empty())
      fps += unarchive(message->payload)["CoreAnimationFramesPerSecond"].integer().value_or(0);
  }
  return fps;
}

void measure(const std::string& stream, int rounds) {
  double best = 1e300;
  std::int64_t fps = 0;
  for (int batch = 0; batch < 7; ++batch) {
    const std::clock_t start = std::clock();
    for (int round = 0; round < rounds; ++round) fps = decode(stream);
    best = std::min(best, 1e6 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC / rounds);
  }
  std::printf("%.2f %lld\n", best, static_cast<long long>(fps));
}

}  // namespace
}  // namespace frameowl::devices::ios

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  try {
    frameowl::devices::ios::measure(frameowl::read_whole_file(argv[1], 1 << 20), std::stoi(argv[2]));
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
