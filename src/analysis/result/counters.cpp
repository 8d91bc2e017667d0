#include "analysis/result/counters.h"

#include "base/text.h"
#include "catalog/entry.h"

namespace frameowl {

bool is_own_counter(const Run& run, const Counter& counter) {
  if (counter.kind != CounterKind::kApp) return false;
  static const std::vector<std::string_view> frameworks = [] {
    std::vector<std::string_view> starts;
    catalog::read_lines("framework-counters", [&](std::string_view start) {
      starts.push_back(start);
      return true;
    });
    return starts;
  }();
  const std::string_view name = run.strings[counter.name];
  // A queue of buffers is counted under the name of its window.
  const bool names_a_window =
      contains(name, "(BLAST") || (contains(name, "/") && contains(name.substr(0, name.find('/')), "."));
  return !name.empty() && !names_a_window &&
         std::ranges::none_of(frameworks, [&](std::string_view start) { return name.starts_with(start); });
}

std::string name_of(const Run& run, const Counter& counter) {
  std::string name(run.strings[counter.name]);
  if (counter.kind == CounterKind::kGpuCounter && counter.owner != 0)
    name += " (GPU " + std::to_string(counter.owner) + ")";
  return name;
}

}  // namespace frameowl
