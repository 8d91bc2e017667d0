#include <fmt/format.h>

#include <set>

#include "catalog/unit_words.h"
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

Message words_of(Outcome outcome) {
  const Message words[] = {say("better"), say("worse"), say("same"), say("inconclusive")};
  return words[static_cast<std::size_t>(outcome)];
}

Message words_of(Fate fate) {
  const Message words[] = {say("gone"),      say("reduced"), say("stayed"),
                           say("increased"), say("new"),     say("unchecked")};
  return words[static_cast<std::size_t>(fate)];
}

std::vector<const MetricChange*> primaries_of(const Comparison& comparison) {
  std::vector<const MetricChange*> primaries;
  for (const Part& part : comparison.parts) {
    for (const MetricChange& metric : part.metrics) {
      if (metric.primary) primaries.push_back(&metric);
    }
  }
  return primaries;
}

Message deciding_ids(const Comparison& comparison) {
  std::vector<Message> ids;
  std::set<std::string_view> seen;
  for (const MetricChange* metric : primaries_of(comparison)) {
    if (metric->outcome == comparison.outcome && seen.insert(metric->number.id).second)
      ids.emplace_back(metric->number.id);
  }
  return say_joined(ids);
}

Message lack_of_data(const Comparison& comparison) {
  const std::vector<const MetricChange*> primaries = primaries_of(comparison);
  const auto has = [&](std::string_view reason) {
    return std::ranges::count(primaries, reason, &MetricChange::reason) > 0;
  };
  if (has(kPossibleFreeze)) return reason_words(kPossibleFreeze);
  if (has("not-measured")) return say("not every run has each primary metric");
  return has(kLowCoverage) || has(kUnobserved) ? say("a primary metric was measured in too little of a run")
                                               : say("nothing that could decide was measured");
}

Message verdict_line(const Comparison& comparison) {
  if (comparison.reason == "failed-run") return say("WORSE: a run failed");
  if (comparison.reason == "different-apps") return say("INCONCLUSIVE: the runs are of different apps");
  if (comparison.reason == kPartialData) return say("INCONCLUSIVE: a run is partial or failed");
  if (comparison.reason == "drew-less") return say("INCONCLUSIVE: the app drew far less after the change");
  if (comparison.reason == "not-measured") return say("INCONCLUSIVE: {}", lack_of_data(comparison));
  switch (comparison.outcome) {
    case Outcome::kBetter: return say("BETTER in {}", deciding_ids(comparison));
    case Outcome::kWorse: return say("WORSE in {}", deciding_ids(comparison));
    case Outcome::kSame: return say("SAME: no primary metric changed by more than its tolerance");
    default: return say("INCONCLUSIVE in {}", deciding_ids(comparison));
  }
}

Message news_of(const Part& part) {
  return say_sentences({part.gone.empty() ? Message() : say("Gone: {}.", say_list(part.gone)),
                        part.came.empty() ? Message() : say("New: {}.", say_list(part.came))});
}

void add_assumptions(const Comparison& comparison, Page& page) {
  if (comparison.within_runs_only) {
    page.paragraph(say(
        "One run a side cannot see run-to-run noise: the intervals show only the noise within those runs. "
        "So only a change of twice the tolerance counts."));
  }
  std::map<double, std::set<std::string>> by_noise;
  for (const MetricChange* metric : primaries_of(comparison)) {
    if (metric->basis == Change::Basis::kAssumedNoise)
      by_noise[metric->number.noise].insert(metric->number.id);
  }
  for (const auto& [noise, ids] : by_noise) {
    page.paragraph(
        say("So few runs cannot show how much {} would differ between runs. A deviation of {:.0f}% "
            "is assumed.",
            say_list({ids.begin(), ids.end()}), 100 * noise));
  }
}

