#include "gate/compare/trial.h"

#include <algorithm>
#include <cmath>

#include "analysis/recording/stillness.h"
#include "analysis/result/profile_loss.h"

namespace frameowl::compare {

void Histogram::add(double ms) {
  const double bin = ms > 1 ? kPerOctave * std::log2(ms) : 0;
  ++counts[static_cast<std::size_t>(std::min<double>(bin, kBins - 1))];
}

const Value& Trial::value_of(std::string_view id) const {
  static const Value absent = {Measured::missing("not-in-file")};
  const auto found = values.find(id);
  return found == values.end() ? absent : found->second;
}

bool Trial::has_spoilt_numbers() const { return std::ranges::any_of(problems, spoils_frames); }

std::string_view Trial::doubt_about(const Value& value) const {
  if (!value.value) return value.value.reason();
  if (has_spoilt_numbers()) return "partial-data";
  if (value.may_hide_freeze) return kPossibleFreeze;
  return value.coverage < Value::kEnoughCoverage ? "low-coverage" : "";
}

bool may_be_of_one_app(const Trial& one, const Trial& other) {
  // A trace without process names has only the end of a package's.
  constexpr std::size_t kThreadNameLength = 15;
  const auto may_stand_for = [](const std::string& name, const std::string& whole) {
    return name.empty() || name == whole || (name.size() == kThreadNameLength && whole.ends_with(name));
  };
  return may_stand_for(one.app, other.app) || may_stand_for(other.app, one.app);
}

}  // namespace frameowl::compare
