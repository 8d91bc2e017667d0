#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "base/duration.h"
#include "base/output_file.h"
#include "base/parallel.h"
#include "cli/progress_bar.h"
#include "views/compare/page.h"

// What `compare` and `check` have in common.
namespace frameowl::cli {

// Each file that is being read is in memory whole.
inline int default_files_at_once() { return static_cast<int>(std::min(core_count(), 4U)); }

inline std::optional<Nanos> optional_time(std::string_view flag, const std::string& text) {
  return text.empty() ? std::nullopt : std::optional(parse_duration(flag, text));
}

inline std::vector<std::string> concatenated(std::vector<std::string> first,
                                             const std::vector<std::string>& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

// On standard output, unless one of the outputs goes there.
inline void show(const compare::Page& page, const std::vector<std::string>& outputs) {
  if (std::ranges::count(outputs, "-") == 0) write_output("-", page.text(wants_colour(stdout)));
}

}  // namespace frameowl::cli
