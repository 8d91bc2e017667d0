#include <fmt/chrono.h>

#include "analysis/analyze.h"
#include "analysis/health_check.h"
#include "analysis/result/recording_summary.h"
#include "base/privacy.h"
#include "base/text.h"
#include "catalog/numbers.h"
#include "catalog/reasons.h"
#include "catalog/recalled.h"
#include "model/live/recorded_run.h"
#include "output/export/sample_table.h"
#include "output/export/workbook.h"

namespace frameowl::exports {
namespace {

// A number or a series, with its title and in the unit of its chart.
class Labelled {
 public:
  explicit Labelled(const std::string& id) : number_(catalog::number_of(id)) {}

  Message title() const { return number_.title().empty() ? Message(number_.id) : number_.title(); }

  Message unit() const {
    if (number_.unit == "B") return "MiB";
    if (number_.unit == "B/s") return "KiB/s";
    if (number_.unit == "1/s" && contains(number_.id, "fps")) return "FPS";
    if (number_.unit == "% of a core") return say("% of a core");
    constexpr std::string_view kBare[] = {"count", "state", "level", "bool", "native", "score"};
    return std::ranges::count(kBare, number_.unit) > 0 ? Message() : Message(number_.unit);
  }

  Measured scaled(const Measured& value) const {
    const double size = number_.unit == "B" ? 1 << 20 : number_.unit == "B/s" ? 1 << 10 : 1;
    return value ? Measured(*value / size) : value;
  }

