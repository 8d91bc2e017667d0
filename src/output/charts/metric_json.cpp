#include "output/charts/metric_json.h"

#include "catalog/numbers.h"

namespace frameowl::charts {

Json metric_json(const metrics::Metric& metric) {
  return {{"id", metric.id},
          {"title", metric.title},
          {"title_zh", metric.title_zh},
          {"unit", metric.unit},
          {"scope", metric.scope},
          {"group", metric.group},
          {"source", catalog::number_of(metric.id).entry->words("source")},
          {"formula", metric.formula},
          {"policy", metric.policy},
          {"tells", metric.tells},
          {"tells_zh", metric.tells_zh},
          {"cannot_tell", metric.cannot_tell},
          {"cannot_tell_zh", metric.cannot_tell_zh},
          {"better", metric.better},
          {"summary", metric.summary},
          {"instances", metric.instances},
          {"recipe", metric.recipe},
          {"direction", metric.direction},
          {"live", metric.live},
          {"headline", metric.headline},
          {"by_default", metric.by_default}};
}

Json registry_json(std::string_view platform) {
  Json list = Json::array();
  for (const metrics::Metric& metric : metrics::registry()) {
    if (platform.empty() || metric.platform() == platform) list.push(metric_json(metric));
  }
  return {{"metrics", list}};
}

}  // namespace frameowl::charts
