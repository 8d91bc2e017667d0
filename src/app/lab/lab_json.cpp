#include "app/lab/lab_views.h"
#include "app/lab/verdict.h"
#include "catalog/language.h"
#include "json/schema.h"
#include "model/raw_json.h"

namespace frameowl::lab {
namespace {

RawValue texts(const std::vector<std::string>& list) { return RawValue::array({list.begin(), list.end()}); }

RawValue texts(const std::vector<Message>& list) {
  RawValue array = RawValue::array();
  for (const Message& message : list) array.push(catalog::spelled(message));
  return array;
}

RawValue value_of(const Outcome& outcome) {
  return RawValue::dictionary({{"folder", outcome.folder},
                               {"seal", outcome.seal.empty() ? RawValue() : outcome.seal},
                               {"status", outcome.status.empty() ? RawValue() : outcome.status},
                               {"changes", texts(outcome.changes)},
                               {"verdict", outcome.verdict ? to_value(*outcome.verdict) : RawValue()}});
}

RawValue value_of(const Standing& standing, const std::string& scope) {
  RawValue candidates = RawValue::array();
  for (const Candidate& one : standing.candidates)
    candidates.push(
        RawValue::dictionary({{"name", one.name}, {"lacks", texts(one.lacks(scope))}, {"note", one.note}}));
  return RawValue::dictionary({{"status", standing.status()},
                               {"rounds", standing.rounds},
                               {"reference_accuracy_validated", standing.reference_validated},
                               {"reference_unavailability_confirmed", standing.no_reference_confirmed},
                               {"five_rounds_passed", standing.five_rounds_passed()},
                               {"attempts", standing.attempts},
                               {"failed_attempts", standing.failed_attempts},
                               {"candidates", candidates},
                               {"plan_changes", texts(standing.plan_changes)}});
}

std::string document_of(const RawValue& value) { return json_document(json_of(value)); }

}  // namespace

std::string to_json(const Outcome& outcome) { return document_of(value_of(outcome)); }

std::string to_json(const Ledger& ledger) {
  RawValue metrics = RawValue::array();
  for (const LedgerRow& row : ledger.metrics) {
    metrics.push(RawValue::dictionary({{"id", row.id},
                                       {"title", row.title},
                                       {"title_zh", row.title_zh},
                                       {"evidence", row.evidence()},
                                       {"real", value_of(row.real, row.scope)},
                                       {"simulated", value_of(row.simulated, row.scope)}}));
  }
  RawValue attempts = RawValue::array();
  for (const Outcome& outcome : ledger.attempts) attempts.push(value_of(outcome));
  return document_of(RawValue::dictionary({{"folder", ledger.folder},
                                           {"total", ledger.metrics.size()},
                                           {"accepted", ledger.accepted(&LedgerRow::real)},
                                           {"accepted_simulated", ledger.accepted(&LedgerRow::simulated)},
                                           {"rounds_needed", kRoundsNeeded},
                                           {"metrics", metrics},
                                           {"attempts", attempts}}));
}

}  // namespace frameowl::lab
