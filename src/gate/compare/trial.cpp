#include "gate/compare/trial.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "catalog/metrics.h"
#include "catalog/numbers.h"

namespace frameowl::compare {
namespace {

bool is_recorded_on_request(std::string_view id) {
  if (!id.starts_with("android.")) return false;
  if (id.ends_with(catalog::kMaxSuffix) || id.ends_with(catalog::kMinSuffix))
    id = id.substr(0, id.rfind('.'));
  const metrics::Metric* const metric = metrics::find_metric(id.substr(0, id.find('[')));
  return metric != nullptr && metric->live && !metric->by_default;
}

}  // namespace

void Histogram::add(double ms) {
  const double bin = ms > 1 ? kPerOctave * std::log2(ms) : 0;
  ++counts[static_cast<std::size_t>(std::min<double>(bin, kBins - 1))];
}

Message Trial::place() const { return is_part ? say("{}, scene {}", file, scene) : Message(file); }

const Value& Trial::value_of(std::string_view id) const {
  static const Value absent = {Measured::missing("not-in-file")};
  static const Value on_request = {Measured::missing("on-request")};
  if (const auto found = values.find(id); found != values.end()) return found->second;
  if (is_recorded_on_request(id)) return on_request;
  return id.starts_with("section.") && !id.ends_with(".mean_ms") ? other_sections : absent;
}

bool Trial::is_spoilt() const {
  return std::ranges::any_of(problems, [](const Problem& problem) { return problem.sources.empty(); });
}

std::string_view Trial::doubt_about(const Value& value) const {
  if (!value.value) return value.value.reason();
  if (is_spoilt()) return kPartialData;
  const bool is_low = value.coverage < Value::kEnoughCoverage;
  return is_low && (value.doubt.empty() || value.doubt == kUnobserved) ? kLowCoverage : value.doubt;
}

std::optional<double> Trial::frames_drawn() const {
  for (const char* id : {"frames", "frame_count", "gfx_frame_total_count"}) {
    if (const Measured& count = value_of(id).value) return *count;
  }
  if (sampled_frames || frames.of.empty()) return sampled_frames;
  return std::accumulate(frames.counts.begin(), frames.counts.end(), 0.0);
}

bool may_be_of_one_app(const Trial& one, const Trial& other) {
  const auto may_stand_for = [](const Trial& part, const Trial& whole) {
    return part.app.empty() || part.app == whole.app || (part.app_is_cut && whole.app.ends_with(part.app));
  };
  return may_stand_for(one, other) || may_stand_for(other, one);
}

BenchmarkNames::BenchmarkNames(const Trials& all) {
  for (const Trial* run : all) full_names_.insert(run->benchmark);
}

Trials BenchmarkNames::apart(Trials runs) {
  for (const Trial*& run : runs) {
    const std::string end = "." + run->scene;
    const auto is_namesake = [&](const std::string& name) {
      return name != run->benchmark && name.ends_with(end);
    };
    if (run->benchmark.empty() || std::ranges::none_of(full_names_, is_namesake)) continue;
    renamed_.emplace_back(*run).scene = run->benchmark;
    run = &renamed_.back();
  }
  return runs;
}

std::string section_value_name(std::string_view section, std::string_view part) {
  return fmt::format("section.{}.{}", section, part);
}

}  // namespace frameowl::compare
