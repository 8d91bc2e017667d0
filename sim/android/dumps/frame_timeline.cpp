#include <fmt/core.h>

#include <algorithm>

#include "sim/android/dumps/window.h"

namespace frameowl::sim::android {
namespace {

constexpr std::size_t kDisplayFrames = 64;

// `start` is the first time of the dump. The actual present is not there while it is pending.
std::string timeline_table(std::string_view indent, Nanos start, Nanos shown, Nanos period, bool is_pending) {
  const double ms = to_ms(shown - start);
  const std::string work =
      fmt::format("\t{:10.2f}\t|\t{:10.2f}\t|", ms - 2 * to_ms(period), ms - to_ms(period));
  return fmt::format(
      "{0}\t\t    Start time\t\t|    End time\t\t|    Present time\n{0}Expected\t|{1}\t{2:10.2f}\n"
      "{0}Actual  \t|{1}{3}\n{0}{4:-<88}\n",
      indent, work, ms, is_pending ? "\t\tN/A" : fmt::format("\t{:10.2f}", ms), "");
}

}  // namespace

// A frame's present time is filled in at the next composition, so the last one never has it. Here the status
// bar is drawn once when the app stops.
std::string frame_timeline(Phone& phone, const Window& window, const std::string& layer) {
  const Nanos period = window.refresh_period();
  std::vector<std::pair<Nanos, std::string>> frames;
  for (const Nanos time :
       layer.empty() ? std::vector<Nanos>() : last_frames(phone.app(), window, kDisplayFrames - 1))
    frames.emplace_back(time, layer);
  const Nanos next = frames.empty() ? window.made : frames.back().first + period;
  const bool draws = !layer.empty() && !phone.app().frames({next - period / 2, next + period / 2}).empty();
  frames.emplace_back(next, draws ? layer : "StatusBar#7");

  const Nanos start = frames.front().first - 2 * period;
  std::string text = fmt::format("Number of display frames : {}\n", frames.size());
  for (std::size_t index = 0; index < frames.size(); ++index) {
    const auto& [shown, name] = frames[index];
    const bool is_pending = index + 1 == frames.size();
    const double distance = is_pending ? to_ms(kMonotonicAtStart + shown) : 0;
    text += fmt::format(
        "Display Frame {0}\nPrediction State : Valid\nJank Type : None\nVsync Period: {1:10f}\n"
        "Present delta: {2:10f}\nPresent delta % refreshrate:   0.000000\n{3}\n    Layer - TX - {4}\n"
        "    Token: -1\n    Is Buffer?: 1\n    Present State : Presented\n    Jank Type : None\n"
        "    Present delta: {2:10f}\n{5}\n",
        index, to_ms(period), distance, timeline_table("", start, shown, period, is_pending), name,
        timeline_table("    ", start, shown, period, is_pending));
  }
  return text;
}

}  // namespace frameowl::sim::android
