#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace frameowl::devices::ios {

constexpr std::size_t kMaxJetsamReport = 4 << 20;

struct MemoryKill {
  // Such as "per-process-limit".
  std::string reason;
  std::optional<std::int64_t> bytes;
};

// What a JetsamEvent report says of that process. Empty if it lived on, or if the text is no such report.
std::optional<MemoryKill> memory_kill_in(std::string_view report, std::int64_t pid);

}  // namespace frameowl::devices::ios
