#include "output/compare/reason_words.h"

#include <fmt/core.h>

#include <algorithm>

#include "gate/compare/trial.h"

namespace frameowl::compare {
namespace {

// The other reasons read well without their hyphens.
constexpr std::pair<std::string_view, std::string_view> kWords[] = {
    {"partial-data", "the run is partial"},
    {"possible-freeze", "the app may have been frozen"},
    {"no-baseline", "no --baseline of this app, device and scene"},
    {"not-in-file", "not in the file"},
    {"no-start-up", "no start-up"},
    {"source-not-recorded", "its source was not recorded"},
    {"not-foreground", "the app was not in front"},
    {"not-running", "the app was not running"},
    {"no-ui-thread-data", "no data of the UI thread"},
    {"no-frame-timeline", "no FrameTimeline"},
    {"on-cable", "on a cable"},
    {"warmup", "still warming up"},
};

}  // namespace

std::string reason_words(std::string_view reason) {
  if (reason == "low-coverage")
    return fmt::format("measured in under {:.0f}% of the run", 100 * Value::kEnoughCoverage);
  for (const auto& [id, words] : kWords) {
    if (id == reason) return std::string(words);
  }
  std::string words(reason);
  std::ranges::replace(words, '-', ' ');
  return words;
}

}  // namespace frameowl::compare
