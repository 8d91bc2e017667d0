// recording_fixture FILE [crash]: a simulated game's 90 s. Its boss fight runs at 40 FPS with janks, and its
// memory grows by 45 MiB a minute.
#include <string_view>

#include "recording/writer.h"

namespace frameowl {
namespace {

constexpr Nanos kLength = 90 * kSecond;
constexpr Nanos kFight = 60 * kSecond;

Nanos frame_time_at(Nanos time, int number) {
  const Nanos wobble = number % 7 * (100 * kMicrosecond);
  if (time < kFight) return 16'367 * kMicrosecond + wobble;
  return (number % 200 == 0 ? 140 : number % 200 == 100 ? 90 : 24) * kMillisecond + wobble;
}

void write_game(const std::string& path, bool crashes) {
  const RecordingInfo info = {
      .subject = {.platform = "ios",
                  .model = "iPhone15,2",
                  .os = "17.4",
                  .simulated = true,
                  .app_id = "com.example.owl",
                  .app_name = "Owl",
                  .app_version = "1.0"},
      .plan = {"ios", "com.example.owl", {"ios.frame.fps", "ios.app.cpu.usage", "ios.app.memory.footprint"}},
      .started_unix_ms = 1'790'000'000'000,
      .duration = kLength};
  recording::Writer writer(path, info, true);
  writer.add(Mark{0, Mark::kScene, "Menu"});
  writer.add(Mark{30 * kSecond, Mark::kScene, "Level 1"});
  writer.add(Mark{40 * kSecond, Mark::kMarker, "Chest"});
  writer.add(Mark{kFight, Mark::kScene, "首领战"});
  Present frame;
  int number = 0;
  Measured fps = Measured::missing("warmup");
  for (Nanos now = kSecond; now <= kLength; now += kSecond) {
    Tick tick = {now};
    for (; frame.time < now; frame.time += *frame.frame_time) {
      tick.frames.push_back(frame);
      frame.frame_time = frame_time_at(frame.time, ++number);
    }
    const double second = to_seconds(now);
    tick.samples = {{{"ios.frame.fps"}, fps},
                    {{"ios.app.cpu.usage"},
                     second == 71 ? Measured::missing("stale") : Measured(40 + second / 3 + number % 5)},
                    {{"ios.app.memory.footprint"}, (300 + 0.75 * second) * (1 << 20)}};
    fps = static_cast<double>(tick.frames.size());
    if (crashes && now == kLength) tick.marks = {{now - kSecond, Mark::kCrash}};
    writer.add(tick);
  }
  writer.finish(info);
}

}  // namespace
}  // namespace frameowl

int main(int argc, char** argv) {
  if (argc < 2) return 2;
  frameowl::write_game(argv[1], argc > 2 && std::string_view(argv[2]) == "crash");
}
