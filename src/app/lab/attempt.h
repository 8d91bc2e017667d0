#pragma once

#include <string>
#include <vector>

#include "app/lab/evidence.h"
#include "app/lab/plan.h"

namespace frameowl::lab {

constexpr const char* kAttemptFile = "attempt.json";
constexpr const char* kPlanFile = "plan.toml";
constexpr const char* kVerdictFile = "verdict.json";
constexpr const char* kTemplateFile = "Display.tracetemplate";

// An attempt, as its folder tells it. Steps that act only save what they see. Checks only read the folder, so
// the ones that stop an attempt are the ones that verify it later.
struct Attempt {
  explicit Attempt(const std::filesystem::path& folder)
      : evidence(folder),
        facts(evidence.json(kAttemptFile)),
        plan(parse_plan(evidence.bytes(kPlanFile), kPlanFile)) {}

  Evidence evidence;
  // What was settled before the first step: kind, phone, app, metrics.
  RawValue facts;
  LabPlan plan;
  // What the checks have measured.
  std::vector<Figure> figures;
  int rounds_passed = 0;
};

// A leg is one run of the fixture. Its name is the start of its files' names.
constexpr const char* kBaselineLeg = "baseline/";
inline std::string round_leg(int round) { return "round-" + std::to_string(round) + "/"; }

}  // namespace frameowl::lab
