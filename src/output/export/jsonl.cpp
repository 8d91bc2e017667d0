#include <fmt/format.h>

#include <map>

#include "catalog/metrics.h"
#include "json/values.h"
#include "model/live/recorded_run.h"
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

  // `time` is the end of their second.
  std::string of(const std::vector<Sample>& samples, Nanos time) {
    const std::string scene = literal(scenes_.of_tick(time));
    std::string lines;
    for (const Sample& sample : samples) {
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

void write_jsonl(const Part& part, const Sink& sink) {
  const recording::Reader& reader = part.reader;
  SampleLines lines(reader);
  // The run has the metrics of frames at their second. Only the ticks have the receipts of the others.
  const Run run = run_of(reader.read_all());
  std::vector<const Series*> lagged;
  for (const Series& series : run.series) {
    if (is_lagged(series.key.metric)) lagged.push_back(&series);
  }
  std::size_t next = 0;
  const auto write_frames_before = [&](Nanos time) {
    for (; next < run.ticks.size() && run.ticks[next] < time; ++next) {
      std::vector<Sample> samples;
      for (const Series* const series : lagged) {
        if (const std::optional<Measured> value = series->at(next)) samples.push_back({series->key, *value});
      }
      if (part.has_tick(run.ticks[next])) sink(lines.of(samples, run.ticks[next]));
    }
  };
  reader.for_each_tick([&](Tick tick) {
    write_frames_before(tick.time);
    std::erase_if(tick.samples, [](const Sample& sample) { return is_lagged(sample.series.metric); });
    if (part.has_tick(tick.time)) sink(lines.of(tick.samples, tick.time));
  });
  write_frames_before(kMaxTime);
}

}  // namespace frameowl::exports
