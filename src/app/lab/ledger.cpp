#include "app/lab/ledger.h"

#include <algorithm>

#include "app/lab/verdict.h"
#include "catalog/metrics.h"

namespace frameowl::lab {
namespace {

std::vector<Outcome> read_attempts(const std::filesystem::path& folder) {
  std::vector<Outcome> attempts;
  if (!std::filesystem::is_directory(folder)) return attempts;
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    if (entry.is_directory()) attempts.push_back(read_sealed(entry.path()));
  }
  std::ranges::sort(attempts, {}, &Outcome::folder);
  return attempts;
}

// The latest attempt that names candidates has the say.
void weigh_candidates(const Outcome& outcome, const metrics::Metric& metric, Standing& standing) {
  std::vector<Candidate> candidates = Attempt(outcome.folder).plan.candidates;
  std::erase_if(candidates, [&](const Candidate& candidate) { return candidate.metric != metric.id; });
  if (candidates.empty()) return;
  const bool any_fit =
      std::ranges::any_of(candidates, [&](const Candidate& one) { return one.lacks(metric.scope).empty(); });
  standing.no_reference_confirmed = !any_fit && figure_name(metric.id).empty();
  standing.candidates = std::move(candidates);
}

// A failure concludes only about its own attempt, so it takes nothing from an earlier pass.
void count_attempt(const Outcome& outcome, const metrics::Metric& metric, Standing& standing) {
  const Verdict& verdict = *outcome.verdict;
  ++standing.attempts;
  standing.failed_attempts += verdict.failure ? 1 : 0;
  const bool validates = verdict.kind == kReference && !verdict.failure;
  // A longer attempt that fails after its fifth round has still failed.
  const int rounds = std::min(verdict.rounds_passed, verdict.failure ? kRoundsNeeded - 1 : kRoundsNeeded);
  if ((validates && !standing.reference_validated) || rounds > standing.rounds) {
    for (const std::string& change : verdict.plan_changes) {
      if (std::ranges::count(standing.plan_changes, change) == 0) standing.plan_changes.push_back(change);
    }
  }
  standing.reference_validated = standing.reference_validated || validates;
  standing.rounds = std::max(standing.rounds, rounds);
  if (verdict.kind == kRounds) weigh_candidates(outcome, metric, standing);
}

}  // namespace

Ledger read_ledger(const std::filesystem::path& lab) {
  Ledger ledger{.folder = lab.string(), .attempts = read_attempts(lab / "attempts")};
  for (const metrics::Metric& metric : metrics::registry()) {
    if (metric.platform() != "ios") continue;
    LedgerRow row{std::string(metric.id), std::string(metric.title), std::string(metric.title_zh),
                  std::string(metric.scope)};
    for (const Outcome& outcome : ledger.attempts) {
      if (!outcome.verdict) continue;
      // What was shown of an older formula says nothing about today's.
      const auto formula = outcome.verdict->metrics.find(row.id);
      if (formula != outcome.verdict->metrics.end() && formula->second == metric.formula)
        count_attempt(outcome, metric, outcome.verdict->simulated ? row.simulated : row.real);
    }
    ledger.metrics.push_back(std::move(row));
  }
  return ledger;
}

}  // namespace frameowl::lab
