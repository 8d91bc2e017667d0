#include <fmt/chrono.h>

#include "analysis/health_check.h"
#include "analysis/recording/range_summary.h"
#include "base/privacy.h"
#include "catalog/language.h"
#include "catalog/metrics.h"
#include "model/live/recorded_run.h"
#include "output/export/sample_table.h"
#include "output/export/workbook.h"

namespace frameowl::exports {
namespace {

void add_facts(const Run& run, Workbook& book) {
  const RecordingInfo& info = *run.capture.live;
  const Subject& subject = info.subject;
  book.add_row(true).words(subject.simulated ? say("Frameowl recording of a SIMULATED phone")
                                             : say("Frameowl recording"));
  for (const Problem& problem : caveats_of(run))
    book.add_row(true).words(problem.makes_partial ? say("Partial") : say("Warning")).words(problem.message);
  book.add_row().words(say("App")) << subject.app_id << subject.app_version;
  book.add_row().words(say("Phone")) << phone_alias(subject.phone_id) << subject.model << subject.platform
                                     << subject.os;
  book.add_row().words(say("Started"))
      << fmt::format("{:%F %T} UTC", fmt::gmtime(std::time_t{info.started_unix_ms / 1000}));
  book.add_row().words(say("Seconds")) << to_seconds(info.duration);
  for (const auto& [name, value] : info.tags) book.add_row().words(say("Tag")) << name << value;
}

void add_statistics(const Run& run, Workbook& book) {
  const RangeSummary whole = summarize_range(run, {0, run.span.end + 1});
  const std::vector<const Series*> columns = columns_of(run);
  App app;
  app.summary = whole.frames;
  app.more_values = whole.frame_values;
  book.add_row().add_row(true) << "Frames" << "value";
  for (const auto& [name, value] : named_values(app)) {
    if (value) book.add_row() << name << value;
  }
  book.add_row().add_row(true) << "Series" << "unit" << "scope" << "coverage %" << "mean" << "min" << "median"
                               << "p95"
                               << "max" << "mostly missing as";
  for (const SeriesSummary& series : whole.series) {
    if (std::ranges::count(columns, series.key, &Series::key) == 0) continue;
    const metrics::Metric* const metric = metrics::find_metric(series.key.metric);
    book.add_row() << series.key.text() << (metric != nullptr ? metric->unit : "")
                   << (metric != nullptr ? metric->scope : "") << 100 * series.coverage() << series.mean
                   << series.min << series.median << series.p95 << series.max
                   << (series.missing.empty() ? "" : series.missing[0].reason);
  }
}

void add_samples(const Run& run, Workbook& book) {
  const std::vector<const Series*> columns = columns_of(run);
  book.add_row(true) << "t";
  for (const Series* series : columns) book << series->key.text();
  for (const std::string_view name : kTextColumns) book << name;
  const Scenes scenes(run.marks);
  for (std::size_t tick = 0; tick < run.ticks.size(); ++tick) {
    book.add_row() << to_seconds(run.ticks[tick]);
    for (const Series* series : columns) book << series->at(tick).value_or(Measured());
    book << scenes.of_tick(run.ticks[tick]) << missing_text(run, tick)
         << (run.capture.live->subject.simulated ? 1.0 : 0.0);
  }
}

}  // namespace

void write_xlsx(const recording::Reader& reader, const Sink& sink) {
  const Run run = run_of(reader.read_all());
  Workbook book;
  book.add_sheet("Summary", 48, 18, false);
  add_facts(run, book);
  add_statistics(run, book);
  book.add_sheet("Samples", 8, 32, true);
  add_samples(run, book);
  book.add_sheet("Marks", 12, 32, true);
  book.add_row(true) << "t" << "kind" << "text";
  for (const Mark& mark : run.marks) book.add_row() << to_seconds(mark.time) << mark.kind << mark.text;
  book.finish(sink);
}

}  // namespace frameowl::exports
