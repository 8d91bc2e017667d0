#include "devices/ios/codec/jetsam.h"

#include "base/text.h"
#include "model/raw_json.h"

namespace frameowl::devices::ios {

// A line of JSON comes before the report, which lists every process, and gives a reason for those killed.
std::optional<MemoryKill> memory_kill_in(std::string_view report, std::int64_t pid) {
  take_line(report);
  const RawValue root = parse_json(report).value_or(RawValue());
  for (const RawValue& process : root["processes"].items()) {
    if (process["pid"].integer() != pid || process["reason"].text().empty()) continue;
    MemoryKill kill = {process["reason"].text().substr(0, 64)};
    const std::int64_t pages = process["rpages"].integer().value_or(0);
    const std::int64_t page_size = root["memoryStatus"]["pageSize"].integer().value_or(0);
    if (pages > 0 && pages < INT32_MAX && page_size > 0 && page_size < INT32_MAX)
      kill.bytes = pages * page_size;
    return kill;
  }
  return std::nullopt;
}

}  // namespace frameowl::devices::ios
