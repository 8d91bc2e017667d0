#include "app/lab/verdict.h"

#include <fmt/core.h>

#include "app/lab/fixture_checks.h"
#include "app/lab/round_checks.h"
#include "app/lab/trace_checks.h"

namespace frameowl::lab {
namespace {

// In the order in which things happened, so that the first failure is the cause.
void check_reference(Attempt& attempt, const Formulas& formulas) {
  check_template(attempt);
  check_guards(attempt, "");
  check_notice(attempt);
  check_handover(attempt, "");
  const xctrace::Export trace = check_trace(attempt);
  check_run(attempt, "");
  check_frames(attempt, trace, formulas);
}

void check_smoke(Attempt& attempt) {
  check_template(attempt);
  check_notice(attempt);
  check_trace(attempt);
}

void check_rounds(Attempt& attempt) {
  check_baseline(attempt);
  while (attempt.rounds_passed < attempt.plan.rounds) {
    try {
      check_next_round(attempt);
    } catch (Failed& failed) {
      failed.failure.message = say("round {}: {}", attempt.rounds_passed + 1, failed.failure.message);
      throw;
    }
  }
}

std::map<std::string, std::string> texts_by_key(const RawValue& object) {
  std::map<std::string, std::string> texts;
  for (const RawValue& key : object.keys()) texts[key.text()] = object[key.text()].text();
  return texts;
}

// All that does not depend on the checks.
Verdict blank_verdict(const Attempt& attempt) {
  const RawValue& facts = attempt.facts;
  return {.attempt = facts["name"].text(),
          .kind = facts["kind"].text(),
          .started_unix_ms = whole(facts["started_unix_ms"]),
          .phone = fmt::format("{}, iOS {}", facts["model"].text(), facts["os"].text()),
          .simulated = facts["simulated"] != RawValue(false),
          .metrics = texts_by_key(facts["metrics"]),
          .recipe = facts["metric"]["recipe"].text(),
          .plan_changes = changes_from_defaults(attempt.plan)};
}

Message gist(const Verdict& verdict) {
  return say("{}, {} rounds passed", verdict.failure ? Message(verdict.failure->reason) : say("passed"),
             verdict.rounds_passed);
}

}  // namespace

Verdict judge(Attempt attempt, const Formulas& formulas) {
  Verdict verdict = blank_verdict(attempt);
  try {
    if (verdict.kind == kReference) {
      check_reference(attempt, formulas);
    } else if (verdict.kind == kRounds) {
      check_rounds(attempt);
    } else {
      verdict.kind == kSmoke ? check_smoke(attempt) : check_archive(attempt);
    }
    attempt.evidence.require_nothing_noted();
  } catch (const Failed& failed) {
    verdict.failure = failed.failure;
  } catch (const Error& error) {
    verdict.failure = {"evidence-unreadable", error.cause()};
  } catch (const std::runtime_error& error) {
    verdict.failure = {"evidence-unreadable", error.what()};
  }
  verdict.rounds_passed = attempt.rounds_passed;
  verdict.figures = attempt.figures;
  return verdict;
}

Outcome read_sealed(const std::filesystem::path& folder) {
  const Evidence evidence(folder);
  Outcome outcome{folder.string()};
  try {
    outcome = evidence.check_seal();
    if (!outcome.changes.empty()) return outcome;
    const RawValue sealed = evidence.json(kVerdictFile);
    Verdict verdict = blank_verdict(Attempt(folder));
    if (!sealed["passed"].is_true()) verdict.failure = failure_from(sealed["failure"]);
    verdict.rounds_passed = static_cast<int>(whole(sealed["rounds_passed"]));
    outcome.verdict = verdict;
  } catch (const std::runtime_error& error) {
    outcome.changes.emplace_back(error.what());
  }
  return outcome;
}

Outcome verify(const std::filesystem::path& folder) {
  const Evidence evidence(folder);
  if (!evidence.has(kAttemptFile) && !evidence.has(kVerdictFile)) {
    throw Error(
        Error::Kind::kInput, say("{} is not the folder of an attempt", folder.string()),
        say("Give one of the folders in the lab's `attempts`. `frameowl qualify status` lists them."));
  }
  Outcome outcome = read_sealed(folder);
  if (!outcome.verdict) return outcome;
  const Message sealed = gist(*outcome.verdict);
  outcome.verdict = judge(Attempt(folder));
  if (const Message found = gist(*outcome.verdict); found != sealed) {
    outcome.changes.push_back(say("the sealed verdict is \"{}\", but the files give \"{}\"", sealed, found));
    outcome.verdict.reset();
  }
  return outcome;
}

RawValue to_value(const Verdict& verdict) {
  RawValue metrics = RawValue::dictionary();
  for (const auto& [id, formula] : verdict.metrics) metrics.add(id, formula);
  RawValue figures = RawValue::dictionary();
  for (const Figure& figure : verdict.figures) figures.add(figure.name, figure.value);
  return RawValue::dictionary(
      {{"attempt", verdict.attempt},
       {"kind", verdict.kind},
       {"started_unix_ms", verdict.started_unix_ms},
       {"phone", verdict.phone},
       {"simulated", verdict.simulated},
       {"passed", !verdict.failure},
       {"partial", verdict.failure.has_value()},
       {"failure", verdict.failure ? to_value(*verdict.failure) : RawValue()},
       {"rounds_passed", verdict.rounds_passed},
       {"metrics", metrics},
       {"recipe", verdict.recipe.empty() ? RawValue() : verdict.recipe},
       {"plan_changes", RawValue::array({verdict.plan_changes.begin(), verdict.plan_changes.end()})},
       {"figures", figures}});
}

}  // namespace frameowl::lab
