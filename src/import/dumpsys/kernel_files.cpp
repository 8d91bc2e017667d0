#include "import/dumpsys/kernel_files.h"

#include <cmath>
#include <vector>

#include "import/dumpsys/text.h"

namespace frameowl::dumpsys {
namespace {

constexpr int kMostCores = 1024;

// Of: user nice system idle iowait irq softirq steal. The guest times after them are part of the first two.
std::optional<CoreTimes> parse_core_row(std::string_view row) {
  CoreTimes times;
  for (int column = 0; column < 8; ++column) {
    const auto count = first_count(take_word(row));
    if (!count) return std::nullopt;
    (column == 3 || column == 4 ? times.idle : times.busy) += *count;
  }
  return times;
}

}  // namespace

Files split_files(std::string_view text) {
  Files files;
  while (!text.empty()) {
    const std::string_view line = take_line(text);
    const std::size_t colon = line.find(':');
    if (!line.starts_with('/') || colon == kNotFound) continue;
    files[std::string(line.substr(0, colon))].append(line.substr(colon + 1)).append("\n");
  }
  return files;
}

std::string_view content_of(const Files& files, std::string_view path) {
  const auto found = files.find(path);
  return found != files.end() ? found->second : std::string_view();
}

std::optional<Nanos> parse_uptime(std::string_view text) {
  std::string_view line = take_line(text);
  const auto seconds = to_real(take_word(line));
  if (!seconds || *seconds < 0 || *seconds > to_seconds(kMaxTime)) return std::nullopt;
  return std::llround(*seconds * 100) * kJiffy;
}

std::map<int, CoreTimes> parse_core_times(std::string_view text) {
  std::map<int, CoreTimes> cores;
  for (std::string_view line : trimmed_lines(text)) {
    if (!take_prefix(line, "cpu")) continue;
    const auto core = to_number<int>(take_word(line));
    if (!core || *core < 0 || *core >= kMostCores) continue;
    if (const auto times = parse_core_row(line)) cores[*core] = *times;
  }
  return cores;
}

std::optional<TaskStat> parse_task_stat(std::string_view text) {
  // The name can hold blanks and brackets, so the fields count from the last bracket: 3 is the state.
  const std::size_t open = text.find('(');
  const std::size_t close = text.rfind(')');
  if (close == kNotFound || open > close) return std::nullopt;
  std::string_view tail = text.substr(close + 1);
  const std::vector<std::string_view> fields = words_of(take_line(tail));
  bool whole = true;
  const auto field = [&](std::size_t number) {
    const auto count = number - 3 < fields.size() ? first_count(fields[number - 3]) : std::nullopt;
    whole = whole && count;
    return count.value_or(0);
  };
  const auto id = first_count(text.substr(0, open));
  TaskStat stat{.id = id.value_or(0),
                .name = std::string(text.substr(open + 1, close - open - 1)),
                .dead = !fields.empty() && (fields[0] == "Z" || fields[0] == "X"),
                .minor_faults = field(10),
                .major_faults = field(12),
                .user_time = field(14),
                .system_time = field(15),
                .threads = field(20),
                .start_time = field(22)};
  if (!id || !whole) return std::nullopt;
  return stat;
}

std::optional<double> parse_gpu_percent(std::string_view text) {
  std::string_view line = take_line(text);
  if (line.ends_with('%')) line.remove_suffix(1);
  const std::vector<std::string_view> words = words_of(line);
  if (words.size() == 1) return to_real(words[0]);
  if (words.size() != 2) return std::nullopt;
  const auto busy = first_count(words[0]);
  const auto total = first_count(words[1]);
  if (!busy || !total || (*total == 0 && *busy != 0)) return std::nullopt;
  // "0 0" is a GPU that is powered down.
  return *total == 0 ? 0 : 100 * static_cast<double>(*busy) / static_cast<double>(*total);
}

std::optional<double> parse_gpu_kilohertz(std::string_view text) {
  const auto count = first_count(text);
  if (!count) return std::nullopt;
  const auto value = static_cast<double>(*count);
  if (value < 10'000) return value * 1000;
  return value < 10'000'000 ? value : value / 1000;
}

}  // namespace frameowl::dumpsys
