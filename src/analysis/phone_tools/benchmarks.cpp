#include <algorithm>
#include <cctype>
#include <map>
#include <numeric>

#include "analysis/phone_tools/apps_without_threads.h"
#include "analysis/phone_tools/parts.h"

namespace frameowl::phone_tools {
namespace {

constexpr const char* kDurations = "frameDurationCpuMs";
constexpr const char* kOverruns = "frameOverrunMs";
// With a metric's name, the tally of its impossible values in each iteration.
constexpr std::string_view kLeftOut = "left_out.";

using Samples = std::map<std::string, std::vector<double>>;

// "frame_duration_cpu_ms" from "frameDurationCpuMs".
std::string snake_case(std::string_view name) {
  std::string result;
  unsigned char before = '_';
  for (const unsigned char c : name) {
    if (std::isupper(c) != 0 && (std::islower(before) != 0 || std::isdigit(before) != 0)) result += '_';
    result += c >= 0x80 || std::isalnum(c) != 0 ? static_cast<char>(std::tolower(c)) : '_';
    before = c;
  }
  return result;
}

double count_late(const std::vector<double>& overruns) {
  return static_cast<double>(std::ranges::count_if(overruns, [](double overrun) { return overrun > 0; }));
}

// Of one iteration, or of all: the median of each metric, and percentiles of each sampled one.
std::vector<NamedValue> values_of(const Samples& metrics, const Samples& sampled) {
  static const std::vector<NamedValue> standard = named_values(App());
  std::vector<NamedValue> values;
  for (const auto& [name, samples] : sampled) add_percentiles(snake_case(name) + "_", "", samples, values);
  if (const auto overruns = sampled.find(kOverruns); overruns != sampled.end()) {
    const std::vector<double>& all = overruns->second;
    values.push_back({"late_percent", all.empty() ? Measured::missing("too-few-values")
                                                  : 100 * count_late(all) / static_cast<double>(all.size())});
  }
  for (const auto& [name, runs] : metrics) {
    std::string own = snake_case(name);
    // A custom metric must not take the place of one of the app's own fields.
    if (own.find('_') == std::string::npos || std::ranges::count(standard, own, &NamedValue::name) > 0)
      own += "_median";
    values.push_back({own, Distribution(runs).median()});
  }
  return values;
}

std::string without_package(const std::string& name) {
  const std::size_t test = name.rfind('.', name.find('['));
  return test == std::string::npos || test == 0 ? name : name.substr(name.rfind('.', test - 1) + 1);
}

}  // namespace

void shorten_benchmark_names(std::vector<App>& apps) {
  std::map<std::string, int> uses;
  for (const App& app : apps) ++uses[without_package(app.name)];
  for (App& app : apps) {
    if (!app.iterations.empty() && uses[without_package(app.name)] == 1) app.name = without_package(app.name);
  }
}

void add_benchmark(const Rows& source, App& app) {
  Samples metrics;
  Samples pooled;
  std::vector<std::vector<const Tally*>> iterations;
  for (const Tally* const tally : source.tallies) {
    if (!tally->iteration) continue;
    iterations.resize(std::max<std::size_t>(iterations.size(), *tally->iteration + 1));
    iterations[*tally->iteration].push_back(tally);
    std::vector<double>& all = (tally->per_frame ? pooled : metrics)[tally->name];
    all.insert(all.end(), tally->values.begin(), tally->values.end());
  }
  if (iterations.empty()) return;
  app.more_values = values_of(metrics, pooled);
  for (const std::vector<const Tally*>& tallies : iterations) {
    Samples its_metrics;
    Samples its_samples;
    for (const auto& [name, all] : metrics) its_metrics[name];
    for (const auto& [name, all] : pooled) its_samples[name];
    for (const Tally* const tally : tallies)
      (tally->per_frame ? its_samples : its_metrics)[tally->name] = tally->values;
    app.iterations.push_back(values_of(its_metrics, its_samples));
  }

  FrameSummary& summary = app.summary;
  if (const auto durations = pooled.find(kDurations); durations != pooled.end()) {
    summary.frames = summary.unjudged = static_cast<double>(durations->second.size());
    summary.late = summary.slow = Measured::missing("no-deadline");
  }
  if (const auto overruns = pooled.find(kOverruns); overruns != pooled.end()) {
    const auto judged = static_cast<double>(overruns->second.size());
    const Tally* const left_out = source.tally(std::string(kLeftOut) + kOverruns);
    summary.unjudged =
        left_out != nullptr ? std::accumulate(left_out->values.begin(), left_out->values.end(), 0.0) : 0;
    summary.frames = judged + *summary.unjudged;
    summary.late = summary.slow =
        judged > 0 ? count_late(overruns->second) : Measured::missing("too-few-values");
    summary.overrun_ms = for_percentiles(overruns->second);
  }
  if (const Tally* const sleep = source.tally("thermal_sleep_s"); sleep != nullptr && sleep->values[0] > 0)
    app.notes.push_back(
        say("The phone throttled, and the benchmark waited {:.0f} s for it to cool.", sleep->values[0]));
}

}  // namespace frameowl::phone_tools

namespace frameowl {

std::string_view metric_left_out(const Tally& tally) {
  using phone_tools::kLeftOut;
  const bool is_one = !tally.iteration && tally.name.starts_with(kLeftOut);
  return is_one ? std::string_view(tally.name).substr(kLeftOut.size()) : std::string_view();
}

bool is_made_of_samples(std::string_view value, std::string_view metric) {
  return value.starts_with(phone_tools::snake_case(metric) + "_p") ||
         (value == "late_percent" && metric == phone_tools::kOverruns);
}

}  // namespace frameowl
