#include "catalog/metric_selection.h"

#include <algorithm>

#include "base/error.h"
#include "base/glob.h"
#include "base/text.h"

namespace frameowl::metrics {
namespace {

// No id has a capital or a space.
std::string as_in_ids(std::string text) {
  std::erase(text, ' ');
  return lower_case(text);
}

std::vector<Metric> matching(const std::string& platform, const std::string& glob) {
  std::vector<Metric> found;
  for (const Metric& metric : registry()) {
    if (!platform.empty() && metric.platform() != platform) continue;
    if (glob.empty() || matches_glob(glob, metric.id)) found.push_back(metric);
  }
  return found;
}

}  // namespace

std::vector<Metric> select_metrics(const std::string& platform, const std::string& glob) {
  const std::string name = as_in_ids(platform);
  if (!name.empty() && name != "ios" && name != "android") {
    throw Error(Error::Kind::kUsage, say("there is no platform \"{}\"", platform),
                say("Give ios or android."));
  }
  if (std::vector<Metric> found = matching(name, as_in_ids(glob)); !found.empty()) return found;
  const std::string wider = "*" + as_in_ids(glob) + "*";
  throw Error(
      Error::Kind::kUsage,
      name.empty() ? say("no metric matches \"{}\"", glob) : say("no {} metric matches \"{}\"", name, glob),
      matching(name, wider).empty() ? say("`frameowl metrics` lists them.") : say("Try '{}'.", wider));
}

}  // namespace frameowl::metrics
