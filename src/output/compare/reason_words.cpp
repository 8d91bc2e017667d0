#include "output/compare/reason_words.h"

#include "catalog/reasons.h"
#include "gate/compare/trial.h"

namespace frameowl::compare {

Message reason_words(std::string_view reason) {
  if (reason == kLowCoverage)
    return say("measured in under {:.0f}% of the run", 100 * Value::kEnoughCoverage);
  if (reason == kPartialData) return say("the run is partial");
  if (reason == kUnobserved) return say("a part of the run was not observed");
  if (reason == "no-baseline") return say("no --baseline of this app, device and scene");
  if (reason == "lengths-differ") return say("lengths differ");
  if (reason == "one-side-only") return say("only one side has it");
  if (reason == "drew-less") return say("drew far less");
  return metrics::words_of_reason(reason);
}

}  // namespace frameowl::compare
