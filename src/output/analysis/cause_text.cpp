#include <algorithm>
#include <map>
#include <set>

#include "model/live/traced_time.h"
#include "output/analysis/id_words.h"
#include "output/analysis/text_parts.h"

namespace frameowl::summary_text {
namespace {

constexpr std::size_t kCausesShown = 4;
constexpr std::size_t kCulpritsShown = 5;
constexpr std::size_t kCallsShown = 10;

// Such as "ui-work 530 ms", for the few largest.
Message lost_by_cause(const App& app) {
  std::map<Cause, Nanos> totals;
  for (const CulpritTotal& total : app.culprits) totals[total.culprit.cause] += total.lost;
  std::vector<std::pair<Cause, Nanos>> ranked(totals.begin(), totals.end());
  std::ranges::stable_sort(ranked, {}, [](const auto& total) { return -total.second; });
  std::vector<Message> texts;
  for (const auto& [cause, lost] : first_few(ranked, kCausesShown))
    texts.push_back(cause_text(cause) + fmt::format(" {} ms", rounded_ms(lost)));
  return say_joined(texts);
}

// How often it struck, and where it was worst.
Message extent_of(const Run& run, const App& app, const CulpritTotal& total) {
  std::vector<Message> hit;
  if (total.frames > 0) hit.push_back(say_count(total.frames, "{} frame", "{} frames"));
  if (total.stalls > 0) hit.push_back(say_count(total.stalls, "{} stall", "{} stalls"));
  const Incident& worst = app.incidents[total.incidents.front()];
  const Share& share = *std::ranges::find(worst.breakdown, total.culprit, &Share::culprit);
  const Message extent = say("{}; worst at {:.3f} s", say_list(hit), seconds_into(run, worst.span.start));
  return share.details.empty() ? extent : say("{}: {}", extent, share.detail());
}

// The longest calls, without those that only lead to one other and are in no culprit. Their depths close up.
std::vector<Call> telling_calls(const Incident& incident) {
  const std::vector<Call>& calls = incident.calls;
  const auto is_blamed = [&](const Call& call) {
    return std::ranges::any_of(incident.breakdown, [&](const Share& share) {
      return std::ranges::count(share.culprit.place.path, call.name) > 0;
    });
  };
  std::vector<Call> kept;
  std::vector<std::uint32_t> open;
  for (std::size_t at = 0; at < calls.size(); ++at) {
    const Call& call = calls[at];
    while (!open.empty() && open.back() >= call.depth) open.pop_back();
    const bool has_child = at + 1 < calls.size() && calls[at + 1].depth > call.depth;
    if (call.depth > 0 && has_child && calls[at + 1].total >= call.total - call.total / 10 &&
        !is_blamed(call))
      continue;
    kept.emplace_back(call).depth = open.size();
    open.push_back(call.depth);
  }
  while (kept.size() > kCallsShown)
    kept.erase(std::ranges::min_element(kept.rbegin(), kept.rend(), {}, &Call::total).base() - 1);
  return kept;
}

void add_call_tree(TerminalText& out, const Run& run, const App& app) {
  const Incident& worst = *std::ranges::max_element(app.incidents, {}, &Incident::lost);
  if (std::ranges::all_of(worst.calls, [](const Call& call) { return call.depth == 0; })) return;
  out.blank_line();
  out.line("  ", say("Calls in the worst incident, at {:.3f} s", seconds_into(run, worst.span.start)),
           Style::kHeading);
  for (const Call& call : telling_calls(worst)) {
    Message text = shortened(call.name);
    if (call.depth == 0)
      text = call.name.empty() ? say("thread {}", call.tid) : say("{} (tid {})", text, call.tid);
    if (call.sampled) text = say("{} ({})", text, say_count(call.count, "{} sample", "{} samples"));
    if (!call.sampled && call.count > 1)
      text = say("{} ({})", text, say_count(call.count, "{} call", "{} calls"));
    out.line(fmt::format("  {:>6} ms  {:{}}", rounded_ms(call.total), "", 2 * call.depth), text);
  }
}

}  // namespace

void add_culprits(TerminalText& out, const Run& run, const App& app) {
  if (app.culprits.empty()) return;
  out.blank_line();
  out.line("  ",
           run.capture.live && !has_live_causes(run) ? say("Where the time was lost, in the attached traces")
                                                     : say("Where the time was lost"),
           Style::kHeading);
  out.labelled(say("By cause:"), lost_by_cause(app), Style::kPlain, 0);
  std::set<const Message*> fixes_shown;
  const std::string indent(13, ' ');
  for (const CulpritTotal& total : first_few(app.culprits, kCulpritsShown)) {
    const Culprit& culprit = total.culprit;
    out.line(fmt::format("  {:>6} ms  ", rounded_ms(total.lost)),
             say("{}: {}", culprit.title(), culprit.text()));
    out.line(indent, extent_of(run, app, total), Style::kFaint);
    if ((is_trace(run) || culprit.cause != Cause::kUnknown) &&
        fixes_shown.insert(&culprit.usual_fix()).second)
      out.line(indent, culprit.usual_fix(), Style::kGood);
  }
  add_remainder(out, app.culprits.size(), kCulpritsShown);
  add_call_tree(out, run, app);
}

}  // namespace frameowl::summary_text
