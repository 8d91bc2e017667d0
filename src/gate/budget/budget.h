#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "gate/compare/numbers.h"
#include "gate/compare/trial.h"

// Limits on runs, and how runs fare against them.
namespace frameowl::compare {

struct Limit {
  // The last two are against a baseline.
  enum class Kind { kMax, kMin, kMaxIncrease, kMaxDecrease };
  // As a budget's tables are called.
  static constexpr std::string_view kKindNames[] = {"max", "min", "max_increase", "max_decrease"};

  std::string name;
  Kind kind = Kind::kMax;
  double amount = 0;
  // `amount` is in percent of the baseline.
  bool is_percent = false;
  // Patterns; empty for every device, and for whole runs.
  std::string device;
  std::string scene;
  std::size_t line = 0;

  bool is_upper() const { return kind == Kind::kMax || kind == Kind::kMaxIncrease; }
  bool needs_baseline() const { return kind == Kind::kMaxIncrease || kind == Kind::kMaxDecrease; }
  std::string_view kind_name() const { return kKindNames[static_cast<std::size_t>(kind)]; }
};

struct Budget {
  // SQL by its name. A limit calls its value "query.NAME".
  using Queries = std::map<std::string, std::string>;

  std::vector<Limit> limits;
  Queries queries;
  // What frames are judged against, unless the command is given another.
  std::optional<double> target_fps;
  // The median of the runs must keep a limit, and not each of them. Against a baseline it always is the
  // median.
  bool by_median = false;
  // Of a proposal: it was made from simulated runs.
  bool simulated = false;
};

// From best to worst.
enum class Status { kPass, kInconclusive, kFail };

constexpr std::string_view name_of(Status status) {
  constexpr std::string_view kNames[] = {"pass", "inconclusive", "fail"};
  return kNames[static_cast<std::size_t>(status)];
}

// One limit on the runs of one app, device and scene.
struct LimitResult {
  Limit limit;
  std::string device;
  std::string scene;
  std::string_view unit;
  // Empty if the files do not say.
  std::string app;
  Status status = Status::kInconclusive;
  // The median, or the worst run's.
  Measured value;
  // Where that, or the lack of data, comes from. Empty for a median.
  std::string run;
  std::size_t runs = 0;
  // The value that must not be passed.
  std::optional<double> bound;
  std::optional<double> baseline;
  // Why it is inconclusive: why a value is missing, or "partial-data", "low-coverage", "possible-freeze",
  // "unobserved", "no-such-scene" or "no-baseline".
  std::string_view reason;
};

struct RunProblem {
  std::string file;
  std::string kind;
  Message message;
  Status status = Status::kInconclusive;
};

struct CheckResult {
  Status status = Status::kPass;
  bool simulated = false;
  std::vector<std::string> files;
  std::vector<std::string> apps;
  std::vector<RunProblem> problems;
  std::vector<LimitResult> limits;
  // Such as a device in the budget that no run is of.
  std::vector<Message> notes;
};

// `given` is not empty, and has the scenes if the budget names any.
CheckResult check_budget(const Budget& budget, const Trials& given, const Trials& given_baseline);

// Limits that these runs keep, with room for the noise between them.
Budget propose_budget(const Trials& runs);
// A pattern that fits only that name.
std::string literal_pattern(std::string_view name);

// Says of each limit that can judge none of these runs why it cannot.
std::vector<Message> idle_limits(const Budget& budget, const Trials& runs);

}  // namespace frameowl::compare
