#include <algorithm>
#include <map>
#include <set>

#include "output/analysis/text_parts.h"

namespace frameowl::summary_text {
namespace {

constexpr std::size_t kCausesShown = 4;
constexpr std::size_t kCulpritsShown = 5;

// Such as "ui-work 530 ms", for the few largest.
Message lost_by_cause(const App& app) {
  std::map<Cause, Nanos> totals;
  for (const Culprit& culprit : app.culprits) totals[culprit.cause] += culprit.lost;
  std::vector<std::pair<Cause, Nanos>> ranked(totals.begin(), totals.end());
  std::ranges::stable_sort(ranked, {}, [](const auto& total) { return -total.second; });
  std::vector<Message> texts;
  for (const auto& [cause, lost] : first_few(ranked, kCausesShown))
    texts.emplace_back(fmt::format("{} {} ms", info_of(cause).id, rounded_ms(lost)));
  return say_joined(texts);
}

// How often it struck, and where it was worst.
Message extent_of(const Run& run, const App& app, const Culprit& culprit) {
  std::vector<Message> hit;
  if (culprit.frames > 0) hit.push_back(say_count(culprit.frames, "{} frame", "{} frames"));
  if (culprit.stalls > 0) hit.push_back(say_count(culprit.stalls, "{} stall", "{} stalls"));
  const Incident& worst = app.incidents[culprit.incidents.front()];
  const Share& share = *std::ranges::find_if(worst.breakdown, [&](const Share& one) {
    return one.cause == culprit.cause && one.where == culprit.where;
  });
  const Message extent = say("{}; worst at {:.3f} s", say_list(hit), seconds_into(run, worst.span.start));
  return share.detail.empty() ? extent : say("{}: {}", extent, share.detail);
}

}  // namespace

void add_culprits(TerminalText& out, const Run& run, const App& app) {
  if (app.culprits.empty()) return;
  out.blank_line();
  out.line(
      "  ",
      run.recording ? say("Where the time was lost, in the attached traces") : say("Where the time was lost"),
      Style::kHeading);
  out.labelled(say("By cause:"), lost_by_cause(app), Style::kPlain, 0);
  std::set<std::string_view> fixes_shown;
  const std::string indent(13, ' ');
  for (const Culprit& culprit : first_few(app.culprits, kCulpritsShown)) {
    const std::string_view title =
        culprit.cause == Cause::kUiWork ? info_of(culprit.phase).title : info_of(culprit.cause).title;
    out.line(fmt::format("  {:>6} ms  ", rounded_ms(culprit.lost)), say("{}: {}", title, culprit.where));
    out.line(indent, extent_of(run, app, culprit), Style::kFaint);
    if ((is_trace(run) || culprit.cause != Cause::kUnknown) && fixes_shown.insert(culprit.usual_fix()).second)
      out.line(indent, culprit.usual_fix(), Style::kGood);
  }
  add_remainder(out, app.culprits.size(), kCulpritsShown);
}

}  // namespace frameowl::summary_text
