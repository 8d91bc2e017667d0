#include "import/dumpsys/memory.h"

#include <algorithm>
#include <map>
#include <string>

#include "import/dumpsys/text.h"

namespace frameowl::dumpsys {
namespace {

constexpr std::int64_t kLargestKilobytes = std::int64_t{1} << 43;

std::optional<std::int64_t> to_bytes(std::optional<std::int64_t> kilobytes) {
  if (!kilobytes || *kilobytes > kLargestKilobytes) return std::nullopt;
  return *kilobytes * 1024;
}

// A column's title takes two lines, and the first column may have only the lower one.
std::vector<std::string> column_titles(std::string_view upper_line, std::string_view lower_line) {
  const std::vector<std::string_view> upper = words_of(upper_line);
  const std::vector<std::string_view> lower = words_of(lower_line);
  std::vector<std::string> titles(lower.begin(), lower.end());
  for (std::size_t i = 1; i <= std::min(upper.size(), titles.size()); ++i) {
    titles[titles.size() - i].insert(0, std::string(upper[upper.size() - i]) + " ");
  }
  return titles;
}

// The TOTAL row of the first table, by column title.
std::map<std::string, std::optional<std::int64_t>> table_totals(std::string_view text) {
  const std::vector<std::string_view> lines = trimmed_lines(text);
  std::vector<std::string> titles;
  std::map<std::string, std::optional<std::int64_t>> totals;
  for (std::size_t i = 2; i < lines.size(); ++i) {
    if (titles.empty() && lines[i].starts_with("------")) titles = column_titles(lines[i - 2], lines[i - 1]);
    if (!lines[i].starts_with("TOTAL ")) continue;
    const std::vector<std::string_view> cells = words_of(lines[i]);
    if (cells.size() != titles.size() + 1) break;
    for (std::size_t column = 0; column < titles.size(); ++column) {
      totals[titles[column]] = to_bytes(first_count(cells[column + 1]));
    }
    break;
  }
  return totals;
}

}  // namespace

std::optional<std::int64_t> labelled_size(std::string_view text, std::string_view label) {
  return to_bytes(first_count(after_label(text, label)));
}

ProcessMemory parse_meminfo(std::string_view text) {
  auto totals = table_totals(text);
  const auto dirty = totals["Private Dirty"];
  const auto clean = totals["Private Clean"];
  return {.pss = totals["Pss Total"] ? totals["Pss Total"] : totals["Pss"],
          .swap_pss = totals["SwapPss Dirty"],
          .unique = dirty && clean ? std::optional(*dirty + *clean) : std::nullopt,
          .java_heap = labelled_size(text, "Java Heap:"),
          .native_heap = labelled_size(text, "Native Heap:"),
          .code = labelled_size(text, "Code:"),
          .stack = labelled_size(text, "Stack:"),
          .graphics = labelled_size(text, "Graphics:")};
}

std::optional<std::int64_t> parse_gpu_memory(std::string_view text, std::int64_t pid) {
  if (!after_label(text, "Memory snapshot for GPU")) return std::nullopt;
  const auto total = after_label(text, "Proc " + std::to_string(pid) + " total:");
  return total ? first_count(total) : 0;
}

}  // namespace frameowl::dumpsys