void add_advice(const Comparison& comparison, Page& page) {
  if (comparison.reason == "different-apps") {
    return page.paragraph(
        say("Choose the app with --app. To compare two package ids, such as those of two builds, name them "
            "with --before-app and --after-app."));
  }
  if (comparison.reason == "not-measured")
    page.paragraph(
        say("frameowl analyze says what a file lacks. --primary chooses other metrics to decide."));
  add_assumptions(comparison, page);
  if (comparison.outcome != Outcome::kInconclusive || !comparison.reason.empty()) return;
  const std::vector<const MetricChange*> primaries = primaries_of(comparison);
  if (std::ranges::count(primaries, Outcome::kBetter, &MetricChange::outcome) > 0)
    page.paragraph(say("One primary metric is better, but another looks much worse."));
  if (!comparison.more_runs) {
    return page.paragraph(
        say("Even 100 more runs like these would not decide. Make them longer or steadier, or choose the "
            "metrics and tolerances with --primary."));
  }
  const Message runs = say_count(static_cast<double>(*comparison.more_runs), "{} more run", "{} more runs");
  page.paragraph(comparison.within_runs_only ? say("At least {} a side would decide.", runs)
                                             : say("About {} a side would decide.", runs));
}

// Why an interval that leaves out 0 has not decided, by the metric's reason.
struct Footnote {
  std::string_view reason;
  std::string_view mark;
  Message text;
};

std::vector<Footnote> footnotes() {
  return {
      {"several-primaries", "(a)",
       say("The interval is of this metric alone. Among several primaries one may leave out 0 by chance, "
           "and after Holm's correction for that, this change is not certain.")},
      {"within-run-only", "(b)",
       say("So few runs need more proof: a change of twice the tolerance, with an interval well beyond the "
           "tolerance.")},
      {"near-tolerance", "(c)",
       say("It has changed, but the interval leaves open whether by more than the tolerance.")}};
}

Message verdict_text(const MetricChange& metric) {
  if (metric.outcome != Outcome::kInconclusive || metric.reason == "noise") return words_of(metric.outcome);
  if (metric.reason == "no-direction") return say("changed");
  if (metric.reason == "no-interval") return say("needs more runs");
  if (metric.reason == "not-measured")
    return say("not measured: {}", reason_words((metric.before ? metric.after : metric.before).reason()));
  for (const Footnote& note : footnotes()) {
    if (note.reason == metric.reason) return say("{} {}", words_of(metric.outcome), note.mark);
  }
  return reason_words(metric.reason);
}

Message change_text(const MetricChange& metric, const Quantity& quantity) {
  if (!metric.p_value) return "-";
  if (!metric.interval) return say("{} in these runs", quantity.with_sign(*metric.after - *metric.before));
  const std::string low = quantity.with_sign(metric.interval->low);
  const std::string high = quantity.with_sign(metric.interval->high);
  return low == high ? say("about {}", low) : say("{} to {}", low, high);
}

Page::Row row_of(const MetricChange& metric) {
  const Quantity quantity(metric.number.unit, std::max(metric.before ? std::abs(*metric.before) : 0,
                                                       metric.after ? std::abs(*metric.after) : 0));
  const auto number = [&](const Measured& value) { return value ? quantity.number(*value) : "-"; };
  Page::Row row = {{metric.number.id, number(metric.before), number(metric.after),
                    catalog::unit_words(quantity.unit), change_text(metric, quantity)},
                   style_of(metric.outcome)};
  if (metric.primary) row.cells.emplace_back(quantity.number(metric.tolerance));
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
  return {{words_of(change.fate) + (is_sure ? "" : "*"),
           fmt::format("{} -> {}", lost(change.before), lost(change.after)),
           fmt::format("{} -> {}", rate(change.before), rate(change.after)),
           change.culprit.empty() ? Message(cause) : say("{}: {}", cause, change.culprit)},
          !change.certain ? Style::kPlain
          : improved      ? Style::kGood
                          : Style::kBad};
}

