#include "app/lab/plan.h"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <filesystem>
#include <sstream>

#include "base/text.h"
#include "os/input_file.h"

namespace frameowl::lab {
namespace {

struct PlanKey {
  std::string_view section;
  std::string_view name;
  double LabPlan::* number = nullptr;
  double least = 0;
  double most = 0;
  bool whole = false;
  std::string LabPlan::* text = nullptr;
};

constexpr PlanKey kPlanKeys[] = {
    {"guards", "seconds", &LabPlan::guard_seconds, 1, 3600},
    {"guards", "min_free_mib", &LabPlan::min_free_mib, 0, 1e9},
    {.section = "fixture", .name = "app", .text = &LabPlan::app},
    {.section = "fixture", .name = "source_digest", .text = &LabPlan::source_digest},
    {"fixture", "expiry_seconds", &LabPlan::expiry_seconds, 1, 900},
    {"fixture", "admission_seconds", &LabPlan::admission_seconds, 1, 900},
    {"fixture", "seal_seconds", &LabPlan::seal_seconds, 1, 3600},
    {"fixture", "max_run_kib", &LabPlan::max_run_kib, 1, 65536},
    {"fixture", "max_request_kib", &LabPlan::max_request_kib, 0, 20},
    {.section = "trace", .name = "template", .text = &LabPlan::template_path},
    {.section = "trace", .name = "template_sha256", .text = &LabPlan::template_sha256},
    {"trace", "seconds", &LabPlan::trace_seconds, 1, 900},
    {"trace", "min_seconds", &LabPlan::min_trace_seconds, 0.5, 900},
    {"trace", "smoke_seconds", &LabPlan::smoke_seconds, 1, 900},
    {"trace", "notice_seconds", &LabPlan::notice_seconds, 1, 3600},
    {"trace", "sample_seconds", &LabPlan::sample_seconds, 0.05, 60},
    {"trace", "watch_seconds", &LabPlan::watch_seconds, 1, 3600},
    {"trace", "max_rss_mib", &LabPlan::max_rss_mib, 0, 1e6},
    {"trace", "max_output_mib", &LabPlan::max_output_mib, 0, 1e6},
    {"trace", "export_seconds", &LabPlan::export_seconds, 1, 3600},
    {"trace", "export_mib", &LabPlan::export_mib, 0, 192},
    {"reference", "workload_seconds", &LabPlan::workload_seconds, 1, 900},
    {"reference", "min_paired_seconds", &LabPlan::min_paired_seconds, 0.5, 900},
    {"reference", "tolerance_us", &LabPlan::tolerance_us, 0, 4000},
    {"reference", "formula_percent", &LabPlan::formula_percent, 0, 100},
    {"rounds", "count", &LabPlan::rounds, 1, 15, true},
    {"rounds", "seconds", &LabPlan::round_seconds, 5, 900, true},
    {"rounds", "apart_seconds", &LabPlan::apart_seconds, 0, 36000},
    {"rounds", "max_warmup_seconds", &LabPlan::max_warmup_seconds, 0, 60},
    {"rounds", "samples", &LabPlan::samples, 1, 900, true},
    {"rounds", "min_valid", &LabPlan::min_valid, 1, 900, true},
    {"rounds", "max_gap_seconds", &LabPlan::max_gap_seconds, 1, 900},
    {"rounds", "min_source_hz", &LabPlan::min_source_hz, 0, 1000},
    {"rounds", "max_source_gap_seconds", &LabPlan::max_source_gap_seconds, 0, 900},
    {"rounds", "settle_seconds", &LabPlan::settle_seconds, 0, 60},
    {"rounds", "truth_percent", &LabPlan::truth_percent, 0, 100},
    {"rounds", "cpu_points", &LabPlan::cpu_points, 0, 1000},
    {"rounds", "memory_mib", &LabPlan::memory_mib, 0, 1e6},
};

constexpr std::pair<std::string_view, std::string Candidate::*> kCandidateTexts[] = {
    {"metric", &Candidate::metric},
    {"name", &Candidate::name},
    {"scope", &Candidate::scope},
    {"note", &Candidate::note}};
constexpr std::pair<std::string_view, bool Candidate::*> kCandidateFlags[] = {
    {"known_window", &Candidate::known_window},
    {"clock_bridge", &Candidate::clock_bridge},
    {"independent", &Candidate::independent}};

class PlanParser {
 public:
  explicit PlanParser(const std::string& origin) : origin_(origin) {}

  LabPlan parse(std::string_view text) {
    // The library follows dotted keys by recursion, without a limit.
    for (std::size_t at = 0, dots = 0; at < text.size(); ++at) {
      dots = text[at] == '\n' ? 0 : dots + (text[at] == '.' ? 1 : 0);
      if (dots > 200) refuse(say("a line has more than 200 dots"));
    }
    toml::table root;
    try {
      root = toml::parse(text);
    } catch (const toml::parse_error& error) {
      refuse(error.source(), std::string(error.description()));
    }
    for (const auto& [section, node] : root) read_section(std::string(section.str()), node);
    plan_.template_sha256 = lower_case(plan_.template_sha256);
    plan_.source_digest = lower_case(plan_.source_digest);
    require_consistent();
    return plan_;
  }

 private:
  [[noreturn]] static void refuse_plan(const Message& cause) {
    throw Error(Error::Kind::kInput, cause,
                say("A plan is a TOML file. `frameowl qualify plan` prints every key with its default."));
  }
  [[noreturn]] void refuse(const Message& problem) const { refuse_plan(say("{}: {}", origin_, problem)); }
  [[noreturn]] void refuse(const toml::source_region& where, const Message& problem) const {
    refuse_plan(say("{}, line {}: {}", origin_, where.begin.line, problem));
  }

