#pragma once

#include <optional>
#include <string>

#include "analysis/frames/target.h"
#include "base/duration.h"
#include "base/error.h"
#include "base/parallel.h"
#include "cli/command.h"

// The values of flags that several commands have.
namespace frameowl::cli {

// Part of reading is serial, and past eight threads only memory grows.
inline int default_threads() { return static_cast<int>(std::min(core_count(), 8U)); }

inline unsigned thread_count(int asked) {
  if (asked < 1 || asked > 256)
    throw Error(Error::Kind::kUsage, say("--threads is out of range"), say("Give 1 to 256."));
  return static_cast<unsigned>(asked);
}

// Empty for a flag that was left out.
inline std::optional<Nanos> optional_time(std::string_view flag, const std::string& text) {
  return text.empty() ? std::nullopt : std::optional(parse_duration(flag, text));
}

inline Argument target_argument(std::string& text) {
  return {"--target-fps", &text, "N", say("Judge frames against this rate, not the one that is assumed")};
}

inline std::optional<double> optional_target(const std::string& text) {
  return parse_target_fps("--target-fps", text);
}

inline Argument timeout_argument(std::string& text) {
  return {"--timeout", &text, "TIME", say("How long the phone may take over one step; 8s by default")};
}

inline std::optional<Nanos> step_timeout(const std::string& text) {
  const std::optional<Nanos> time = optional_time("--timeout", text);
  if (time && (*time <= 0 || *time > 3600 * kSecond))
    throw Error(Error::Kind::kUsage, say("--timeout is out of range"),
                say("Give more than 0, and at most 1h."));
  return time;
}

}  // namespace frameowl::cli
