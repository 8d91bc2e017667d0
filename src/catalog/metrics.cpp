#include "catalog/metrics.h"

#include <unordered_map>
#include <vector>

#include "catalog/entry.h"

namespace frameowl::metrics {
namespace {

Metric metric_of(const catalog::Entry& entry) {
  return {
      .id = entry.id,
      .title = entry.text("title"),
      .title_zh = entry.text("title_zh"),
      .unit = entry.text("unit"),
      .scope = entry.text("scope"),
      .group = entry.text("group"),
      .source = entry.text("source"),
      .formula = entry.text("formula"),
      .tells = entry.text("tells"),
      .cannot_tell = entry.text("cannot_tell"),
      .better = entry.text("better"),
      .summary = entry.text("summary"),
      .instances = entry.text("instances"),
      .recipe = entry.text("recipe"),
      .direction = entry.text("direction"),
      .live = entry.flag("live", true),
      .headline = entry.flag("headline"),
      .by_default = entry.flag("by_default", true),
      .policy = entry.text("policy"),
      .tells_zh = entry.text("tells_zh"),
      .cannot_tell_zh = entry.text("cannot_tell_zh"),
  };
}

struct Registry {
  Registry() {
    const catalog::Table table("metrics");
    for (const catalog::Entry& entry : table.all()) {
      index.emplace(entry.id, metrics.size());
      metrics.push_back(metric_of(entry));
    }
  }

  std::vector<Metric> metrics;
  std::unordered_map<std::string_view, std::size_t> index;
};

const Registry& the_registry() {
  static const Registry instance;
  return instance;
}

}  // namespace

std::span<const Metric> registry() { return the_registry().metrics; }

const Metric* find_metric(std::string_view id) {
  const Registry& known = the_registry();
  const auto found = known.index.find(id);
  return found == known.index.end() ? nullptr : &known.metrics[found->second];
}

}  // namespace frameowl::metrics
