#include "analysis/frames/target.h"

#include "base/error.h"
#include "base/text.h"

namespace frameowl {
namespace {

std::optional<double> read_target(std::string_view text) {
  const std::optional<double> fps = to_real(trim(text));
  return fps && *fps >= kLeastTargetFps && *fps <= kMostTargetFps ? fps : std::nullopt;
}

}  // namespace

std::optional<double> parse_target_fps(std::string_view name, std::string_view text) {
  const std::optional<double> fps = read_target(text);
  if (fps || text.empty()) return fps;
  throw Error(Error::Kind::kUsage, say("{} is not a frame rate", name),
              say("Give a number from {:g} to {:g}, such as 60.", kLeastTargetFps, kMostTargetFps));
}

std::optional<double> target_of(const Run& run, std::optional<double> given) {
  const auto tag = run.capture.tags.find(kTargetTag);
  return given || tag == run.capture.tags.end() ? given : read_target(tag->second);
}

}  // namespace frameowl
