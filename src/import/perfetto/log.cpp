#include "import/perfetto/log.h"

#include "import/perfetto/fields.h"
#include "model/assembly/sort_by_time.h"

namespace frameowl::perfetto {

void LogReader::read(std::string_view packet) {
  enum { kEvents = 1 };
  enum { kTid = 3, kTime = 5, kTag = 6, kPriority = 7, kText = 8 };
  for_each_field(packet, kEvents, [&](const Field& field) {
    const Message<kText> event(field.bytes);
    lines_.push_back({event[kTime].value,
                      event[kTid].int32(),
                      {.priority = event[kPriority].int32(),
                       .tag = builder_.intern(event[kTag].bytes),
                       .text = builder_.intern(event[kText].bytes)}});
  });
}

void LogReader::finish(const Clocks& clocks) {
  constexpr std::uint32_t kWallClock = 1;
  std::vector<LogLine>& log = builder_.trace().log;
  for (Unplaced& each : lines_) {
    const std::optional<Nanos> time = clocks.to_trace_time({kWallClock, each.wall_time});
    if (!time) continue;
    each.line.time = *time;
    each.line.thread = builder_.thread_at(each.tid, *time);
    log.push_back(each.line);
  }
  sort_by_time(log, &LogLine::time);
}

}  // namespace frameowl::perfetto
