#include "analysis/result/incident.h"

#include <algorithm>
#include <array>
#include <map>
#include <tuple>

namespace frameowl {

Message Share::detail() const {
  std::vector<Message> texts(details.size());
  std::ranges::transform(details, texts.begin(), &Phrase::text);
  return say_joined(texts);
}

Message Share::full_text() const { return with_detail(culprit.text(), detail()); }

Message with_detail(const Message& culprit, const Message& detail) {
  return detail.empty() ? culprit : Message::from_patterns("{} ({})", "{}（{}）", {culprit, detail});
}

void scale_to(Nanos lost, Incident& incident) {
  const double part = to_ms(lost) / to_ms(incident.lost);
  incident.lost = lost;
  for (Share& share : incident.breakdown) {
    share.lost = static_cast<Nanos>(static_cast<double>(share.lost) * part);
    lost -= share.lost;
  }
  incident.breakdown.front().lost += lost;
}

void order_shares(std::vector<Share>& shares) {
  std::array<Nanos, kMostCauses> by_cause = {};
  for (const Share& share : shares) by_cause[static_cast<std::size_t>(share.culprit.cause)] += share.lost;
  std::ranges::stable_sort(shares, {}, [&](const Share& share) {
    const Cause cause = share.culprit.cause;
    return std::tuple(-by_cause[static_cast<std::size_t>(cause)], cause, -share.lost);
  });
}

std::vector<CulpritTotal> rank_culprits(const std::vector<Incident>& incidents) {
  // For each culprit, the time that it lost in each incident.
  std::map<Culprit, std::vector<std::pair<Nanos, std::size_t>>> losses;
  for (std::size_t index = 0; index < incidents.size(); ++index) {
    for (const Share& share : incidents[index].breakdown)
      losses[share.culprit].emplace_back(-share.lost, index);
  }
  std::vector<CulpritTotal> totals;
  for (auto& [culprit, by_incident] : losses) {
    CulpritTotal total = {culprit};
    std::ranges::sort(by_incident);
    for (const auto& [negated, index] : by_incident) {
      total.lost -= negated;
      total.frames += incidents[index].frames;
      total.stalls += incidents[index].kind == Incident::Kind::kStall ? 1 : 0;
      total.incidents.push_back(index);
    }
    if (total.lost != 0) totals.push_back(std::move(total));
  }
  std::ranges::stable_sort(totals, std::greater(), &CulpritTotal::lost);
  return totals;
}

}  // namespace frameowl
