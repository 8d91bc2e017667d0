#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "catalog/metrics.h"
#include "catalog/numbers.h"
#include "catalog/recalled.h"
#include "catalog/unit_words.h"
#include "output/analysis/bound_parts.h"
#include "output/analysis/id_words.h"
#include "output/analysis/text_parts.h"

namespace frameowl::summary_text {
namespace {

constexpr std::size_t kScenesShown = 20;
constexpr double kMebibyte = 1 << 20;

// How a metric's numbers are shown.
struct Shown {
  Message title;
  Message unit;
  double divisor = 1;

  std::string text(const Measured& value) const {
    return value ? number(*value / divisor, std::abs(*value / divisor) < 1000 ? 1 : 0) : "-";
  }
};

Shown shown_as(std::string_view name) {
  if (name == "fps") return {say("FPS")};
  if (name == "frame_time_p95_ms") return {say("Frame time P95"), "ms"};
  if (name == "jank_per_10min") return {say("Jank"), say("per 10 min")};
  const metrics::Metric* const metric = metrics::find_metric(name);
  if (metric == nullptr) return {std::string(name)};
  const bool is_whole_phone =
      metric->scope != "app" && metric->group != "frames" && metric->group != "battery";
  const Message title = catalog::number_of(name).entry->words("title");
  Shown shown = {is_whole_phone ? say("{} (phone)", title) : title, catalog::unit_words(metric->unit)};
  if (metric->unit == "B") shown = {shown.title, "MiB", kMebibyte};
  return shown;
}

std::string clock_time(Nanos time) {
  const Nanos seconds = time / kSecond;
  if (seconds < 3600) return fmt::format("{}:{:02}", seconds / 60, std::abs(seconds % 60));
  return fmt::format("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
}

// The first cell is a title, and the others are numbers.
std::string row_of(std::initializer_list<Message> cells, std::span<const std::size_t> widths) {
  std::string row;
  const std::size_t* width = widths.data();
  for (const Message& cell : cells)
    row += row.empty() ? left_aligned(cell, *width++) : " " + right_aligned(cell, *width++);
  return row;
}

// Never 100% while a tick is missing.
std::string coverage_of(const SeriesSummary& series) {
  return fmt::format(
      "{}%", (series.measured + series.between_readings) * 100 / (series.ticks + series.between_readings));
}

// The headline metrics; without any, the first few. Those of frames stand above already.
std::vector<const SeriesSummary*> series_to_show(const RangeSummary& range) {
  std::vector<const SeriesSummary*> headlines;
  std::vector<const SeriesSummary*> others;
  for (const SeriesSummary& series : range.series) {
    const metrics::Metric* const metric = metrics::find_metric(series.key.metric);
    if (!series.key.instance.empty() || (metric != nullptr && metric->group == "frames")) continue;
    (metric != nullptr && metric->headline ? headlines : others).push_back(&series);
  }
  others.resize(std::min(others.size(), kRowsShown));
  return headlines.empty() ? others : headlines;
}

void add_metrics(TerminalText& out, const RangeSummary& range) {
  const std::vector<const SeriesSummary*> rows = series_to_show(range);
  if (rows.empty()) return;
  out.heading(say("Metrics (--json has all {} series)", range.series.size()));
  constexpr std::array<std::size_t, 4> kWidths = {34, 8, 8, 8};
  const auto after_unit = [](const Message& unit, const Message& text) {
    return " " + left_aligned(unit, 12) + " " + text;
  };
  out.line(
      "  ",
      row_of({"", say("mean"), say("lowest"), say("highest")}, kWidths) + after_unit("", say("measured")),
      Style::kFaint);
  for (const SeriesSummary* const series : rows) {
    const Shown shown = shown_as(series->key.metric);
    const Message coverage = series->missing.empty() ? coverage_of(*series)
                                                     : say("{} ({})", coverage_of(*series),
                                                           reason_text(series->missing.front().reason));
    out.line("  ",
             row_of({shown.title, shown.text(series->mean), shown.text(series->min), shown.text(series->max)},
                    kWidths) +
                 after_unit(shown.unit, coverage));
  }
}

void add_bounds_of_scenes(TerminalText& out, std::span<const SceneSummary> scenes) {
  const auto is_telling = [](const SceneSummary& scene) {
    const Bound* const bound = scene.summary.frames.bound.get();
    return bound != nullptr && bound->kind != Bound::Kind::kUnknown && bound->cap != Bound::Cap::kDisplay;
  };
  if (std::ranges::none_of(scenes, is_telling)) return;
  out.heading(say("What limits each scene (candidates)"));
  for (const auto& [name, range] : scenes) {
    if (range.frames.bound == nullptr) continue;
    const Message work = work_text(*range.frames.bound);
    out.line("  " + left_aligned(fmt::format("{:.24}", name), 25),
             say_sentences({limit_text(*range.frames.bound), work.empty() ? work : say("{}.", work)}));
  }
}

void add_scenes(TerminalText& out, const std::vector<SceneSummary>& scenes) {
  if (scenes.empty()) return;
  out.heading(say("Scenes"));
  constexpr std::array<std::size_t, 8> kWidths = {24, 8, 8, 6, 7, 5, 8, 9};
  out.line("  ",
           row_of({"", say("from"), say("seconds"), say("FPS"), "P95 ms", say("Jank"), say("BigJank"),
                   say("measured")},
                  kWidths),
           Style::kFaint);
  for (const auto& [name, range] : first_few(scenes, kScenesShown)) {
    const Pacing& pacing = range.frames.pacing;
    const auto fps = std::ranges::find_if(
        range.series, [](const SeriesSummary& one) { return one.key.metric.ends_with(".frame.fps"); });
    out.line("  ", row_of({fmt::format("{:.24}", name), clock_time(range.span.start),
                           number(to_seconds(range.span.length())), number(pacing.fps),
                           number(pacing.frame_time_ms.percentile(95)), number(pacing.jank, 0),
                           number(pacing.big_jank, 0), fps == range.series.end() ? "-" : coverage_of(*fps)},
                          kWidths));
  }
  add_remainder(out, scenes.size(), kScenesShown);
  add_bounds_of_scenes(out, first_few(scenes, kScenesShown));
}

Message not_measured(const Measured& value) { return say("not measured ({})", reason_text(value.reason())); }

void add_aging(TerminalText& out, const Aging& aging) {
  if (aging.first.empty() && !aging.throttling_began_s) return;
  out.heading(say("How the run aged"));
  constexpr std::array<std::size_t, 3> kWidths = {34, 10, 10};
  if (!aging.first.empty()) {
    const std::string length = clock_time(aging.first.length());
    out.line("  ", row_of({"", say("first {}", length), say("last {}", length)}, kWidths), Style::kFaint);
  }
  for (const auto& [name, first, last] : aging.changes) {
    const Shown shown = shown_as(name);
    if (first || last)
      out.line("  ", row_of({shown.title, shown.text(first), shown.text(last)}, kWidths) +
                         (shown.unit.empty() ? "" : " ") + shown.unit);
  }
  if (const Measured& began = aging.throttling_began_s) {
    out.labelled(
        say("Throttling"),
        say("from {}, when {}", clock_time(std::llround(*began * kSecond)), aging.throttling_evidence),
        Style::kBad);
  } else {
    out.labelled(say("Throttling"),
                 began.reason() == "not-throttled" ? say("none reported") : not_measured(began));
  }
  const Measured& drain = aging.battery_drain_percent_per_hour;
  out.labelled(
      say("Battery"),
      say_joined({drain ? say("drain {:.1f}% an hour", *drain) : say("drain {}", not_measured(drain)),
                  aging.energy_mwh ? say("{:.1f} mWh in all", *aging.energy_mwh) : ""}));
  const Measured& growth = aging.memory_growth_mib_per_minute;
  out.labelled(say("Memory"),
               growth ? say("growth {:.1f} MiB a minute", *growth) : say("growth {}", not_measured(growth)));
}

Message mark_text(const Mark& mark) {
  static const catalog::Table kinds("marks");
  const catalog::Entry* const entry = kinds.find(mark.kind);
  Message kind = entry == nullptr ? mark.kind : id_or_words(mark.kind, entry->words("text"));
  if (mark.text.empty()) return kind;
  return say("{}: {}", kind, mark.kind == Mark::kScene ? mark.text : catalog::recalled(mark.text));
}

void add_marks(TerminalText& out, std::vector<Mark> marks) {
  std::erase_if(marks, [](const Mark& mark) { return mark.kind == Mark::kScene; });
  if (marks.empty()) return;
  out.heading(say("Marks"));
  for (const Mark& mark : first_few(marks)) {
    out.line(fmt::format("  {:>8}  ", clock_time(mark.time)), mark_text(mark),
             mark.fails_run() ? Style::kBad : Style::kPlain);
  }
  add_remainder(out, marks.size());
}

void add_traces(TerminalText& out, const std::vector<AttachedTrace>& traces) {
  if (traces.empty()) return;
  out.heading(say("Traces in the recording"));
  for (const AttachedTrace& trace : first_few(traces)) {
    const auto worst = trace.subject ? trace.incidents.begin() + *trace.subject
                                     : std::ranges::max_element(trace.incidents, {}, &Incident::lost);
    const Message found = worst == trace.incidents.end()
                              ? say("no late frame or stall")
                              : say("{:.0f} ms lost to {}: {}", to_ms(worst->top().lost),
                                    cause_text(worst->cause()), worst->top().culprit.text());
    out.line(fmt::format("  {:>8}  ", clock_time(trace.time)),
             say("{} ({})", found,
                 say_joined({trace.trigger.text(), trace.complete ? "" : say("partial"),
                             say("attachment {}", trace.attachment)})));
  }
  add_remainder(out, traces.size());
}

}  // namespace

void add_subject(TerminalText& out, const RecordingInfo& info) {
  const Subject& subject = info.subject;
  std::string os = subject.os;
  if (os.find_first_of("0123456789") == 0) os.insert(0, subject.platform == "ios" ? "iOS " : "Android ");
  std::vector<Message> tags;
  tags.reserve(info.tags.size());
  for (const auto& [name, value] : info.tags) tags.emplace_back(fmt::format("{}={}", name, value));
  for (const auto& [label, text] :
       {std::pair(say("Phone:"), say_joined({subject.phone_name == subject.model ? "" : subject.phone_name,
                                             subject.model, os, subject.connection})),
        std::pair(say("Build:"), say_joined({subject.app_name, subject.app_version})),
        std::pair(say("Tags:"), say_joined(tags))}) {
    if (!text.empty()) out.labelled(label, text, Style::kPlain, 6);
  }
}

void add_recording(TerminalText& out, const RecordingSummary& summary) {
  add_scenes(out, summary.scenes);
  add_metrics(out, summary.whole);
  add_aging(out, summary.aging);
  add_marks(out, summary.marks);
  add_traces(out, summary.traces);
}

}  // namespace frameowl::summary_text
