#include "live/deriver.h"

#include <algorithm>
#include <set>

#include "base/error.h"
#include "base/text.h"
#include "catalog/metric_selection.h"
#include "live/android/engine.h"
#include "live/ios/engine.h"

namespace frameowl::metrics {
namespace {

struct Engine {
  std::string_view platform;
  std::unique_ptr<Deriver> (*make)(const Plan&);
};

constexpr Engine kEngines[] = {
    {"ios", ios::make_engine},
    {"android", android::make_engine},
};

bool means_default(const std::string& glob) { return lower_case(glob) == "default"; }

std::set<std::string_view> ids_asked_for(const std::string& platform, const std::vector<std::string>& globs) {
  std::set<std::string_view> ids;
  for (const std::string& glob : globs) {
    if (means_default(glob)) continue;
    const std::vector<Metric> found = select_metrics(platform, glob);
    if (std::ranges::none_of(found, &Metric::live)) {
      throw Error(Error::Kind::kUsage, say("\"{}\" cannot be recorded live", glob),
                  say("`frameowl metrics {}` names the file that has it.", found[0].id));
    }
    for (const Metric& metric : found) ids.insert(metric.id);
  }
  return ids;
}

std::string name_of(std::string_view version) { return std::string(version.substr(0, version.rfind(".v"))); }

int number_of_version(std::string_view version) {
  return to_number<int>(version.substr(std::min(version.size(), name_of(version).size() + 2))).value_or(0);
}

// The engines keep each earlier version's rule, so that old recordings replay.
bool is_known(const std::string& name, const std::string& version) {
  const auto is_no_older = [&](std::string_view today) {
    return name_of(today) == name && number_of_version(today) >= number_of_version(version);
  };
  return name == name_of(version) && number_of_version(version) > 0 &&
         std::ranges::any_of(registry(), [&](const Metric& metric) {
           return is_no_older(metric.formula) || is_no_older(metric.policy);
         });
}

}  // namespace

Error unknown_to_this_program(const Message& what, std::string_view name) {
  return {Error::Kind::kInput,
          say("the recording names the {} \"{}\", which this Frameowl does not know", what, name),
          say("Use the version of Frameowl that recorded it, or a later one.")};
}

Plan make_plan(const std::string& platform, const std::string& app_id, const std::vector<std::string>& globs,
               bool causes) {
  const std::set<std::string_view> asked = ids_asked_for(platform, globs);
  const bool takes_default = globs.empty() || std::ranges::any_of(globs, means_default);
  Plan plan;
  plan.platform = platform;
  plan.app_id = app_id;
  for (const Metric& metric : registry()) {
    const bool is_default = metric.by_default || (causes && metric.source.starts_with("activity trace"));
    // It tells when the app was in front and drawing, without which a lack of incidents says nothing.
    const bool is_needed = causes && metric.id == platform + ".frame.fps";
    if (metric.platform() != platform || !metric.live ||
        !((takes_default && is_default) || is_needed || asked.contains(metric.id)))
      continue;
    plan.metrics.emplace_back(metric.id);
    for (const std::string_view version : {metric.formula, metric.policy}) {
      if (!version.empty()) plan.versions[name_of(version)] = version;
    }
  }
  return plan;
}

std::unique_ptr<Deriver> make_deriver(const Plan& plan) {
  for (const auto& [name, version] : plan.versions) {
    if (!is_known(name, version)) throw unknown_to_this_program(say("formula or policy version"), version);
  }
  for (const std::string& id : plan.metrics) {
    if (find_metric(id) == nullptr) throw unknown_to_this_program(say("metric"), id);
  }
  for (const Engine& engine : kEngines) {
    if (engine.platform == plan.platform) return engine.make(plan);
  }
  throw unknown_to_this_program(say("platform"), plan.platform);
}

}  // namespace frameowl::metrics