 private:
  catalog::Number number_;
};

void add_facts(const Run& run, const Analysis& analysis, Workbook& book) {
  const RecordingInfo& info = *run.capture.live;
  const Subject& subject = info.subject;
  const Interval range = analysis.window.clipped_to(run.span);
  book.add_line(
      subject.simulated ? say("Frameowl recording of a SIMULATED phone") : say("Frameowl recording"), true);
  for (const Problem& problem : analysis.health.problems) {
    if (is_caveat(problem))
      book.add_line(say("{}: {}", problem.makes_partial ? say("Partial") : say("Warning"), problem.message),
                    true);
  }
  const auto fact = [&](const Message& name, const Message& value) {
    book.add_line(say("{}: {}", name, value));
  };
  fact(say("App"), say_joined({subject.app_id, subject.app_version}));
  fact(say("Phone"),
       say_joined({phone_alias(subject.phone_id), subject.model,
                   fmt::format("{} {}", subject.platform == "ios" ? "iOS" : "Android", subject.os)}));
  fact(say("Started"), fmt::format("{:%F %T} UTC", fmt::gmtime(std::time_t{info.started_unix_ms / 1000})));
  fact(say("Time"), say("from {:.1f} s to {:.1f} s of {:.1f} s", to_seconds(range.start),
                        to_seconds(range.end), to_seconds(info.duration)));
  for (const auto& [name, value] : info.tags) fact(say("Tag"), fmt::format("{}={}", name, value));
  for (const Finding& finding : analysis.findings) book.add_line(finding.observation, true);
}

std::vector<NamedValue> frame_numbers(const RangeSummary& range) {
  App app;
  app.summary = range.frames;
  app.more_values = range.frame_values;
  return named_values(app);
}

void add_series_statistics(const Run& run, const RangeSummary& whole, Workbook& book) {
  const std::vector<const Series*> columns = columns_of(run);
  book.add_row().add_row(true);
  for (const Message& heading : {say("Metric"), say("Unit"), say("Mean"), say("Min"), say("Median"),
                                 Message("P95"), say("Max"), say("Coverage (%)"), say("Mostly missing as")})
    book.words(heading);
  for (const SeriesSummary& series : whole.series) {
    if (std::ranges::count(columns, series.key, &Series::key) == 0) continue;
    const Labelled label(series.key.text());
    book.add_row().words(label.title()).words(label.unit());
    for (const Measured& value : {series.mean, series.min, series.median, series.p95, series.max})
      book << label.scaled(value);
    book << 100 * series.coverage();
    if (!series.missing.empty()) book.words(metrics::words_of_reason(series.missing[0].reason));
  }
}

void add_frame_statistics(const RangeSummary& whole, Workbook& book) {
  book.add_row().add_row(true).words(say("Frames")).words(say("Unit")).words(say("Value"));
  for (const auto& [name, value] : frame_numbers(whole)) {
    const Labelled label(name);
    if (value) book.add_row().words(label.title()).words(label.unit()) << value;
  }
}

// A column for the whole, and one for each scene.
void add_scene_statistics(const Run& run, const RecordingSummary& summary, Workbook& book) {
  std::vector<const RangeSummary*> ranges = {&summary.whole};
  std::vector<std::vector<NamedValue>> numbers = {frame_numbers(summary.whole)};
  book.add_row(true).words(say("Metric")).words(say("Unit")).words(say("All scenes"));
  for (const SceneSummary& scene : summary.scenes) {
    book << scene.name;
    ranges.push_back(&scene.summary);
    numbers.push_back(frame_numbers(scene.summary));
  }
  book.add_row().words(say("From")) << "s";
  for (const RangeSummary* range : ranges) book << to_seconds(range->span.clipped_to(run.span).start);
  book.add_row().words(say("To")) << "s";
  for (const RangeSummary* range : ranges) book << to_seconds(range->span.clipped_to(run.span).end);
  for (const NamedValue& of_whole : numbers.front()) {
    if (!of_whole.value) continue;
    const Labelled label(of_whole.name);
    book.add_row().words(label.title()).words(label.unit());
    for (const std::vector<NamedValue>& own : numbers) {
      const auto found = std::ranges::find(own, of_whole.name, &NamedValue::name);
      book << (found != own.end() ? found->value : Measured());
    }
  }
  for (const SeriesSummary& series : summary.whole.series) {
    if (!series.value || !series.key.instance.empty() || contains(series.key.metric, ".frame.")) continue;
    const Labelled label(series.key.metric);
    book.add_row().words(label.title()).words(label.unit());
    for (const RangeSummary* range : ranges) {
      const SeriesSummary* const own = range->find(series.key.metric);
      book << (own != nullptr ? label.scaled(own->value) : Measured());
    }
  }
}

void add_samples(const Run& run, const Part& part, Workbook& book) {
  const std::vector<const Series*> columns = columns_of(run);
  book.add_row(true) << "t";
  for (const Series* series : columns) book << series->key.text();
  for (const std::string_view name : kTextColumns) book << name;

  const Scenes scenes(run.marks);
  for (std::size_t tick = 0; tick < run.ticks.size(); ++tick) {
    if (!part.has_tick(run.ticks[tick])) continue;
    book.add_row() << to_seconds(run.ticks[tick]);
    for (const Series* series : columns) book << series->at(tick).value_or(Measured());
    book << scenes.of_tick(run.ticks[tick]) << missing_text(run, tick)
         << (run.capture.live->subject.simulated ? 1.0 : 0.0);
  }
}

}  // namespace

void write_xlsx(const Part& part, const Sink& sink) {
  const Run run = run_of(part.reader.read_all());
  AnalysisOptions options = {.list_frames = false};
  if (part.range.start > 0) options.from = part.range.start;
  if (part.range.end < run.span.end) options.to = part.range.end;
  const Analysis analysis = analyze(run, options);
  const RecordingSummary& summary = *analysis.recording;
  Workbook book;
  book.add_sheet(say("Summary"), {.first_width = 34, .other_widths = 12, .is_report = true});
  add_facts(run, analysis, book);
  add_frame_statistics(summary.whole, book);
  add_series_statistics(run, summary.whole, book);
  if (!summary.scenes.empty()) {
    book.add_sheet(say("Scenes"),
                   {.first_width = 34, .other_widths = 12, .is_table = true, .is_report = true});
    add_scene_statistics(run, summary, book);
  }
  book.add_sheet(say("Samples"), {.first_width = 8, .other_widths = 32, .is_table = true});
  add_samples(run, part, book);
  book.add_sheet(say("Marks"), {.first_width = 12, .other_widths = 32, .is_table = true});
  book.add_row(true) << "t" << "kind" << "text";
  for (const Mark& mark : summary.marks) {
    book.add_row() << to_seconds(mark.time) << mark.kind;
    book.words(mark.by_user() ? Message(mark.text) : catalog::recalled(mark.text));
  }
  book.finish(sink);
}

}  // namespace frameowl::exports
