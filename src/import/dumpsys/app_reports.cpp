#include "import/dumpsys/app_reports.h"

#include <algorithm>

#include "import/dumpsys/gfxinfo_totals.h"
#include "import/dumpsys/text.h"

namespace frameowl::dumpsys {
namespace {

constexpr std::int64_t kSignalled = 2;
constexpr std::size_t kLongestDescription = 200;

// What follows " NAME=" up to the next of `ends`, or the line's end.
std::string_view exit_field(std::string_view record, std::string_view name, std::string_view ends) {
  const std::size_t at = record.find(" " + std::string(name) + "=");
  if (at == kNotFound) return {};
  record.remove_prefix(at + name.size() + 2);
  record = take_line(record);
  return record.substr(0, record.find(ends));
}

// "LOW MEMORY" of "3 (LOW MEMORY) status=9".
std::string_view bracketed_name(std::string_view field) {
  const std::size_t open = field.find('(');
  const std::size_t close = field.rfind(')');
  return open < close && close != kNotFound ? field.substr(open + 1, close - open - 1) : field;
}

void describe_exit(ProcessExit& exit) {
  exit.pid = first_count(exit_field(exit.text, "pid", " ")).value_or(0);
  exit.reason = first_count(exit_field(exit.text, "reason", " ")).value_or(0);
  std::string_view reason = exit_field(exit.text, "reason", " status=");
  exit.detail = bracketed_name(reason.substr(0, reason.find(" subreason=")));
  const auto append = [&](std::string_view part) {
    if (!part.empty() && part != "UNKNOWN" && part != "null") exit.detail.append(", ").append(part);
  };
  append(bracketed_name(exit_field(exit.text, "subreason", " status=")));
  if (exit.reason == kSignalled || exit.reason == ProcessExit::kNativeCrash)
    append("signal " + std::string(exit_field(exit.text, "status", " ")));
  append(exit_field(exit.text, "description", " state=").substr(0, kLongestDescription));
}

}  // namespace

std::string frame_histogram_lines(std::string_view text, std::string_view package) {
  std::string kept;
  bool is_of_app = false;
  for (const std::string_view line : trimmed_lines(text)) {
    std::string_view name = line;
    const bool names = take_prefix(name, "Package: ");
    if (names) is_of_app = name == package;
    if (is_of_app && (names || line.starts_with("HISTOGRAM:"))) kept.append(line).append("\n");
  }
  return kept;
}

FrameHistogram parse_frame_histogram(std::string_view text, std::string_view package) {
  FrameHistogram sum;
  const std::string lines = frame_histogram_lines(text, package);
  for (const std::string_view line : lines_of(lines)) {
    GfxinfoTotals one;
    one.add_line(line);
    for (const auto& [ms, count] : one.histogram) sum[ms] += count;
  }
  return sum;
}

std::vector<ProcessExit> parse_process_exits(std::string_view text) {
  std::vector<ProcessExit> exits;
  for (const std::string_view line : trimmed_lines(text)) {
    if (line.starts_with("ApplicationExitInfo")) exits.emplace_back();
    if (!exits.empty()) exits.back().text.append(" ").append(line).append("\n");
  }
  std::ranges::for_each(exits, describe_exit);
  std::erase_if(exits, [](const ProcessExit& exit) { return exit.pid == 0; });
  return exits;
}

// [USER,TOKEN,COMPONENT,MS]. Android 8 and 9 have two times, of which the second is the whole launch's.
std::optional<Nanos> parse_launch_time(std::string_view line, std::string_view package) {
  if (!contains(line, "m_activity_launch_time: [") || !contains(line, "," + std::string(package) + "/"))
    return std::nullopt;
  const auto ms = leading_number<std::uint32_t>(line.substr(line.rfind(',') + 1));
  return ms && *ms > 0 ? std::optional<Nanos>(*ms * kMillisecond) : std::nullopt;
}

// Rows are "GPU UID ACTIVE INACTIVE", and may begin with "[errors:N]".
std::optional<Nanos> parse_gpu_work(std::string_view text, std::int64_t uid) {
  std::optional<Nanos> sum;
  for (const std::string_view line : trimmed_lines(text)) {
    const std::vector<std::string_view> cells = words_of(line);
    if (cells.size() != 4) continue;
    const auto owner = first_count(cells[1]);
    const auto active = first_count(cells[2]);
    if (owner && active) sum = std::min(kMaxTime, sum.value_or(0) + (*owner == uid ? *active : 0));
  }
  return sum;
}

std::optional<Nanos> parse_epoch(std::string_view word) {
  const auto seconds = take_number<std::uint32_t>(word);
  if (!seconds || !take_prefix(word, ".")) return std::nullopt;
  Nanos time = *seconds * kSecond;
  for (Nanos unit = kSecond / 10; !word.empty() && is_digit(word[0]); unit /= 10, word.remove_prefix(1))
    time += unit * (word[0] - '0');
  return time;
}

// TIME UID PID TID PRIORITY TAG: TEXT, with the tag padded to eight.
std::optional<LogEntry> parse_log_entry(std::string_view line) {
  line = trim(line);
  const std::optional<Nanos> time = parse_epoch(take_word(line));
  const std::int64_t uid = first_count(take_word(line)).value_or(0);
  if (!time || !first_count(take_word(line)) || !first_count(take_word(line))) return std::nullopt;
  const std::string_view priority = take_word(line);
  const std::size_t colon = std::min(line.find(": "), line.rfind(':'));
  if (priority.size() != 1 || colon == kNotFound) return std::nullopt;
  LogEntry entry{*time, uid, std::string(priority)};
  entry.text.append(" ").append(trim_back(line.substr(0, colon))).append(line.substr(colon));
  return entry;
}

}  // namespace frameowl::dumpsys
