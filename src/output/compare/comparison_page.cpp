#include <fmt/format.h>

#include <cmath>

#include "base/words.h"
#include "output/compare/compare_views.h"
#include "output/compare/reason_words.h"

namespace frameowl::compare {
namespace {

using Style = Page::Style;
using Fate = CauseChange::Fate;

constexpr std::size_t kMostCulprits = 12;

Style style_of(Outcome outcome) {
  if (outcome == Outcome::kBetter) return Style::kGood;
  return outcome == Outcome::kWorse ? Style::kBad : Style::kPlain;
}

std::string ids_that_are(const Comparison& comparison, Outcome outcome) {
  std::vector<std::string_view> ids;
  for (const Part& part : comparison.parts) {
    for (const MetricChange& metric : part.metrics) {
      if (metric.primary && metric.outcome == outcome && std::ranges::count(ids, metric.measure.id) == 0)
        ids.emplace_back(metric.measure.id);
    }
  }
  return fmt::format("{}", fmt::join(ids, ", "));
}

bool has_primary_for(const Comparison& comparison, std::string_view reason) {
  return std::ranges::any_of(comparison.parts, [&](const Part& part) {
    return std::ranges::any_of(
        part.metrics, [&](const MetricChange& metric) { return metric.primary && metric.reason == reason; });
  });
}

std::string lack_of_data(const Comparison& comparison) {
  if (has_primary_for(comparison, "possible-freeze")) return reason_words("possible-freeze");
  if (has_primary_for(comparison, "not-measured")) return "not every run has each primary metric";
  return has_primary_for(comparison, "low-coverage") ? "a primary metric was measured in too little of a run"
                                                     : "nothing that could decide was measured";
}

std::string headline(const Comparison& comparison) {
  const std::string ids = ids_that_are(comparison, comparison.outcome);
  if (comparison.reason == "failed-run") return "WORSE: a run failed";
  if (comparison.reason == "different-apps") return "INCONCLUSIVE: the runs are of different apps";
  if (comparison.reason == "partial-data") return "INCONCLUSIVE: a run is partial or failed";
  if (comparison.reason == "not-measured") return "INCONCLUSIVE: " + lack_of_data(comparison);
  switch (comparison.outcome) {
    case Outcome::kBetter: return "BETTER in " + ids;
    case Outcome::kWorse: return "WORSE in " + ids;
    case Outcome::kSame: return "SAME: no primary metric changed by more than its tolerance";
    default: return "INCONCLUSIVE in " + ids;
  }
}

void add_advice(const Comparison& comparison, Page& page) {
  if (comparison.reason == "different-apps") {
    return page.paragraph(
        "Choose the app with --app. To compare two package ids, such as those of two builds, name them with "
        "--before-app and --after-app.");
  }
  if (comparison.reason == "not-measured")
    page.paragraph("frameowl analyze says what a file lacks. --primary chooses other metrics to decide.");
  if (comparison.within_runs_only) {
    page.paragraph(
        "One run a side cannot see run-to-run noise: the intervals show only the noise within those runs. So "
        "only a change of twice the tolerance counts.");
  }
  if (comparison.outcome != Outcome::kInconclusive || !comparison.reason.empty()) return;
  page.paragraph(
      comparison.more_runs
          ? fmt::format("{} {} a side would decide.", comparison.within_runs_only ? "At least" : "About",
                        counted(*comparison.more_runs, "more run"))
          : "Even 100 more runs like these would not decide. Make them longer or steadier, or choose the "
            "metrics and tolerances with --primary.");
}

// Why an interval that leaves out 0 has not decided, by the metric's reason.
struct Footnote {
  std::string_view reason;
  std::string_view mark;
  std::string_view text;
};
constexpr Footnote kFootnotes[] = {
    {"several-primaries", "(a)",
     "The interval is of this metric alone. Among several primaries one may leave out 0 by chance, and after "
     "Holm's correction for that, this change is not certain."},
    {"within-run-only", "(b)",
     "The interval shows only the noise within single runs, so the change must be twice the tolerance, and "
     "its "
     "interval well beyond the tolerance."},
    {"near-tolerance", "(c)",
     "It has changed, but the interval leaves open whether by more than the tolerance."},
};

std::string verdict_text(const MetricChange& metric) {
  if (metric.outcome != Outcome::kInconclusive) return std::string(name_of(metric.outcome));
  if (metric.reason == "noise") return "inconclusive";
  if (metric.reason == "no-direction") return "changed";
  if (metric.reason == "no-interval") return "needs more runs";
  if (metric.reason == "not-measured")
    return "not measured: " + reason_words((metric.before ? metric.after : metric.before).reason());
  const auto* const note = std::ranges::find(kFootnotes, metric.reason, &Footnote::reason);
  return note != std::end(kFootnotes) ? fmt::format("inconclusive {}", note->mark)
                                      : reason_words(metric.reason);
}

std::string change_text(const MetricChange& metric, const Quantity& quantity) {
  if (!metric.p_value) return "-";
  if (!metric.interval) return quantity.with_sign(*metric.after - *metric.before) + " in these runs";
  const std::string low = quantity.with_sign(metric.interval->low);
  const std::string high = quantity.with_sign(metric.interval->high);
  return low == high ? "about " + low : fmt::format("{} to {}", low, high);
}

Page::Row row_of(const MetricChange& metric) {
  const Quantity quantity(metric.measure.unit, metric.before  ? *metric.before
                                               : metric.after ? *metric.after
                                                              : 0);
  const auto number = [&](const Measured& value) { return value ? quantity.number(*value) : "-"; };
  Page::Row row = {{metric.measure.id, number(metric.before), number(metric.after), quantity.unit,
                    change_text(metric, quantity)},
                   style_of(metric.outcome)};
  if (metric.primary) row.cells.push_back(quantity.number(metric.tolerance));
  row.cells.push_back(verdict_text(metric));
  return row;
}

Page::Row row_of(const CauseChange& change) {
  const Quantity plain("", 0);
  const auto lost = [&](const CauseChange::Side& side) {
    return side.checked ? plain.number(side.lost_ms_per_minute) : "?";
  };
  const auto rate = [&](const CauseChange::Side& side) {
    if (!side.checked) return std::string("?");
    return side.at_most_per_minute ? "<" + plain.number(*side.at_most_per_minute)
                                   : plain.number(side.incidents_per_minute);
  };
  const bool is_sure = change.certain || change.fate == Fate::kStayed || change.fate == Fate::kUnchecked;
  const bool improved = change.fate == Fate::kGone || change.fate == Fate::kReduced;
  const std::string_view cause = info_of(change.cause).id;
  return {{fmt::format("{}{}", name_of(change.fate), is_sure ? "" : "*"),
           fmt::format("{} -> {}", lost(change.before), lost(change.after)),
           fmt::format("{} -> {}", rate(change.before), rate(change.after)),
           change.culprit.empty() ? std::string(cause) : fmt::format("{}: {}", cause, change.culprit)},
          !change.certain ? Style::kPlain
          : improved      ? Style::kGood
                          : Style::kBad};
}

void add_causes(const Part& part, Page& page) {
  if (part.causes.empty()) return;
  Page::Table causes = {"lrrl", {"Causes", "Lost ms/min", "Incidents/min", "Cause"}};
  Page::Table culprits = {"lrrl", {"Culprits", "Lost ms/min", "Incidents/min", "Culprit"}};
  for (const CauseChange& cause : part.causes) causes.rows.push_back(row_of(cause));
  for (const CauseChange& culprit :
       std::span(part.culprits).first(std::min(part.culprits.size(), kMostCulprits)))
    culprits.rows.push_back(row_of(culprit));
  page.table(std::move(causes));
  page.table(std::move(culprits));
  page.paragraph(
      "Before -> after. The time lost decides. <: none was seen, and this is the 95% bound. "
      "*: too few to rule out chance.",
      Style::kFaint);
  if (part.moved)
    page.paragraph(
        "The problem may only have moved: other culprits now lose at least half of the time that was saved.");
}

bool has_moved(const MetricChange& metric) {
  return metric.before && metric.after && std::abs(*metric.after - *metric.before) > metric.tolerance;
}

void add_metrics(Page::Table table, const std::vector<const MetricChange*>& metrics, Page& page) {
  for (const MetricChange* metric : metrics) table.rows.push_back(row_of(*metric));
  page.table(std::move(table));
  for (const Footnote& note : kFootnotes) {
    if (std::ranges::count(metrics, note.reason, &MetricChange::reason) > 0)
      page.paragraph(fmt::format("{} {}", note.mark, note.text), Style::kFaint);
  }
}

void add_part(const Part& part, bool is_only, Page& page) {
  const std::string runs =
      fmt::format("{} before, {} after", counted(part.before_runs, "run"), part.after_runs);
  const std::string name = part.scene.empty() ? "Whole runs" : part.scene;
  page.heading(is_only ? fmt::format("{}: {}", name, runs)
                       : fmt::format("{}: {} ({})", name, name_of(part.outcome), runs));
  std::vector<const MetricChange*> primaries;
  std::vector<const MetricChange*> others;
  for (const MetricChange& metric : part.metrics) {
    if (metric.primary || has_moved(metric)) (metric.primary ? primaries : others).push_back(&metric);
  }
  add_metrics(
      {"lrrlrrl", {"Primary metrics", "Before", "After", "Unit", "Change (95%)", "Tolerance", "Verdict"}},
      primaries, page);
  add_causes(part, page);
  add_metrics({"lrrlrl", {"Other metrics", "Before", "After", "Unit", "Change (95%)", "Verdict"}, {}, true},
              others, page);
  const std::size_t left_out = part.metrics.size() - primaries.size() - others.size();
  if (left_out == 0) return;
  page.paragraph(
      fmt::format("Only --json and --html have the {} that stayed within tolerance, or that one side lacks.",
                  counted(left_out, "metric")),
      Style::kFaint);
}

}  // namespace

Page page_of(const Comparison& comparison) {
  Page page;
  const Style style = style_of(comparison.outcome);
  page.heading(headline(comparison), style == Style::kPlain ? Style::kHeading : style);
  if (comparison.simulated) page.paragraph("SIMULATED: this is not a real phone's data.");
  if (!comparison.after.app.empty() && comparison.after.app == comparison.before.app)
    page.paragraph("App: " + comparison.after.app);
  for (const Warning& warning : comparison.warnings) page.paragraph("Warning: " + warning.message);
  add_advice(comparison, page);
  for (const Part& part : comparison.parts) add_part(part, comparison.parts.size() == 1, page);
  page.end_with_first_heading();
  return page;
}

}  // namespace frameowl::compare
