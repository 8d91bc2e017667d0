#include "analysis/result/time_use.h"
#include "gate/compare/numbers.h"
#include "gate/compare/values.h"

namespace frameowl::compare {
namespace {

// A library's trends keep a thousand trials.
constexpr std::size_t kMostSections = 200;

void add_section(const Section& section, Trial& trial) {
  std::vector<double> lengths(section.calls.size());
  std::ranges::transform(section.calls, lengths.begin(), to_ms);
  const auto calls = static_cast<double>(lengths.size());
  Value mean = {to_ms(section.total) / calls};
  Value total = {to_ms(section.total)};
  if (lengths.size() >= BlockBootstrap::kFewestValues) {
    mean.noise = BlockBootstrap(lengths.size(), trial.seconds.value_or(0)).of_mean(lengths);
    total.noise = mean.noise->scaled(calls);
  }
  trial.sections.push_back(section.name);
  trial.values[section_value_name(section.name, "mean_ms")] = mean;
  trial.values[section_value_name(section.name, "total_ms")] = total;
  trial.values[section_value_name(section.name, "count")] = {calls};
}

// An app's own sections are recorded only if the config names it.
bool was_asked_for_sections(const Run& run, const App& app) {
  return std::ranges::any_of(run.capture.atrace_apps,
                             [&](const std::string& name) { return name == "*" || name == app.name; });
}

void add_sections(const Run& run, const App& app, Trial& trial) {
  for (const Section& section : app.time_use->sections) {
    if (!section.is_own) continue;
    if (trial.sections.size() == kMostSections) return;
    add_section(section, trial);
  }
  const bool are_seen = !trial.sections.empty() || was_asked_for_sections(run, app);
  trial.other_sections = {are_seen ? Measured(0) : Measured::missing("source-not-recorded")};
}

// A sum of a few events is as uncertain as their count.
void add_event_noise(std::string_view id, Trial& trial) {
  const Measured count = trial.value_of(number_of(id).entry->text("events")).value;
  Value& value = trial.values.find(id)->second;
  if (count && value.value) value.noise = noise_of_events({}, 0, *count > 0 ? *value.value / *count : 0);
}

}  // namespace

void add_work_values(const Run& run, const App& app, Trial& trial) {
  for (const NamedValue& count : app.finding_counts) trial.values["finding." + count.name] = {count.value};
  if (!app.time_use) return;
  const std::vector<NamedValue> values = named_values(*app.time_use);
  for (const NamedValue& named : values) trial.values[named.name] = {named.value};
  for (const NamedValue& named : values) add_event_noise(named.name, trial);
  add_sections(run, app, trial);
}

}  // namespace frameowl::compare