void add_causes(const Part& part, Page& page) {
  if (part.causes.empty()) return;
  Page::Table causes = {"lrrl", {say("Causes"), say("Lost ms/min"), say("Incidents/min"), say("Cause")}};
  Page::Table culprits = {"lrrl",
                          {say("Culprits"), say("Lost ms/min"), say("Incidents/min"), say("Culprit")}};
  for (const CauseChange& cause : part.causes) causes.rows.push_back(row_of(cause));
  for (const CauseChange& culprit :
       std::span(part.culprits).first(std::min(part.culprits.size(), kMostCulprits)))
    culprits.rows.push_back(row_of(culprit));
  page.table(std::move(causes));
  page.table(std::move(culprits));
  page.paragraph(say("Before -> after. The time lost decides. <: none was seen, and this is the 95% bound. "
                     "*: too few to rule out chance."),
                 Style::kFaint);
  if (!part.moved) return;
  page.paragraph(say(
      "The problem may only have moved: other culprits now lose at least half of the time that was saved."));
}

void add_metrics(const std::vector<const MetricChange*>& metrics, bool are_primary, Page& page) {
  Page::Table table = {are_primary ? "lrrlrrl" : "lrrlrl",
                       {are_primary ? say("Primary metrics") : say("Other metrics"), say("Before"),
                        say("After"), say("Unit"), say("Change (95%)")},
                       {},
                       !are_primary};
  if (are_primary) table.headings.push_back(say("Tolerance"));
  table.headings.push_back(say("Verdict"));
  for (const MetricChange* metric : metrics) table.rows.push_back(row_of(*metric));
  page.table(std::move(table));
  for (const Footnote& note : footnotes()) {
    if (std::ranges::count(metrics, note.reason, &MetricChange::reason) > 0)
      page.paragraph(say("{} {}", note.mark, note.text), Style::kFaint);
  }
}

void add_part(const Part& part, bool is_only, Page& page) {
  const Message runs =
      say("{} before, {} after", say_count(static_cast<double>(part.before_runs), "{} run", "{} runs"),
          part.after_runs);
  const Message name = part.scene.empty() ? say("Whole runs") : Message(part.scene);
  page.heading(say("{}: {}", name, is_only ? runs : say("{} ({})", words_of(part.outcome), runs)));
  std::vector<const MetricChange*> primaries;
  std::vector<const MetricChange*> others;
  for (const MetricChange& metric : part.metrics) {
    if (metric.primary || metric.has_moved()) (metric.primary ? primaries : others).push_back(&metric);
  }
  add_metrics(primaries, true, page);
  add_causes(part, page);
  add_metrics(others, false, page);
  const std::size_t left_out = part.metrics.size() - primaries.size() - others.size();
  if (left_out == 0) return;
  page.paragraph(
      say("Only --json and --html have the {} that stayed within tolerance, or that one side lacks.",
          say_count(static_cast<double>(left_out), "{} metric", "{} metrics")),
      Style::kFaint);
}

}  // namespace

Message subheading_of(const Comparison& comparison) {
  std::vector<Message> sentences = {say("From {} to {}.", comparison.before.name, comparison.after.name)};
  if (comparison.metrics_count()) sentences.push_back(news_of(comparison.parts.front()));
  return say_sentences(sentences);
}

Page page_of(const Comparison& comparison) {
  Page page;
  const Style style = style_of(comparison.outcome);
  page.heading(verdict_line(comparison), style == Style::kPlain ? Style::kHeading : style);
  page.paragraph(subheading_of(comparison));
  page.repeat_at_end();
  if (comparison.simulated) page.paragraph(say("SIMULATED: this is not a real phone's data."));
  if (!comparison.after.app.empty() && comparison.after.app == comparison.before.app)
    page.paragraph(say("App: {}", comparison.after.app));
  for (const Warning& warning : comparison.warnings) page.paragraph(say("Warning: {}", warning.message));
  add_advice(comparison, page);
  for (const Part& part : comparison.parts) add_part(part, comparison.parts.size() == 1, page);
  return page;
}

}  // namespace frameowl::compare
