#include <fmt/format.h>

#include <cmath>

#include "base/words.h"
#include "views/compare/compare_views.h"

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

std::string headline(const Comparison& comparison) {
  const std::string ids = ids_that_are(comparison, comparison.outcome);
  if (comparison.reason == "failed-run") return "WORSE: a run failed";
  if (comparison.reason == "different-apps") return "INCONCLUSIVE: the runs are of different apps";
  if (comparison.reason == "partial-data") return "INCONCLUSIVE: a run is partial or failed";
  if (comparison.reason == "not-measured")
    return ids.empty() ? "INCONCLUSIVE: nothing that could decide was measured"
                       : "INCONCLUSIVE: not every run has each primary metric";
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

std::string verdict_text(const MetricChange& metric) {
  if (metric.outcome != Outcome::kInconclusive) return std::string(name_of(metric.outcome));
  if (metric.reason == "no-direction") return "changed";
  if (metric.reason == "no-interval") return "needs runs";
  if (metric.reason == "not-measured")
    return std::string((metric.before ? metric.after : metric.before).reason());
  return std::string(metric.reason == "low-coverage" || metric.reason == "lengths-differ" ? metric.reason
                                                                                          : "inconclusive");
}

Page::Row row_of(const MetricChange& metric) {
  const Quantity quantity(metric.measure.unit, metric.before  ? *metric.before
                                               : metric.after ? *metric.after
                                                              : 0);
  const auto number = [&](const Measured& value) { return value ? quantity.number(*value) : "-"; };
  Page::Row row = {{metric.measure.id, number(metric.before), number(metric.after), quantity.unit,
                    metric.interval ? fmt::format("{} to {}", quantity.with_sign(metric.interval->low),
                                                  quantity.with_sign(metric.interval->high))
                                    : "-"},
                   style_of(metric.outcome)};
  if (metric.primary) row.cells.push_back(quantity.number(metric.tolerance));
  row.cells.push_back(verdict_text(metric));
  return row;
}

Page::Row row_of(const CauseChange& change) {
  const Quantity plain("", 0);
  const auto lost = [&](const CauseChange::Side& side) {
    return side.checked ? plain.number(side.lost_ms) : "-";
  };
  const auto rate = [&](const CauseChange::Side& side) {
    if (!side.checked) return std::string("-");
    return side.at_most_per_minute ? "<" + plain.number(*side.at_most_per_minute)
                                   : plain.number(side.incidents_per_minute);
  };
  const bool is_sure = change.certain || change.fate == Fate::kStayed || change.fate == Fate::kUnchecked;
  const bool improved = change.fate == Fate::kGone || change.fate == Fate::kReduced;
  const std::string_view cause = info_of(change.cause).id;
  return {{fmt::format("{}{}", name_of(change.fate), is_sure ? "" : "*"), lost(change.before),
           lost(change.after), rate(change.before), rate(change.after),
           change.culprit.empty() ? std::string(cause) : fmt::format("{}: {}", cause, change.culprit)},
          !change.certain ? Style::kPlain
          : improved      ? Style::kGood
                          : Style::kBad};
}

void add_causes(const Part& part, Page& page) {
  if (part.causes.empty()) return;
  Page::Table causes = {"lrrrrl", {"Causes", "ms before", "after", "/min before", "after", "Cause"}};
  Page::Table culprits = {"lrrrrl", {"Culprits", "ms before", "after", "/min before", "after", "Culprit"}};
  for (const CauseChange& cause : part.causes) causes.rows.push_back(row_of(cause));
  for (const CauseChange& culprit :
       std::span(part.culprits).first(std::min(part.culprits.size(), kMostCulprits)))
    culprits.rows.push_back(row_of(culprit));
  page.table(std::move(causes));
  page.table(std::move(culprits));
  page.paragraph(
      "Time lost in a run, and incidents a minute. <: none was seen, and this is the 95% bound. "
      "*: too few to rule out chance.",
      Style::kFaint);
  if (part.moved)
    page.paragraph(
        "The problem may only have moved: other culprits now lose at least half of the time that was saved.");
}

bool has_moved(const MetricChange& metric) {
  return metric.before && metric.after && std::abs(*metric.after - *metric.before) > metric.tolerance;
}

void add_part(const Part& part, bool is_only, Page& page) {
  const std::string runs =
      fmt::format("{} before, {} after", counted(part.before_runs, "run"), part.after_runs);
  const std::string name = part.scene.empty() ? "Whole runs" : part.scene;
  page.heading(is_only ? fmt::format("{}: {}", name, runs)
                       : fmt::format("{}: {} ({})", name, name_of(part.outcome), runs));
  Page::Table primaries = {
      "lrrlrrl", {"Primary metrics", "Before", "After", "Unit", "Change (95%)", "Tolerance", "Verdict"}};
  Page::Table others = {
      "lrrlrl", {"Other metrics", "Before", "After", "Unit", "Change (95%)", "Verdict"}, {}, true};
  for (const MetricChange& metric : part.metrics) {
    if (metric.primary || has_moved(metric))
      (metric.primary ? primaries : others).rows.push_back(row_of(metric));
  }
  const std::size_t left_out = part.metrics.size() - primaries.rows.size() - others.rows.size();
  page.table(std::move(primaries));
  add_causes(part, page);
  page.table(std::move(others));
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
