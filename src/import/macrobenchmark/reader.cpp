#include "import/macrobenchmark/reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "base/text.h"
#include "import/formats.h"
#include "model/reported.h"

namespace frameowl::macrobenchmark {
namespace {

using Json = nlohmann::json;

constexpr std::string_view kListKey = "\"benchmarks\"";
constexpr std::ptrdiff_t kMaxContainers = 1'000'000;
constexpr double kLargestValue = 1e30;
// Each metric is summed up for each iteration, whether it has a value there or not.
constexpr std::size_t kMaxSummaries = 1'000'000;

Error bad_file(std::string_view why) {
  return {Error::Kind::kInput, fmt::format("is not a whole Macrobenchmark result: {}", why),
          "Give one PACKAGE-benchmarkData.json as Gradle left it, in the benchmark module's "
          "build/outputs/connected_android_test_additional_output."};
}

// A shell's prompt may stand above it.
std::size_t start_of_json(std::string_view text) {
  for (std::size_t line = 0; line != kNotFound; line = text.find_first_of("\r\n", line)) {
    line = text.find_first_not_of(" \t\r\n", line);
    if (line == kNotFound || text[line] == '{') return line;
  }
  return kNotFound;
}

Json parse(std::string_view text) {
  if (std::ranges::count(text, '[') + std::ranges::count(text, '{') > kMaxContainers)
    throw bad_file(fmt::format("it has more than {} lists and objects", kMaxContainers));
  const std::size_t start = std::min(start_of_json(text), text.size());
  // A prompt may follow it, too.
  const std::size_t end = std::max(start, text.rfind('}') + 1);
  try {
    return Json::parse(text.substr(start, end - start));
  } catch (const Json::parse_error& error) {
    if (error.byte > end - start) throw bad_file("it is cut off");
    const std::string_view before = text.substr(0, start + error.byte - 1);
    if (text[before.size()] == '{' && text.find(kListKey) != text.rfind(kListKey))
      throw bad_file("a second one follows it in the same file");
    throw bad_file(fmt::format("its JSON fails in line {}", 1 + std::ranges::count(before, '\n')));
  } catch (const Json::out_of_range&) {
    throw bad_file("a number is too large");
  }
}

// Null where `object` is none, or lacks it.
const Json& member(const Json& object, const char* name) {
  static const Json null;
  const auto found = object.find(name);
  return found == object.end() ? null : *found;
}

std::string text_of(const Json& value) {
  if (value.is_string()) return value.get<std::string>();
  return value.is_boolean() || value.is_number() ? value.dump() : "";
}

template <class Visit>
void for_each_member(const Json& object, const Visit& visit) {
  if (!object.is_object()) return;
  for (auto entry = object.begin(); entry != object.end(); ++entry) visit(entry.key(), entry.value());
}

const Json::array_t& list_of(const Json& runs, std::string_view metric) {
  if (!runs.is_array()) throw bad_file(fmt::format("{:.60} has no list of runs", metric));
  return runs.get_ref<const Json::array_t&>();
}

std::vector<double> numbers_of(const Json& runs, std::string_view metric) {
  std::vector<double> numbers;
  for (const Json& value : list_of(runs, metric)) {
    if (!value.is_number() || !(std::abs(value.get<double>()) < kLargestValue))
      throw bad_file(fmt::format("a run of {:.60} is not a number", metric));
    numbers.push_back(value.get<double>());
  }
  return numbers;
}

std::string name_of(const Json& entry) {
  const std::string test_class = text_of(member(entry, "className"));
  const std::string test = text_of(member(entry, "name"));
  std::string name = test_class.empty() ? test : test_class.substr(test_class.rfind('.') + 1) + "." + test;
  std::vector<std::string> parameters;
  for_each_member(member(entry, "params"), [&](const std::string& key, const Json& value) {
    parameters.push_back(fmt::format("{}={}", key, text_of(value)));
  });
  // JUnit has mostly put them into the name already.
  if (!parameters.empty() && !name.ends_with(']')) name += fmt::format("[{}]", fmt::join(parameters, ","));
  return name;
}

Benchmark benchmark_of(const Json& entry) {
  Benchmark benchmark;
  for_each_member(member(entry, "metrics"), [&](const std::string& name, const Json& metric) {
    benchmark.metrics[name] = numbers_of(member(metric, "runs"), name);
  });
  for_each_member(member(entry, "sampledMetrics"), [&](const std::string& name, const Json& metric) {
    for (const Json& run : list_of(member(metric, "runs"), name))
      benchmark.sampled_metrics[name].push_back(numbers_of(run, name));
  });
  if (const Json& sleep = member(entry, "thermalThrottleSleepSeconds"); sleep.is_number())
    benchmark.thermal_sleep_s = sleep.get<double>();
  return benchmark;
}

std::size_t count_summaries(const Benchmark& benchmark) {
  std::size_t iterations = 1;
  for (const auto& [name, runs] : benchmark.metrics) iterations = std::max(iterations, runs.size());
  for (const auto& [name, runs] : benchmark.sampled_metrics) iterations = std::max(iterations, runs.size());
  return iterations * (benchmark.metrics.size() + benchmark.sampled_metrics.size());
}

Reported reported_of(const Json& root) {
  const Json& entries = member(root, "benchmarks");
  if (!entries.is_array() || entries.empty()) throw bad_file("it lists no benchmark");
  Reported reported;
  std::size_t summaries = 0;
  for (const Json& entry : entries) {
    Benchmark benchmark = benchmark_of(entry);
    summaries += count_summaries(benchmark);
    if (summaries > kMaxSummaries) {
      throw Error(Error::Kind::kInput,
                  fmt::format("has more than the limit of {} metrics times iterations", kMaxSummaries),
                  "Run fewer benchmarks into one file.");
    }
    if (benchmark.metrics.empty() && benchmark.sampled_metrics.empty()) {
      reported.remarks.push_back(fmt::format("The benchmark \"{}\" has no metrics.", name_of(entry)));
    } else {
      reported.apps.push_back({.name = name_of(entry), .benchmark = std::move(benchmark)});
    }
  }
  if (reported.apps.empty()) throw bad_file("no benchmark has metrics");
  for (const auto& [key, name] :
       {std::pair("compilationMode", "compilation_mode"), std::pair("cpuLocked", "cpu_locked"),
        std::pair("sustainedPerformanceModeEnabled", "sustained_performance")}) {
    const std::string value = text_of(member(member(root, "context"), key));
    if (!value.empty()) reported.conditions[name] = value;
  }
  return reported;
}

}  // namespace

bool looks_like_results(std::string_view head) {
  return start_of_json(head) != kNotFound &&
         (head.find(kListKey) != kNotFound || head.find("\"cpuCoreCount\"") != kNotFound);
}

Run read_trace(ByteSource& source) {
  const Json root = parse(source.read_all(kMaxFileBytes));
  Run trace;
  set_reported(trace, reported_of(root));
  const Json& build = member(member(root, "context"), "build");
  trace.capture.format = "macrobenchmark";
  trace.capture.fingerprint = text_of(member(build, "fingerprint"));
  if (const Json& sdk = member(member(build, "version"), "sdk"); sdk.is_number_integer())
    trace.capture.android_sdk = sdk.get<int>();
  return trace;
}

}  // namespace frameowl::macrobenchmark

namespace frameowl {

extern const FormatReader kMacrobenchmarkReader = {
    .is_text = true,
    .recognises = macrobenchmark::looks_like_results,
    .read = [](ByteSource& source, unsigned) { return macrobenchmark::read_trace(source); }};

}  // namespace frameowl
