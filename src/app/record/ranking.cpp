#include "app/record/ranking.h"

#include <algorithm>

namespace frameowl::recorder {
namespace {

constexpr std::size_t kRankedCulprits = 10;
// An app that names each slice anew has culprits without end. `analyze` ranks them all.
constexpr std::size_t kMostCulprits = 4000;

std::vector<const Ranking::Row*> worst_rows(const std::map<Culprit, Ranking::Row>& rows, std::size_t count) {
  std::vector<const Ranking::Row*> worst;
  worst.reserve(rows.size());
  for (const auto& [culprit, row] : rows) worst.push_back(&row);
  std::ranges::stable_sort(worst, std::greater(), &Ranking::Row::lost);
  worst.resize(std::min(count, worst.size()));
  return worst;
}

}  // namespace

void Ranker::add(const Incident& incident) {
  ++totals_.incidents;
  totals_.lost += incident.lost;
  for (const Share& share : incident.breakdown) {
    if (share.lost == 0) continue;
    Ranking::Row& row = rows_.try_emplace(share.culprit, Ranking::Row{share.culprit}).first->second;
    row.lost += share.lost;
    ++row.incidents;
  }
  if (rows_.size() <= kMostCulprits) return;
  const Nanos least = worst_rows(rows_, kMostCulprits / 2).back()->lost;
  std::erase_if(rows_, [&](const auto& entry) { return entry.second.lost <= least; });
}

Ranking Ranker::ranking() const {
  Ranking ranking = totals_;
  ranking.culprits.reserve(kRankedCulprits);
  for (const Ranking::Row* row : worst_rows(rows_, kRankedCulprits)) ranking.culprits.push_back(*row);
  return ranking;
}

}  // namespace frameowl::recorder
