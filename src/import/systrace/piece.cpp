#include "import/systrace/piece.h"

#include <utility>

#include "base/text.h"
#include "import/systrace/kernel_events.h"
#include "import/systrace/loss_tracker.h"

namespace frameowl::systrace {
namespace {

// The oldest pages hold the trace in one JavaScript string.
std::string_view without_string_syntax(std::string_view line) {
  for (const std::string_view end : {R"(\n\)", R"(\n";)"}) {
    if (line.ends_with(end)) line.remove_suffix(end.size());
  }
  return line;
}

}  // namespace

[[gnu::flatten]] void Piece::decode(std::string_view lines, bool from_page) {
  other_lines.clear();
  tasks.clear();
  memory_reports.clear();
  cpus.clear();
  first_time = last_time = std::nullopt;
  recent_tasks_ = {};
  while (!lines.empty()) {
    std::string_view text = take_line(lines);
    if (from_page) text = without_string_syntax(text);
    if (text.empty()) continue;
    const std::optional<EventLine> line = parse_event_line(text);
    if (line && add_kernel_event(*line, *this)) {
      note_event(*line);
    } else {
      note_other(text, line || is_damaged_event(text));
    }
  }
  batch.end_run(kTextLane);
}

void Piece::note_event(const EventLine& line) {
  // Tools append a line at time 0 to tie clocks together.
  if (line.time == 0 && contains(line.arguments, "trace_event_clock_sync")) return;
  for (auto other = other_lines.rbegin(); other != other_lines.rend() && !other->after; ++other) {
    other->after = line.time;
  }
  if (!first_time) first_time = line.time;
  last_time = line.time;
  CpuActivity& activity = cpu(line.cpu);
  ++activity.events;
  activity.goes_back |= line.time + CpuActivity::kImpossibleStepBack < activity.last;
  activity.first = std::min(activity.first, line.time);
  activity.last = std::max(activity.last, line.time);

  const std::uint64_t key = std::uint64_t{line.tid} << 32 | line.tgid << 1 | (line.task.empty() ? 0U : 1U);
  if (line.tid != 0 && std::exchange(recent_tasks_[line.tid % recent_tasks_.size()], key) != key) {
    tasks.push_back({line.tid, line.tgid, line.task});
  }
}

void Piece::note_other(std::string_view text, bool damaged) {
  OtherLine& other = other_lines.emplace_back(OtherLine{trim_front(text), damaged, last_time});
  if (const auto lost = parse_lost_events(other.text); lost && cpu(lost->cpu).events > 0) {
    other.before_on_cpu = cpus[lost->cpu].last;
  }
}

}  // namespace frameowl::systrace
