#include "import/systrace/event_line.h"

#include <array>

#include "base/text.h"
#include "model/assembly/events.h"

namespace frameowl::systrace {
namespace {

// Room for a whole process name as the task, which some tools put there.
constexpr std::size_t kMaxCpuColumn = 200;

// Removes "[CPU]" and the blanks after it.
std::optional<std::uint32_t> take_cpu(std::string_view& text) {
  text.remove_prefix(1);
  const auto cpu = take_number<std::uint32_t>(text);
  if (!cpu || *cpu >= kMaxCpus || !take_prefix(text, "]")) return std::nullopt;
  text = trim_front(text);
  return cpu;
}

// Digit by digit, as a double cannot hold the nanoseconds of a phone that has been on for months.
std::optional<Nanos> to_time(std::string_view word) {
  const auto seconds = take_number<std::uint32_t>(word);
  if (!seconds || !take_prefix(word, ".") || !word.ends_with(':')) return std::nullopt;
  word.remove_suffix(1);
  constexpr std::array<Nanos, 10> kUnits = {0,      100'000'000, 10'000'000, 1'000'000, 100'000,
                                            10'000, 1'000,       100,        10,        1};
  const auto fraction = to_number<std::uint32_t>(word);
  if (!fraction || word.size() >= kUnits.size()) return std::nullopt;
  return *seconds * kSecond + *fraction * kUnits[word.size()];
}

bool parse_from_cpu(std::string_view text, EventLine& line) {
  const auto cpu = take_cpu(text);
  if (!cpu) return false;
  line.cpu = *cpu;
  std::string_view word = take_word(text);
  if (!word.ends_with(':')) {
    line.in_interrupt = word.size() > 2 && std::string_view("hHszZ").find(word[2]) != kNotFound;
    word = take_word(text);
  }
  const auto time = to_time(word);
  if (!time) return false;
  line.time = *time;
  line.event = take_word(text);
  if (line.event.ends_with(':')) line.event.remove_suffix(1);
  line.arguments = text;
  return !line.event.empty();
}

// Read from the end, as the task may hold anything.
bool parse_before_cpu(std::string_view text, EventLine& line) {
  text = trim_back(text);
  if (text.ends_with(')')) {
    const std::size_t open = text.rfind('(');
    if (open == kNotFound) return false;
    const std::string_view tgid = trim_front(text.substr(open + 1, text.size() - open - 2));
    line.tgid = to_number<std::uint32_t>(tgid).value_or(0);
    text = trim_back(text.substr(0, open));
  }
  const std::size_t dash = text.rfind('-');
  if (dash == kNotFound) return false;
  const auto tid = to_number<std::uint32_t>(text.substr(dash + 1));
  if (!tid || *tid >= kUnknownTid || line.tgid >= kUnknownTid) return false;
  line.tid = *tid;
  line.task = trim_front(text.substr(0, dash));
  if (line.task.starts_with('<') && line.task.ends_with('>')) line.task = {};
  return true;
}

}  // namespace

[[gnu::flatten]] std::optional<EventLine> parse_event_line(std::string_view line) {
  if (line.size() >= kMaxLineBytes || line.starts_with('#')) return std::nullopt;
  const std::string_view front = line.substr(0, kMaxCpuColumn);
  for (std::size_t at = front.find('['); at != kNotFound; at = front.find('[', at + 1)) {
    EventLine parsed;
    if (parse_from_cpu(line.substr(at), parsed) && parse_before_cpu(line.substr(0, at), parsed))
      return parsed;
  }
  return std::nullopt;
}

bool is_damaged_event(std::string_view line) {
  line = line.substr(0, kMaxLineBytes);
  if (line.starts_with('#') || line.starts_with('{')) return false;
  const std::size_t cpu = line.find(" [0");
  return (cpu != kNotFound && line.substr(cpu + 2).find_first_not_of("0123456789") == 3) ||
         line.find('\0') != kNotFound || contains(line, ": sched_") || contains(line, "tracing_mark_write:");
}

}  // namespace frameowl::systrace
