#include "app/record/live_view.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

#include "app/record/cause_views.h"
#include "base/unit_text.h"
#include "catalog/language.h"
#include "catalog/reasons.h"
#include "catalog/recalled.h"
#include "output/terminal/terminal_text.h"

namespace frameowl::recorder {
namespace {

constexpr std::size_t kMostRows = 12;
// With the title and the value, this fits 80 columns.
constexpr std::size_t kRecentTicks = 24;
constexpr std::size_t kCulpritRows = 5;

// English has the id, which the manual explains and the exports have too.
std::string reason_text(std::string_view reason) {
  return catalog::language() == catalog::Language::kEnglish
             ? std::string(reason)
             : catalog::spelled(metrics::words_of_reason(reason));
}

Message title_of_metric(const metrics::Metric& metric) {
  return Message::from_patterns(metric.title, metric.title_zh, {});
}

std::string value_text(const Measured& measured, const metrics::Metric& metric) {
  const std::string_view unit = metric.unit;
  if (!measured) return fmt::format("- ({})", reason_text(measured.reason()));
  const double value = *measured;
  if (unit == "B") return fmt::format("{:.1f} MiB", value / (1 << 20));
  if (unit == "B/s") return fmt::format("{:.1f} KiB/s", value / (1 << 10));
  std::string number = fmt::format("{:.{}f}", value, value == std::floor(value) ? 0 : 1);
  if (unit == "count" || unit == "enum" || unit == "bool" || metric.title == "FPS") return number;
  if (unit == "% of a core") return catalog::spelled(say("{} % of a core", number));
  return fmt::format("{} {}", number, unit == "1/s" ? "/s" : unit);
}

// From zero to the highest value; a missing one is a gap.
std::string sparkline(const std::deque<Measured>& values) {
  constexpr std::string_view kBars[] = {"▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
  double top = 0;
  for (const Measured& value : values) top = std::max(top, value ? std::abs(*value) : 0);
  std::string line;
  for (const Measured& value : values) {
    line += value ? kBars[top > 0 ? std::lround(std::abs(*value) / top * 7) : 0] : " ";
  }
  return line;
}

}  // namespace

LiveView::LiveView(const Plan& plan, bool in_place, bool with_causes) : in_place_(in_place) {
  if (with_causes) ranking_.emplace();
  for (const std::string& id : plan.metrics) {
    const metrics::Metric* const metric = metrics::find_metric(id);
    if (metric != nullptr && metric->instances.empty()) rows_.push_back({metric});
  }
  const auto is_headline = [](const Row& row) { return row.metric->headline; };
  if (rows_.size() > kMostRows && std::ranges::any_of(rows_, is_headline)) {
    std::erase_if(rows_, std::not_fn(is_headline));
  }
  rows_.resize(std::min(rows_.size(), kMostRows));
}

std::string LiveView::text(const Tick& tick) {
  std::string out;
  for (const Mark& mark : tick.marks) out += mark.is_data() ? "" : text(mark);
  if (tick.closing) return out;
  time_ = tick.time;
  for (Row& row : rows_) {
    const auto sample = std::ranges::find_if(
        tick.samples, [&](const Sample& candidate) { return candidate.series.metric == row.metric->id; });
    row.recent.push_back(sample != tick.samples.end() ? sample->value : Measured());
    // A value with a receipt is shown once.
    const bool has_receipt = sample != tick.samples.end() && sample->receipt;
    if (has_receipt || row.recent.back() || row.recent.back().reason() != metrics::reason::kNoNewSample) {
      row.reading = row.recent.back();
      row.read_at = time_;
    }
    if (row.recent.size() > kRecentTicks) row.recent.pop_front();
  }
  if (!in_place_) return out + line();
  out += erase_panel();
  return out + panel();
}

std::string LiveView::text(const Mark& mark) {
  TerminalText line(false);
  line.line(clock_text(mark.time) + "  ",
            mark.text.empty()
                ? mark.kind
                : say("{}: {}", mark.kind, mark.by_user() ? mark.text : catalog::recalled(mark.text)));
  return above_panel(line.take());
}

std::string LiveView::text(const CauseNews& news) {
  ranking_ = news.ranking;
  TerminalText lines(false);
  for (const Interval gap : news.gaps) {
    lines.line(clock_text(gap.start) + "  ",
               say("the trace has a gap of {}, in which no cause can be found", duration_text(gap.length())));
  }
  for (const Incident& incident : news.incidents)
    lines.line(clock_text(incident.span.start) + "  ", incident_text(incident));
  return above_panel(lines.take());
}

std::string LiveView::last_text() const {
  return ranking_ && drawn_lines_ == 0 ? ranking_text(*ranking_, kCulpritRows) : "";
}

std::string LiveView::above_panel(const std::string& lines) {
  if (drawn_lines_ == 0) return lines;
  const std::string out = erase_panel() + lines;
  return out + panel();
}

// A costly metric is read only now and then.
std::string LiveView::newest_text(const Row& row) const {
  if (!row.reading || row.read_at == time_) return value_text(row.recent.back(), *row.metric);
  return catalog::spelled(
      say("{} ({} s ago)", value_text(row.reading, *row.metric), (time_ - row.read_at) / kSecond));
}

std::string LiveView::erase_panel() {
  const std::size_t lines = std::exchange(drawn_lines_, 0);
  return lines == 0 ? "" : fmt::format("\x1b[{}F\x1b[J", lines);
}

std::string LiveView::panel() {
  std::string out = clock_text(time_) + '\n';
  for (const Row& row : rows_) {
    out += fmt::format("  {:.28} {:.22}  {}\n", left_aligned(title_of_metric(*row.metric), 28),
                       right_aligned(newest_text(row), 22), sparkline(row.recent));
  }
  if (ranking_) out += ranking_text(*ranking_, kCulpritRows);
  drawn_lines_ = std::ranges::count(out, '\n');
  return out;
}

std::string LiveView::line() const {
  std::string out = clock_text(time_);
  for (const Row& row : rows_) {
    out += fmt::format(" | {} {}", catalog::spelled(title_of_metric(*row.metric)), newest_text(row));
  }
  return out + '\n';
}

}  // namespace frameowl::recorder
