#include "import/macrobenchmark/reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "base/text.h"
#include "import/formats.h"
#include "import/tools/json_file.h"
#include "import/trace_coverage.h"

namespace frameowl::macrobenchmark {
namespace {

using tools::Json;
using tools::member;
using tools::text_of;

constexpr double kLargestValue = 1e30;
// Each metric is summed up for each iteration, whether it has a value there or not.
constexpr std::size_t kMaxSummaries = 1'000'000;

// What earlier versions of the library called a metric.
constexpr auto kOlderNames = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"frameCpuTimeMs", "frameDurationCpuMs"},
    {"frameUiTimeMs", "frameDurationUiMs"},
    {"frameNegativeSlackMs", "frameOverrunMs"},
    {"startupMs", "timeToInitialDisplayMs"},
    {"fullyDrawnMs", "timeToFullDisplayMs"},
});

Error bad_file(const Message& why) {
  return {Error::Kind::kInput, say("is not a whole Macrobenchmark result: {}", why),
          say("Give one PACKAGE-benchmarkData.json as Gradle left it, in the benchmark module's "
              "build/outputs/connected_android_test_additional_output.")};
}

template <class Visit>
void for_each_member(const Json& object, const Visit& visit) {
  if (!object.is_object()) return;
  for (auto entry = object.begin(); entry != object.end(); ++entry) visit(entry.key(), entry.value());
}

const Json::array_t& list_of(const Json& runs, std::string_view metric) {
  if (!runs.is_array()) throw bad_file(say("{:.60} has no list of runs", metric));
  return runs.get_ref<const Json::array_t&>();
}

std::vector<double> numbers_of(const Json& runs, std::string_view metric) {
  std::vector<double> numbers;
  for (const Json& value : list_of(runs, metric)) {
    if (!value.is_number() || !(std::abs(value.get<double>()) < kLargestValue))
      throw bad_file(say("a run of {:.60} is not a number", metric));
    numbers.push_back(value.get<double>());
  }
  return numbers;
}

std::string name_of(const Json& entry) {
  const std::string test_class = text_of(member(entry, "className"));
  const std::string test = text_of(member(entry, "name"));
  std::string name = test_class.empty() ? test : test_class + "." + test;
  std::vector<std::string> parameters;
  for_each_member(member(entry, "params"), [&](const std::string& key, const Json& value) {
    parameters.push_back(fmt::format("{}={}", key, text_of(value)));
  });
  // JUnit has mostly put them into the name already.
  if (!parameters.empty() && !name.ends_with(']')) name += fmt::format("[{}]", fmt::join(parameters, ","));
  return name;
}

// No frame or start-up takes an hour, or less than no time. A slice without an end gives such a value.
bool is_impossible(std::string_view metric, double value) {
  constexpr double kHourMs = 3'600'000;
  const bool is_duration = metric.starts_with("frameDuration") || metric.starts_with("timeTo");
  if (is_duration) return value < 0 || value > kHourMs;
  // A deadline is a few refresh periods after its frame's start.
  if (metric == "frameOverrunMs") return value < -1000 || value > kHourMs;
  return metric.ends_with("Ms") && std::abs(value) > 24 * kHourMs;
}

