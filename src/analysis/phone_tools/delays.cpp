#include <algorithm>
#include <boost/algorithm/string/predicate.hpp>

#include "analysis/phone_tools/parts.h"
#include "catalog/engines.h"

namespace frameowl::phone_tools {
namespace {

// Apple counts a hang from here on. Instruments can be set to list shorter delays too.
constexpr Nanos kShortestHang = 250 * kMillisecond;
constexpr double kSecondsPerHour = 3600;

// From Instruments' words, such as "Potentially expensive app update(s)". With several, none is known to
// lead.
Cause cause_of_hitch(std::string_view issue) {
  const auto has = [&](std::string_view word) { return boost::icontains(issue, word); };
  const bool update = has("app update") || has("expensive commit");
  const bool render = has("expensive render");
  const bool gpu = has("expensive GPU");
  if (static_cast<int>(update) + static_cast<int>(render) + static_cast<int>(gpu) != 1)
    return Cause::kUnknown;
  if (update) return Cause::kUiWork;
  return render ? Cause::kRenderWork : Cause::kGpu;
}

// A stage that makes a frame miss its turn takes longer than the frame is late by.
std::optional<Culprit> slow_stage_of(const Delay& hitch) {
  const Nanos later = hitch.render.length() + hitch.gpu.length();
  if (std::max(hitch.update.length(), later) <= hitch.span.length()) return std::nullopt;
  if (hitch.update.length() >= later) return Culprit{.cause = Cause::kUiWork, .form = "hitch-update"};
  if (hitch.gpu.length() > hitch.render.length()) return Culprit{.cause = Cause::kGpu, .form = "hitch-gpu"};
  return Culprit{.cause = Cause::kRenderWork, .form = "hitch-render"};
}

void add_incident(Incident::Kind kind, Interval span, Culprit culprit, App& app) {
  culprit.engine = catalog::engine_named("ios");
  const Share share = {std::move(culprit), span.length()};
  app.incidents.push_back({kind, span, span.length(), {share}, kind == Incident::Kind::kFrame ? 1U : 0U});
}

// Over a window that may be shorter than the run, a rate is only an upper bound, unless it is 0.
void add_rate(const std::string& name, double amount, Interval window, bool is_exact, App& app) {
  is_exact |= amount == 0;
  const Measured rate =
      window.empty() ? Measured::missing("unknown-duration") : amount / to_seconds(window.length());
  app.more_values.push_back({name, is_exact ? rate : Measured::missing("unknown-duration")});
  if (is_exact) return;
  app.more_values.push_back({name + "_at_most", rate});
  const Message note = say(
      "The export does not say how long the run was, so rates are over the time up to its last row. For the "
      "true ones give --to SECONDS, or put the output of xctrace export --toc before it in the file.");
  if (std::ranges::count(app.notes, note) == 0) app.notes.push_back(note);
}

struct DelaySum {
  double count = 0;
  double ms = 0;
  Measured longest_ms = Measured::missing("too-few-values");

  void add(Interval span, Interval window) {
    ++count;
    ms += to_ms(span.clipped_to(window).length());
    longest_ms = std::max(longest_ms ? *longest_ms : 0, to_ms(span.length()));
  }
};

bool is_in(Interval window, Interval span) { return window.contains(span.start) || span.overlaps(window); }

void sort_incidents(App& app) {
  std::ranges::stable_sort(app.incidents, {}, [](const Incident& incident) { return incident.span.start; });
}

}  // namespace

void add_hitches(const Rows& source, Interval window, bool is_exact, App& app) {
  DelaySum hitches;
  for (const Delay* const delay : source.delays) {
    const Interval span = delay->span;
    if (delay->kind != Delay::Kind::kHitch || !is_in(window, span)) continue;
    const std::string issue(source.run.strings[delay->label]);
    hitches.add(span, window);
    const Culprit said = {
        .cause = cause_of_hitch(issue), .form = issue.empty() ? "bare-hitch" : "hitch", .party = issue};
    add_incident(Incident::Kind::kFrame, span,
                 said.cause == Cause::kUnknown ? slow_stage_of(*delay).value_or(said) : said, app);
  }
  sort_incidents(app);
  app.more_values.insert(
      app.more_values.end(),
      {{"hitches", hitches.count}, {"hitch_time_ms", hitches.ms}, {"hitch_max_ms", hitches.longest_ms}});
  add_rate("hitch_time_ratio", hitches.ms, window, is_exact, app);
}

void add_hangs(const Rows& source, Interval window, bool is_exact, App& app) {
  DelaySum hangs;
  double stalls = 0;
  for (const Delay* const delay : source.delays) {
    const Interval span = delay->span;
    if (delay->kind != Delay::Kind::kHang || !is_in(window, span)) continue;
    const std::string type(source.run.strings[delay->label]);
    ++stalls;
    if (span.length() >= kShortestHang) hangs.add(span, window);
    add_incident(Incident::Kind::kStall, span, {.form = type.empty() ? "bare-hang" : "hang", .party = type},
                 app);
  }
  sort_incidents(app);
  app.summary.stalls = stalls;
  app.more_values.insert(
      app.more_values.end(),
      {{"hangs", hangs.count}, {"hang_time_ms", hangs.ms}, {"hang_max_ms", hangs.longest_ms}});
  add_rate("hang_rate", hangs.ms / 1000 * kSecondsPerHour, window, is_exact, app);
}

}  // namespace frameowl::phone_tools
