#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.h"

// What `qualify` finds.
namespace frameowl::lab {

constexpr int kRoundsNeeded = 5;

constexpr const char* kReference = "reference";
constexpr const char* kSmoke = "smoke";
constexpr const char* kRounds = "rounds";
constexpr const char* kArchive = "archive";

// Something that might serve as a metric's reference, as the lab's owner has judged it.
struct Candidate {
  std::string metric;
  std::string name;
  // As in the registry.
  std::string scope;
  bool known_window = false;
  bool clock_bridge = false;
  bool independent = false;
  std::string note;

  // Any of "scope", "window", "clock-bridge" and "independence". Empty for a fit one.
  std::vector<std::string> lacks(std::string_view metric_scope) const {
    std::vector<std::string> lacking;
    if (scope != metric_scope) lacking.emplace_back("scope");
    if (!known_window) lacking.emplace_back("window");
    if (!clock_bridge) lacking.emplace_back("clock-bridge");
    if (!independent) lacking.emplace_back("independence");
    return lacking;
  }
};

// Why an attempt did not pass.
struct Failure {
  // Such as "no-start-notice". Scripts rely on it.
  std::string reason;
  Message message;
  // True if a value was measured and found wanting; false if the attempt did not get that far.
  bool measured = false;
  // Of a broken link or a fault of the computer.
  Message next_step;

  Message text() const {
    return next_step.empty() ? message : say_sentences({say("{}.", message), next_step});
  }
};

struct Figure {
  std::string name;
  double value = 0;
};

struct Verdict {
  std::string attempt;
  std::string kind;
  std::int64_t started_unix_ms = 0;
  std::string phone;
  bool simulated = false;
  // The formula of each metric that it is about.
  std::map<std::string, std::string> metrics;
  // Of rounds.
  std::string recipe;
  std::optional<Failure> failure;
  int rounds_passed = 0;
  std::vector<Figure> figures;
  // The plan's figures that are not the defaults, such as "rounds.seconds = 30".
  std::vector<std::string> plan_changes;

  ExitCode exit_code() const {
    if (!failure) return ExitCode::kDone;
    return failure->measured ? ExitCode::kGateFailed : ExitCode::kCannotConclude;
  }
};

// A finished attempt, or one that was verified.
struct Outcome {
  std::string folder;
  // The SHA-256 of the folder's list of hashes.
  std::string seal;
  // How the folder differs from what was sealed. If it does, there is no verdict.
  std::vector<Message> changes;
  std::optional<Verdict> verdict;
  // After rounds: where the metric now stands in the ledger, for that kind of phone.
  std::string status;

  ExitCode exit_code() const { return verdict ? verdict->exit_code() : ExitCode::kGateFailed; }
};

// What the attempts on one kind of phone, real or simulated, show about one metric.
struct Standing {
  int attempts = 0;
  int failed_attempts = 0;
  // Of the best attempt: rounds of different attempts never add up.
  int rounds = 0;
  bool reference_validated = false;
  bool no_reference_confirmed = false;
  std::vector<Candidate> candidates;
  // Of the attempts that the flags rest on.
  std::vector<std::string> plan_changes;

  bool five_rounds_passed() const { return rounds >= kRoundsNeeded; }
  bool accepted() const { return five_rounds_passed() && (reference_validated || no_reference_confirmed); }
  std::string_view status() const {
    if (!accepted()) return attempts > 0 ? "OPEN" : "NOT_STARTED";
    return reference_validated ? "QUALIFIED" : "NO_REFERENCE_ACCEPTED_OWNER_POLICY";
  }
};

struct LedgerRow {
  std::string id;
  std::string title;
  std::string title_zh;
  std::string scope;
  Standing real;
  Standing simulated;

  // The best that there is.
  std::string_view evidence() const {
    if (real.rounds > 0 || real.reference_validated) return "real-phone";
    return simulated.rounds > 0 || simulated.reference_validated ? "simulated" : "software-tests";
  }
};

struct Ledger {
  std::string folder;
  std::vector<LedgerRow> metrics;
  // Oldest first, with those that have no verdict.
  std::vector<Outcome> attempts;

  int accepted(Standing LedgerRow::* phone) const {
    int count = 0;
    for (const LedgerRow& row : metrics) count += (row.*phone).accepted() ? 1 : 0;
    return count;
  }
};

}  // namespace frameowl::lab
