#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "base/units.h"

namespace frameowl::systrace {

// The kernel writes no line longer than a page. Longer ones are not events.
constexpr std::size_t kMaxLineBytes = std::size_t{64} << 10;

// TASK-TID [(TGID)] [CPU] [FLAGS] SECONDS.FRACTION: EVENT: ARGUMENTS, where the CPU has real brackets.
struct EventLine {
  // Empty, and 0, where the kernel did not remember them.
  std::string_view task;
  std::uint32_t tgid = 0;
  std::uint32_t tid = 0;
  std::uint32_t cpu = 0;
  bool in_interrupt = false;
  Nanos time = 0;
  std::string_view event;
  std::string_view arguments;
};

std::optional<EventLine> parse_event_line(std::string_view line);

// Whether a line that is no event is what remains of one, and not a message, a table or a name's second line.
bool is_damaged_event(std::string_view line);

}  // namespace frameowl::systrace