  void read_section(const std::string& section, const toml::node& node) {
    if (section == "candidate") {
      if (!node.is_array_of_tables())
        refuse(node.source(), say("each candidate must begin with [[candidate]]"));
      for (const toml::node& table : *node.as_array()) read_candidate(*table.as_table());
    } else if (node.is_table()) {
      for (const auto& [name, value] : *node.as_table()) read_key(section, name.str(), value);
    } else {
      refuse(node.source(), say("{} belongs under a heading, such as [rounds]", section));
    }
  }

  void read_key(std::string_view section, std::string_view name, const toml::node& value) {
    const PlanKey* key = std::ranges::find_if(
        kPlanKeys, [&](const PlanKey& known) { return known.section == section && known.name == name; });
    if (key == std::end(kPlanKeys)) refuse(value.source(), say("[{}] has no key {}", section, name));
    if (key->text != nullptr) {
      if (!value.is_string()) refuse(value.source(), say("{} must be text in quotes", name));
      plan_.*key->text = value.as_string()->get();
      return;
    }
    const double number = value.is_number() ? value.value_or(-1.0) : -1;
    if (!(number >= key->least && number <= key->most) || (key->whole && number != std::floor(number))) {
      refuse(value.source(), key->whole
                                 ? say("{} must be a whole number from {} to {}", name, key->least, key->most)
                                 : say("{} must be a number from {} to {}", name, key->least, key->most));
    }
    plan_.*key->number = number;
  }

  // Every judgement must be written down, so that no candidate is unfit by oversight.
  void read_candidate(const toml::table& table) {
    Candidate& candidate = plan_.candidates.emplace_back();
    for (const auto& [name, field] : kCandidateTexts) {
      candidate.*field = table[name].value_or(std::string());
      if ((candidate.*field).empty()) refuse(table.source(), say("the candidate needs a {}", name));
    }
    for (const auto& [name, field] : kCandidateFlags) {
      if (!table[name].is_boolean())
        refuse(table.source(), say("the candidate needs {} = true or false", name));
      candidate.*field = table[name].value_or(false);
    }
    if (table.size() > std::size(kCandidateTexts) + std::size(kCandidateFlags))
      refuse(table.source(), say("the candidate has a key that is not known"));
    if (candidate.scope != "app" && candidate.scope != "foreground-device" && candidate.scope != "device")
      refuse(table.source(), say("the candidate's scope must be app, foreground-device or device"));
  }

  void require_consistent() const {
    const auto require = [&](bool holds, const Message& problem) {
      if (!holds) refuse(problem);
    };
    require(plan_.min_trace_seconds <= plan_.trace_seconds,
            say("trace.min_seconds is more than trace.seconds"));
    require(plan_.workload_seconds < plan_.trace_seconds, say("the workload does not fit in trace.seconds"));
    require(plan_.min_paired_seconds < plan_.workload_seconds,
            say("reference.min_paired_seconds does not fit in the workload"));
    require(plan_.min_valid <= plan_.samples, say("rounds.min_valid is more than rounds.samples"));
    require(plan_.samples + plan_.max_warmup_seconds <= plan_.round_seconds,
            say("rounds.samples and the warm-up do not fit in rounds.seconds"));
    require(5 * (plan_.settle_seconds + 3) <= plan_.round_seconds,
            say("rounds.seconds leaves its five steps less than 3 s each after rounds.settle_seconds"));
  }

  const std::string& origin_;
  LabPlan plan_;
};

std::string toml_string(const std::string& text) {
  std::ostringstream out;
  out << toml::toml_formatter(toml::value(text), toml::format_flags::allow_unicode_strings);
  return out.str();
}

}  // namespace

LabPlan parse_plan(std::string_view text, const std::string& origin) {
  return PlanParser(origin).parse(text);
}

LabPlan read_plan(const std::string& path) {
  LabPlan plan = parse_plan(read_whole_file(path, kMaxPlanBytes, FileContent::kText), path);
  if (!plan.template_path.empty())
    plan.template_path = (std::filesystem::path(path).parent_path() / plan.template_path).string();
  return plan;
}

std::string to_toml(const LabPlan& plan) {
  std::string text;
  std::string_view section;
  for (const PlanKey& key : kPlanKeys) {
    if (std::exchange(section, key.section) != key.section) text += fmt::format("\n[{}]\n", section);
    text += fmt::format("{} = {}\n", key.name,
                        key.text != nullptr ? toml_string(plan.*key.text) : fmt::to_string(plan.*key.number));
  }
  for (const Candidate& candidate : plan.candidates) {
    text += "\n[[candidate]]\n";
    for (const auto& [name, field] : kCandidateTexts)
      text += fmt::format("{} = {}\n", name, toml_string(candidate.*field));
    for (const auto& [name, field] : kCandidateFlags)
      text += fmt::format("{} = {}\n", name, candidate.*field);
  }
  return text.substr(1);
}

std::vector<std::string> changes_from_defaults(const LabPlan& plan) {
  const LabPlan defaults;
  std::vector<std::string> changes;
  for (const PlanKey& key : kPlanKeys) {
    if (key.number != nullptr && plan.*key.number != defaults.*key.number)
      changes.push_back(fmt::format("{}.{} = {}", key.section, key.name, plan.*key.number));
  }
  return changes;
}

}  // namespace frameowl::lab
