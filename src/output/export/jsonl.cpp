#include <fmt/format.h>

#include <map>

#include "analysis/recording/by_second.h"
#include "catalog/metrics.h"
#include "json/values.h"
#include "live/lag.h"
#include "output/export/export.h"
#include "output/export/sample_table.h"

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

class SampleLines {
 public:
  explicit SampleLines(const recording::Reader& reader)
      : scenes_(reader.marks()), simulated_(reader.info().subject.simulated) {}

  // Of the tick's samples that have this lag; `time` is the end of their second.
  std::string of(const Tick& tick, Nanos lag, Nanos time) {
    const std::string scene = literal(scenes_.of_tick(time));
    std::string lines;
    for (const Sample& sample : tick.samples) {
      if (metrics::lag_of(sample.series.metric) != lag) continue;
      auto& fields = constants_[sample.series];
      if (fields.first.empty()) fields = constant_fields(sample.series, simulated_);
      const std::string reason = literal(sample.value ? "" : sample.value.reason());
      fmt::format_to(std::back_inserter(lines), R"({{"t":{},{},"value":{},"reason":{},{},"scene":{})",
                     to_seconds(time), fields.first, sample.value ? fmt::to_string(*sample.value) : "null",
                     reason, fields.second, scene);
      if (sample.receipt) lines.append(R"(,"receipt":)").append(receipt_json(*sample.receipt, reason));
      lines += "}\n";
    }
    return lines;
  }

 private:
  Scenes scenes_;
  bool simulated_;
  std::map<SeriesKey, std::pair<std::string, std::string>> constants_;
};

}  // namespace

void write_jsonl(const recording::Reader& reader, const Sink& sink) {
  using metrics::kFrameLag;
  SampleLines lines(reader);
  const std::vector<Tick> unpublished = recorded::unpublished_seconds(reader.read_all());
  auto next = unpublished.begin();
  const auto write_unpublished_before = [&](Nanos time) {
    for (; next != unpublished.end() && next->time < time; ++next)
      sink(lines.of(*next, kFrameLag, next->time));
  };
  reader.for_each_tick([&](const Tick& tick) {
    // The first tick's frame metrics tell of the second before the recording.
    if (tick.time > kFrameLag) sink(lines.of(tick, kFrameLag, tick.time - kFrameLag));
    write_unpublished_before(tick.time);
    sink(lines.of(tick, 0, tick.time));
  });
  write_unpublished_before(kMaxTime);
}

}  // namespace frameowl::exports
