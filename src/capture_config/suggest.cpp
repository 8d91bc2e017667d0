#include "capture_config/suggest.h"

#include <algorithm>
#include <numeric>

namespace frameowl::config {
namespace {

// Letter case and separators make no difference: sizeKb is size_kb.
std::string skeleton(std::string_view name) {
  std::string result = lower_case(name);
  std::erase_if(result, [](char c) { return is_one_of(c, "_-./: "); });
  return result;
}

// Insertions, removals, replacements and swaps of neighbours. Gives up above `limit`.
std::size_t edit_distance(std::string_view a, std::string_view b, std::size_t limit) {
  if (std::max(a.size(), b.size()) - std::min(a.size(), b.size()) > limit) return limit + 1;
  const std::size_t width = b.size() + 1;
  std::vector<std::size_t> cells(3 * width);
  std::size_t* older = cells.data();
  std::size_t* above = older + width;
  std::size_t* row = above + width;
  std::iota(above, above + width, 0);
  for (std::size_t i = 1; i <= a.size(); ++i) {
    std::size_t least = row[0] = i;
    for (std::size_t j = 1; j < width; ++j) {
      row[j] = std::min(std::min(above[j], row[j - 1]) + 1, above[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1));
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
        row[j] = std::min(row[j], older[j - 2] + 1);
      least = std::min(least, row[j]);
    }
    if (least > limit) return limit + 1;
    std::swap(older, above);
    std::swap(above, row);
  }
  return above[b.size()];
}

std::string digits_of(std::string name) {
  std::erase_if(name, [](char c) { return !is_digit(c); });
  return name;
}

// size_mb is one letter from size_kb, and a thousand times its value.
bool keeps_meaning(const std::string& written, std::string_view name) {
  const std::string_view unit = name.substr(name.rfind('_') + 1);
  if (is_listed(unit, "ms us ns secs kb mb bytes") && !written.ends_with(unit)) return false;
  return digits_of(written) == digits_of(std::string(name));
}

}  // namespace

Message Suggestion::question() const { return name.empty() ? "" : say("; did you mean {}?", shown(name)); }

Suggestion suggest(std::string_view written, const Words& known) {
  constexpr std::size_t kShortestCertain = 4;
  const std::string wanted = skeleton(written);
  const std::size_t limit = std::clamp<std::size_t>(wanted.size() / 3, 1, 4);
  std::size_t best = limit + 1;
  Suggestion nearest;
  std::string_view containing;
  for (const std::string_view name : known) {
    const std::string candidate = skeleton(name);
    const std::size_t distance = edit_distance(wanted, candidate, limit);
    if (distance == best) nearest.certain = false;
    if (distance < best) {
      best = distance;
      nearest = {name, distance == 0 || (distance == 1 && wanted.size() >= kShortestCertain &&
                                         keeps_meaning(wanted, name))};
    }
    if (wanted.size() >= kShortestCertain && candidate.find(wanted) != std::string::npos &&
        (containing.empty() || name.size() < containing.size())) {
      containing = name;
    }
  }
  return (best > 2 || nearest.name.empty()) && !containing.empty() ? Suggestion{containing} : nearest;
}

}  // namespace frameowl::config
