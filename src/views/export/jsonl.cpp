#include <fmt/format.h>

#include <map>

#include "metrics/registry.h"
#include "views/export/export.h"
#include "views/export/sample_table.h"
#include "views/json/values.h"

namespace frameowl::exports {
namespace {

std::string literal(std::string_view text) { return Json(text_or_null(text)).text(); }

std::string receipt_json(const Receipt& receipt, const std::string& reason) {
  return fmt::format(R"({{"policy":{},"formula":{},"source_id":{},"age_s":{},"novel":{},"reason":{},)"
                     R"("device_window":"unverified","device_timestamp_unit":"unverified"}})",
                     literal(receipt.policy), literal(receipt.formula), literal(receipt.source_id),
                     receipt.age ? fmt::to_string(to_seconds(*receipt.age)) : "null", receipt.novel, reason);
}

// The fields that are the same in each line of a series, before and after its value.
std::pair<std::string, std::string> constant_fields(const SeriesKey& key, bool simulated) {
  const metrics::Metric* const known = metrics::find_metric(key.metric);
  const metrics::Metric metric = known != nullptr ? *known : metrics::Metric();
  return {fmt::format(R"("metric":{},"instance":{})", literal(key.metric), literal(key.instance)),
          fmt::format(R"("unit":{},"scope":{},"simulated":{})", literal(metric.unit), literal(metric.scope),
                      simulated)};
}

}  // namespace

void write_jsonl(const recording::Reader& reader, const Sink& sink) {
  const Scenes scenes(reader.marks());
  std::map<SeriesKey, std::pair<std::string, std::string>> constants;
  reader.for_each_tick([&](const Tick& tick) {
    const std::string scene = literal(scenes.of_tick(tick.time));
    std::string lines;
    for (const Sample& sample : tick.samples) {
      auto& fields = constants[sample.series];
      if (fields.first.empty()) fields = constant_fields(sample.series, reader.info().subject.simulated);
      const std::string reason = literal(sample.value ? "" : sample.value.reason());
      fmt::format_to(std::back_inserter(lines), R"({{"t":{},{},"value":{},"reason":{},{},"scene":{})",
                     to_seconds(tick.time), fields.first,
                     sample.value ? fmt::to_string(*sample.value) : "null", reason, fields.second, scene);
      if (sample.receipt) lines.append(R"(,"receipt":)").append(receipt_json(*sample.receipt, reason));
      lines += "}\n";
    }
    sink(lines);
  });
}

}  // namespace frameowl::exports
