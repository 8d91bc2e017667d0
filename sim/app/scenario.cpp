#include "sim/app/scenario.h"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <cmath>

#include "base/error.h"
#include "base/text.h"

namespace frameowl::sim {
namespace {

constexpr double kMaxSeconds = 1e6;

struct NumberKey {
  std::string_view name;
  double Conditions::* field;
  double least;
  double most;
};

constexpr NumberKey kNumberKeys[] = {
    {"refresh_hz", &Conditions::refresh_hz, 1, 1000},
    {"fps", &Conditions::fps, 0, 1000},
    {"surface_view", &Conditions::surface_view, 0, 1},
    {"jank_every", &Conditions::jank_every, 0, kMaxSeconds},
    {"jank_ms", &Conditions::jank_ms, 0, 1e6},
    {"trigger_ms", &Conditions::trigger_ms, 0, 1e6},
    {"cpu", &Conditions::cpu, 0, 550},
    {"game_cpu", &Conditions::game_cpu, 0, 100},
    {"gpu_renderer", &Conditions::gpu_renderer, 0, 100},
    {"gpu_tiler", &Conditions::gpu_tiler, 0, 100},
    {"memory_mb", &Conditions::memory_mb, 1, 3000},
    {"leak_mb_per_s", &Conditions::leak_mb_per_s, 0, 1000},
    {"disk_kb_per_s", &Conditions::disk_kb_per_s, 0, 1e6},
    {"network_kb_per_s", &Conditions::network_kb_per_s, 0, 1e6},
    {"thermal", &Conditions::thermal, 0, 3},
    {"latency_ms", &Conditions::latency_ms, 0, 1e5},
    {"loss", &Conditions::loss, 0, 1},
    {"fault_after", &Conditions::fault_after, 0, 1e9},
};

std::vector<std::string> plantable_causes() {
  std::vector<std::string> ids;
  for (int cause = 0; Cause(cause) != Cause::kUnknown; ++cause) ids.emplace_back(info_of(Cause(cause)).id);
  return ids;
}

class Parser {
 public:
  Parser(const std::string& origin, std::vector<std::string> states)
      : origin_(origin), states_(std::move(states)) {
    states_.insert(states_.begin(), "ready");
  }

  Scenario parse(std::string_view text) const {
    toml::table root;
    try {
      root = toml::parse(text);
    } catch (const toml::parse_error& error) {
      fail(error.source(), std::string(error.description()));
    }
    Scenario steps(1);
    for (const auto& [key, value] : root) {
      if (key != "step") set(steps[0], key.str(), value);
    }
    if (steps[0].at != 0) fail(root["at"].node()->source(), "\"at\" belongs in a [[step]]");
    const toml::node* later = root.get("step");
    if (later == nullptr) return steps;
    if (!later->is_array_of_tables()) fail(later->source(), "each step must begin with [[step]]");
    for (const toml::node& table : *later->as_array())
      steps.push_back(step_after(steps.back(), *table.as_table()));
    return steps;
  }

 private:
  [[noreturn]] void fail(const toml::source_region& where, const std::string& problem) const {
    throw Error(Error::Kind::kInput, fmt::format("{}, line {}: {}", origin_, where.begin.line, problem),
                "A scenario is a TOML file; docs/simulators.md lists its keys.");
  }

  Step step_after(const Step& previous, const toml::table& table) const {
    Step step{previous.at, previous.conditions};
    for (const auto& [key, value] : table) set(step, key.str(), value);
    if (step.at < previous.at) fail(table.source(), "this step comes before the one above it");
    return step;
  }

  double number(std::string_view key, const toml::node& node, double least, double most) const {
    const double value = node.is_number() ? node.value_or(std::nan("")) : std::nan("");
    if (value >= least && value <= most) return value;
    fail(node.source(), fmt::format("{} must be a number from {} to {}", key, least, most));
  }

  std::size_t choice(std::string_view key, const toml::node& node,
                     const std::vector<std::string>& names) const {
    const std::string given = node.value_or(std::string());
    const auto found = std::find_if(names.begin(), names.end(), [&](const std::string& name) {
      return lower_case(name) == lower_case(given);
    });
    if (found != names.end()) return found - names.begin();
    fail(node.source(), fmt::format("{} must be one of: {}", key, fmt::join(names, ", ")));
  }

  void set(Step& step, std::string_view key, const toml::node& node) const {
    Conditions& conditions = step.conditions;
    const auto* known = std::find_if(std::begin(kNumberKeys), std::end(kNumberKeys),
                                     [&](const NumberKey& entry) { return entry.name == key; });
    if (known != std::end(kNumberKeys)) {
      conditions.*known->field = number(key, node, known->least, known->most);
    } else if (key == "at") {
      step.at = std::llround(number(key, node, 0, kMaxSeconds) * kSecond);
    } else if (key == "app") {
      step.app = AppState(choice(
          key, node, {"foreground", "background", "suspended", "stopped", "crashed", "out-of-memory"}));
    } else if (key == "link") {
      conditions.link = Link(choice(key, node, {"usb", "wifi", "unplugged"}));
    } else if (key == "jank_cause") {
      conditions.jank_cause = Cause(choice(key, node, plantable_causes()));
    } else if (key == "fault") {
      conditions.fault =
          LinkFault(choice(key, node, {"none", "hang", "unplug", "garbage", "noise", "absurd-length"}));
    } else if (key == "state") {
      conditions.state = states_[choice(key, node, states_)];
    } else {
      fail(node.source(), fmt::format("\"{}\" is not a key of a scenario", key));
    }
  }

  const std::string& origin_;
  std::vector<std::string> states_;
};

}  // namespace

Scenario parse_scenario(std::string_view text, const std::string& origin,
                        const std::vector<std::string>& states) {
  return Parser(origin, states).parse(text);
}

}  // namespace frameowl::sim
