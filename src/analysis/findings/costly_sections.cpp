#include <algorithm>
#include <array>
#include <map>

#include "analysis/causes/breakdown.h"
#include "analysis/findings/checks.h"
#include "analysis/findings/much_time.h"
#include "analysis/result/time_use.h"
#include "catalog/engines.h"

namespace frameowl::findings {
namespace {

constexpr std::size_t kMostSections = 3;
constexpr std::size_t kMostCallsWalked = 1000;

// A section on a worker that only waits, as a loop that takes tasks does, costs nothing.
bool is_costly(const Section& section, Nanos seen) {
  const Nanos running = section.states ? section.states->running : 0;
  const auto stands_out = [&](Nanos time, Nanos least) {
    return time >= least &&
           (is_percent_of(time, 2, seen) || section.longest.span.length() >= kMuchOnUiThread);
  };
  return section.is_own &&
         (stands_out(section.on_main_thread, kMuchOnUiThread) || stands_out(running, kMuchElsewhere));
}

bool is_call_of(const Scope& scope, const Slice& slice, const Section& section) {
  return scope.view.names.text_of(scope.view.names[slice].label) == section.name;
}

// Then the inner one says the same, and more exactly.
bool only_wraps(const Scope& scope, const Section& outer, const Section& inner) {
  if (&outer == &inner || !is_percent_of(inner.total, 80, outer.total) || inner.total > outer.total)
    return false;
  const Thread& thread = scope.trace.threads[inner.longest.thread];
  bool is_outside = false;
  for (SliceId id = thread.slice_at(inner.longest.span.start); id != kNone; id = thread.slices[id].parent) {
    if (is_outside && is_call_of(scope, thread.slices[id], outer)) return true;
    is_outside = is_outside || is_call_of(scope, thread.slices[id], inner);
  }
  return false;
}

// The longest kind of wait if it is a fifth of the time, else the time that it ran.
Message state_text(const Kind& kind, const Section& section) {
  if (!section.states) return {};
  const StateTimes& states = *section.states;
  const std::array<std::pair<Nanos, std::string_view>, 3> waits = {
      {{states.sleeping, "asleep"}, {states.blocked, "blocked"}, {states.runnable, "runnable"}}};
  const auto [time, key] = std::ranges::max(waits);
  return time >= section.total / 5 ? kind.words(key, grouped_ms(time))
                                   : kind.words("running", grouped_ms(states.running));
}

// Its calls on the thread that made the longest; of many, some that are evenly spread.
std::vector<Work> some_calls(const Scope& scope, const Section& section) {
  const std::size_t step = section.calls.size() / section.threads / kMostCallsWalked + 1;
  std::vector<Work> calls;
  std::size_t count = 0;
  Nanos until = 0;
  for (const Slice& slice : scope.trace.threads[section.longest.thread].slices) {
    if (slice.start < until || !slice.finished() || !scope.view.names[slice].is_own ||
        !slice.interval().overlaps(scope.window) || !is_call_of(scope, slice, section))
      continue;
    until = slice.end;
    if (count++ % step == 0)
      calls.push_back({section.longest.thread, slice.interval().clipped_to(scope.window)});
  }
  return calls;
}

// What it slept for, judged as an incident's time is.
Message sleep_text(const Kind& kind, const Scope& scope, const Section& section) {
  if (!section.states || section.states->sleeping < section.total / 5) return {};
  const std::vector<Work> calls = some_calls(scope, section);
  Nanos waited = 0;
  for (const Work& call : calls)
    waited += call.span.length() - scope.view.state_times(call).value_or(StateTimes()).running;
  std::map<std::pair<Cause, std::string>, Nanos> by_wait;
  for (const Share& share : shares_of(scope.view, {section.longest.thread}, calls)) {
    const Cause cause = share.culprit.cause;
    if (cause != Cause::kBinder && cause != Cause::kLock && cause != Cause::kGc) continue;
    const std::string server = cause == Cause::kBinder ? share.culprit.party : "";
    const Nanos sum = by_wait[{cause, server}] += share.lost;
    if (sum > waited / 2)
      return kind.words(info_of(cause).id, server.empty() ? say("an unnamed process") : server);
  }
  return {};
}

Message threads_text(const Section& section) {
  if (section.on_main_thread == section.total) return say("the UI thread");
  if (section.threads == 1)
    return section.thread.empty() ? say("an unnamed thread") : say("thread \"{}\"", section.thread);
  if (section.on_main_thread == 0) return say("{} threads", section.threads);
  return say("{} threads, the UI thread among them", section.threads);
}

// An engine's own steps cannot be moved off their thread, so it has its own advice.
Message remedy_for(const Kind& kind, const Scope& scope, const Section& section, ProcessId process) {
  const App* const app = scope.app_of(process);
  const ThreadId thread = section.longest.thread;
  if (app != nullptr && app->engine != nullptr && app->engine->has_own_surface) {
    const catalog::Engine::Stage stage = app->engine->stage_of(scope.view.thread_name(thread));
    const Landmarks& marks = scope.view.landmarks(thread);
    if (stage == catalog::Engine::Stage::kLogic || !marks.builds.empty())
      return app->engine->fixes.at("ui-work");
    if (stage != catalog::Engine::Stage::kNone || !marks.rasters.empty())
      return app->engine->fixes.at("render-work");
  }
  return kind.words(section.on_main_thread >= kMuchOnUiThread ? "remedy_on_ui_thread" : "remedy");
}

Finding costly_section(const Scope& scope, const Section& section, ProcessId process) {
  const Kind kind("costly-section");
  const Message calls = say_count(static_cast<double>(section.calls.size()), "{} call", "{} calls");
  return kind.make({
      .observation = say_sentences({kind.observed(shortened(section.name), calls, grouped_ms(section.total),
                                                  threads_text(section), state_text(kind, section)),
                                    sleep_text(kind, scope, section)}),
      .remedy = remedy_for(kind, scope, section, process),
      .subject = section.name,
      .process = process,
      .evidence = section.longest.span,
      .values = {{"calls", section.calls.size()},
                 {"total_ms", to_ms(section.total)},
                 {"main_thread_ms", to_ms(section.on_main_thread)}},
  });
}

void check_sections(const Scope& scope, Findings& found) {
  for (const AppActivity* activity : scope.apps_of_the_user()) {
    const TimeUse& use = *activity->app->time_use;
    std::vector<const Section*> costly;
    for (const Section& section : use.sections) {
      if (is_costly(section, use.slices_seen)) costly.push_back(&section);
    }
    std::size_t named = 0;
    for (const Section* section : costly) {
      const auto is_wrapped = [&](const Section* inner) { return only_wraps(scope, *section, *inner); };
      if (std::ranges::any_of(costly, is_wrapped)) continue;
      found.push_back(costly_section(scope, *section, activity->process()));
      if (++named == kMostSections) break;
    }
  }
}
const Check kSections(check_sections);

}  // namespace
}  // namespace frameowl::findings