// Collects the benchmarks of a file.
class Results {
 public:
  void add(const Json& entry) {
    const std::string name = name_of(entry);
    const std::size_t earlier = run_.tallies.size();
    left_out_.clear();
    for_each_member(member(entry, "metrics"), [&](const std::string& metric, const Json& about) {
      std::vector<std::vector<double>> iterations;
      for (const double value : numbers_of(member(about, "runs"), metric)) iterations.push_back({value});
      add_metric(metric, false, std::move(iterations));
    });
    for_each_member(member(entry, "sampledMetrics"), [&](const std::string& metric, const Json& about) {
      std::vector<std::vector<double>> iterations;
      for (const Json& one : list_of(member(about, "runs"), metric))
        iterations.push_back(numbers_of(one, metric));
      add_metric(metric, true, std::move(iterations));
    });
    summaries_ += std::exchange(iterations_, 0) * std::exchange(metrics_, 0);
    if (run_.tallies.size() == earlier)
      return run_.capture.remarks.push_back(say("The benchmark \"{}\" has no metrics.", name));
    for (const auto& [metric, counts] : left_out_) {
      const auto count = static_cast<std::size_t>(std::accumulate(counts.begin(), counts.end(), 0.0));
      run_.tallies.push_back({.process = process(), .name = "left_out." + metric, .values = counts});
      run_.capture.remarks.push_back(
          say("{} has impossible values of {}. Left out: {}.", name, metric, count));
    }
    if (const Json& sleep = member(entry, "thermalThrottleSleepSeconds"); sleep.is_number())
      run_.tallies.push_back(
          {.process = process(), .name = "thermal_sleep_s", .values = {sleep.get<double>()}});
    const int repeats = ++names_[name];
    run_.processes.push_back(
        {.name = run_.strings.intern(repeats == 1 ? name : fmt::format("{} #{}", name, repeats))});
  }

  Run take() { return std::move(run_); }

 private:
  ProcessId process() const { return run_.processes.size(); }

  void add_metric(std::string_view name, bool per_frame, std::vector<std::vector<double>> iterations) {
    for (const auto& [older, current] : kOlderNames) name = name == older ? current : name;
    iterations_ = std::max(iterations_, iterations.size());
    if (summaries_ + iterations_ * ++metrics_ > kMaxSummaries) {
      throw Error(Error::Kind::kInput,
                  say("has more than the limit of {} metrics times iterations", kMaxSummaries),
                  say("Run fewer benchmarks into one file."));
    }
    std::uint32_t iteration = 0;
    for (std::vector<double>& values : iterations) {
      const auto count = std::erase_if(values, [&](double value) { return is_impossible(name, value); });
      if (count > 0) {
        std::vector<double>& counts = left_out_[std::string(name)];
        counts.resize(std::max(counts.size(), iterations.size()));
        counts[iteration] += static_cast<double>(count);
      }
      run_.tallies.push_back({process(), std::string(name), iteration++, per_frame, std::move(values)});
    }
  }

  Run run_;
  std::map<std::string, int> names_;
  std::size_t summaries_ = 0;
  // Of the benchmark that is being added: by metric, a count for each iteration.
  std::map<std::string, std::vector<double>> left_out_;
  std::size_t iterations_ = 0;
  std::size_t metrics_ = 0;
};

}  // namespace

bool looks_like_results(std::string_view head) {
  return tools::is_json_with(head, "\"benchmarks\"") || tools::is_json_with(head, "\"cpuCoreCount\"");
}

Run read_trace(ByteSource& source) {
  const Json root = tools::read_json(source, bad_file);
  const Json& entries = member(root, "benchmarks");
  if (!entries.is_array() || entries.empty()) throw bad_file(say("it lists no benchmark"));
  Results results;
  for (const Json& entry : entries) results.add(entry);
  Run run = results.take();
  if (run.processes.empty()) throw bad_file(say("no benchmark has metrics"));
  const Json& context = member(root, "context");
  for (const auto& [key, name] :
       {std::pair("compilationMode", "compilation_mode"), std::pair("cpuLocked", "cpu_locked"),
        std::pair("sustainedPerformanceModeEnabled", "sustained_performance")}) {
    if (const std::string value = text_of(member(context, key)); !value.empty())
      run.capture.conditions[name] = value;
  }
  const Json& build = member(context, "build");
  run.capture.format = "macrobenchmark";
  run.capture.fingerprint = text_of(member(build, "fingerprint"));
  if (const Json& sdk = member(member(build, "version"), "sdk"); sdk.is_number_integer())
    run.capture.android_sdk = sdk.get<int>();
  observe_rows(run, {Source::kFrames});
  return run;
}

}  // namespace frameowl::macrobenchmark

namespace frameowl {

extern const FormatReader kMacrobenchmarkReader = {
    .is_text = true,
    .recognises = macrobenchmark::looks_like_results,
    .read = [](ByteSource& source, unsigned) { return macrobenchmark::read_trace(source); }};

}  // namespace frameowl
