#include "analysis/causes/culprits.h"

#include <algorithm>
#include <map>
#include <tuple>

namespace frameowl {

std::vector<Culprit> rank_culprits(const std::vector<Incident>& incidents) {
  // For each culprit, the time that it lost in each incident.
  std::map<std::tuple<Cause, UiPhase, std::string_view>, std::vector<std::pair<Nanos, std::size_t>>> losses;
  for (std::size_t index = 0; index < incidents.size(); ++index) {
    for (const Share& share : incidents[index].breakdown) {
      losses[{share.cause, share.phase, share.where}].emplace_back(share.lost, index);
    }
  }
  std::vector<Culprit> culprits;
  for (auto& [key, by_incident] : losses) {
    const auto& [cause, phase, where] = key;
    Culprit& culprit = culprits.emplace_back(Culprit{cause, phase, std::string(where)});
    std::ranges::stable_sort(by_incident, {}, [](const auto& loss) { return -loss.first; });
    for (const auto& [lost, index] : by_incident) {
      culprit.lost += lost;
      culprit.frames += incidents[index].frames;
      culprit.stalls += incidents[index].kind == Incident::Kind::kStall ? 1 : 0;
      culprit.incidents.push_back(index);
    }
  }
  std::erase_if(culprits, [](const Culprit& culprit) { return culprit.lost == 0; });
  std::ranges::stable_sort(culprits, {}, [](const Culprit& culprit) { return -culprit.lost; });
  return culprits;
}

}  // namespace frameowl
