#include "live/ios/sources.h"

#include <algorithm>

#include "live/ios/engine.h"
#include "live/ios/graphics.h"
#include "live/ios/sysmon.h"

namespace frameowl::metrics::ios {
namespace {

constexpr std::pair<std::string_view, std::string_view> kSources[] = {
    {"kernel trace", ios_events::kDisplay},     {"graphics", ios_events::kGraphics},
    {"GPU counters", ios_events::kGpuCounters}, {"sysmon", ios_events::kSysmon},
    {"network gauge", ios_events::kNetwork},    {"connections", ios_events::kConnections},
    {"energy gauge", ios_events::kEnergy},      {"battery", ios_events::kBattery},
    {"activity trace", ios_events::kActivity},
};

}  // namespace

std::string_view source_of(const Metric& metric) {
  for (const auto& [words, source] : kSources) {
    if (metric.source.starts_with(words)) return source;
  }
  return {};
}

ios_events::Needs needs_of(const std::vector<std::string>& metrics) {
  ios_events::Needs needs;
  const auto need = [&](std::string_view source) {
    if (!source.empty() && std::ranges::count(needs.sources, source) == 0) needs.sources.push_back(source);
  };
  for (const std::string& id : metrics) {
    const Metric* metric = find_metric(id);
    if (metric == nullptr) continue;
    need(source_of(*metric));
    Sysmon::add_attributes(id, needs);
    if (id == "ios.frame.energy") need(ios_events::kDisplay);
    if (id == "ios.frame.energy" || id == "ios.device.battery.power") needs.power = true;
    if (metric->formula == kGaugeFormula) {
      needs.gauge_formula = kGaugeFormula;
      needs.gauge_policy = kGaugePolicy;
    }
  }
  // The FPS gauge checks the swaps.
  if (std::ranges::count(needs.sources, ios_events::kDisplay) > 0) need(ios_events::kGraphics);
  return needs;
}

}  // namespace frameowl::metrics::ios
