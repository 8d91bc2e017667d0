#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/words.h"
#include "catalog/metrics.h"
#include "output/analysis/text_parts.h"

namespace frameowl::summary_text {
namespace {

using Style = TerminalText::Style;

constexpr std::size_t kScenesShown = 20;
constexpr double kMebibyte = 1 << 20;

// How a metric's numbers are shown.
struct Shown {
  std::string title;
  std::string_view unit;
  double divisor = 1;

  std::string text(const Measured& value) const {
    return value ? number(*value / divisor, std::abs(*value / divisor) < 1000 ? 1 : 0) : "-";
  }
};

Shown shown_as(std::string_view name) {
  if (name == "fps") return {"FPS"};
  if (name == "frame_time_p95_ms") return {"Frame time P95", "ms"};
  if (name == "jank_per_10min") return {"Jank", "per 10 min"};
  const metrics::Metric* const metric = metrics::find_metric(name);
  if (metric == nullptr) return {std::string(name)};
  const bool is_whole_phone =
      metric->scope != "app" && metric->group != "frames" && metric->group != "battery";
  Shown shown = {fmt::format("{}{}", metric->title, is_whole_phone ? " (phone)" : ""), metric->unit};
  if (metric->unit == "B") shown = {shown.title, "MiB", kMebibyte};
  return shown;
}

std::string clock_time(Nanos time) {
  const Nanos seconds = time / kSecond;
  if (seconds < 3600) return fmt::format("{}:{:02}", seconds / 60, std::abs(seconds % 60));
  return fmt::format("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
}

void add_heading(TerminalText& out, std::string_view text) {
  out.blank_line();
  out.line("", text, Style::kHeading);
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
  add_heading(out, fmt::format("Metrics (--json has all {} series)", range.series.size()));
  constexpr std::string_view kRow = "{:<34} {:>8} {:>8} {:>8} {:<12} {}";
  out.line("  ", fmt::format(kRow, "", "mean", "lowest", "highest", "", "measured"), Style::kFaint);
  for (const SeriesSummary* const series : rows) {
    const Shown shown = shown_as(series->key.metric);
    const std::string why =
        series->missing.empty() ? "" : fmt::format(" ({})", series->missing.front().reason);
    out.line("  ", fmt::format(kRow, shown.title, shown.text(series->mean), shown.text(series->min),
                               shown.text(series->max), shown.unit, coverage_of(*series) + why));
  }
}

void add_scenes(TerminalText& out, const std::vector<SceneSummary>& scenes) {
  if (scenes.empty()) return;
  add_heading(out, "Scenes");
  constexpr std::string_view kRow = "{:<24.24} {:>8} {:>8} {:>6} {:>7} {:>5} {:>8} {:>9}";
  out.line("  ", fmt::format(kRow, "", "from", "seconds", "FPS", "P95 ms", "Jank", "BigJank", "measured"),
           Style::kFaint);
  for (const auto& [name, range] : std::span(scenes).first(std::min(kScenesShown, scenes.size()))) {
    const Pacing& pacing = range.frames.pacing;
    const auto fps = std::ranges::find_if(
        range.series, [](const SeriesSummary& one) { return one.key.metric.ends_with(".frame.fps"); });
    out.line(
        "  ",
        fmt::format(kRow, name, clock_time(range.span.start), number(to_seconds(range.span.length())),
                    number(pacing.fps), number(pacing.frame_time_ms.percentile(95)), number(pacing.jank, 0),
                    number(pacing.big_jank, 0), fps == range.series.end() ? "-" : coverage_of(*fps)));
  }
  add_remainder(out, scenes.size(), kScenesShown);
}

std::string or_why_not(const Measured& value, std::string_view unit) {
  return value ? fmt::format("{:.1f}{}", *value, unit) : fmt::format("not measured ({})", value.reason());
}

void add_aging(TerminalText& out, const Aging& aging) {
  if (aging.first.empty() && !aging.throttling_began_s) return;
  add_heading(out, "How the run aged");
  constexpr std::string_view kRow = "{:<34} {:>10} {:>10}{}{}";
  if (!aging.first.empty()) {
    const std::string length = clock_time(aging.first.length());
    out.line("  ", fmt::format(kRow, "", "first " + length, "last " + length, "", ""), Style::kFaint);
  }
  for (const auto& [name, first, last] : aging.changes) {
    const Shown shown = shown_as(name);
    if (first || last)
      out.line("  ", fmt::format(kRow, shown.title, shown.text(first), shown.text(last),
                                 shown.unit.empty() ? "" : " ", shown.unit));
  }
  if (const Measured& began = aging.throttling_began_s) {
    out.line("  Throttling  ",
             fmt::format("from {}, when {}", clock_time(std::llround(*began * kSecond)),
                         aging.throttling_evidence),
             Style::kBad);
  } else {
    out.line("  Throttling  ", began.reason() == "not-throttled" ? "none reported" : or_why_not(began, ""));
  }
  out.line("  Battery     ", joined({"drain " + or_why_not(aging.battery_drain_percent_per_hour, "% an hour"),
                                     aging.energy_mwh ? or_why_not(aging.energy_mwh, " mWh in all") : ""}));
  out.line("  Memory      ", "growth " + or_why_not(aging.memory_growth_mib_per_minute, " MiB a minute"));
}

void add_marks(TerminalText& out, std::vector<Mark> marks) {
  std::erase_if(marks, [](const Mark& mark) { return mark.kind == Mark::kScene; });
  if (marks.empty()) return;
  add_heading(out, "Marks");
  for (const Mark& mark : std::span(marks).first(std::min(kRowsShown, marks.size()))) {
    out.line(fmt::format("  {:>8}  ", clock_time(mark.time)),
             mark.text.empty() ? mark.kind : mark.kind + ": " + mark.text,
             mark.fails_run() ? Style::kBad : Style::kPlain);
  }
  add_remainder(out, marks.size(), kRowsShown);
}

void add_traces(TerminalText& out, const std::vector<AttachedTrace>& traces) {
  if (traces.empty()) return;
  add_heading(out, "Traces of the flight recorder");
  for (const AttachedTrace& trace : std::span(traces).first(std::min(kRowsShown, traces.size()))) {
    const auto worst = std::ranges::max_element(trace.incidents, {}, [](const AttachedTrace::Incident& one) {
      return std::pair(one.triggered, one.lost_ms);
    });
    const std::string found =
        worst == trace.incidents.end()
            ? "no late frame or stall"
            : fmt::format("{:.0f} ms lost to {}: {}", to_ms(worst->breakdown.front().lost), worst->cause,
                          worst->culprit);
    out.line(fmt::format("  {:>8}  ", clock_time(trace.time)),
             fmt::format("{} ({})", found,
                         joined({trace.trigger, trace.complete ? "" : "partial",
                                 fmt::format("attachment {}", trace.attachment)})));
  }
  add_remainder(out, traces.size(), kRowsShown);
}

}  // namespace

void add_subject(TerminalText& out, const RecordingInfo& info) {
  const Subject& subject = info.subject;
  std::string os = subject.os;
  if (os.find_first_of("0123456789") == 0) os.insert(0, subject.platform == "ios" ? "iOS " : "Android ");
  std::vector<std::string> tags;
  tags.reserve(info.tags.size());
  for (const auto& [name, value] : info.tags) tags.push_back(fmt::format("{}={}", name, value));
  for (const auto& [lead, text] :
       {std::pair("  Phone: ", joined({subject.phone_name == subject.model ? "" : subject.phone_name,
                                       subject.model, os, subject.connection})),
        std::pair("  Build: ", joined({subject.app_name, subject.app_version})),
        std::pair("  Tags:  ", joined(tags))}) {
    if (!text.empty()) out.line(lead, text);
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
