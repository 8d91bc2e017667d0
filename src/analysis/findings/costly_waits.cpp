#include <algorithm>
#include <map>

#include "analysis/findings/checks.h"
#include "analysis/findings/much_time.h"
#include "analysis/result/time_use.h"
#include "base/unit_text.h"

namespace frameowl::findings {
namespace {

constexpr Nanos kNoticeableWait = 50 * kMillisecond;

void check_locks(const Scope& scope, Findings& found) {
  const Kind kind("lock-contention");
  for (const AppActivity* activity : scope.apps_of_the_user()) {
    const TimeUse& use = *activity->app->time_use;
    const auto lock = std::ranges::find_if(use.locks, [&](const Waits& waits) {
      return waits.on_main_thread >= kNoticeableWait ||
             (waits.total >= kMuchElsewhere && is_percent_of(waits.total, 5, use.slices_seen));
    });
    if (lock == use.locks.end()) continue;
    const Message owner = !lock->place.empty()   ? Message(shortened(lock->place))
                          : !lock->party.empty() ? say("thread \"{}\"", lock->party)
                                                 : kind.words("unknown_owner");
    found.push_back(kind.make({
        .observation = kind.observed(
            say_count(static_cast<double>(lock->count), "{} time", "{} times"), owner,
            grouped_ms(lock->total),
            lock->on_main_thread > 0 ? kind.words("on_ui_thread", grouped_ms(lock->on_main_thread)) : ""),
        // Without the line, which moves from one build to the next.
        .subject = lock->place.empty() ? lock->party : lock->place.substr(0, lock->place.find(" (")),
        .process = activity->process(),
        .evidence = lock->longest.span,
        .values = {{"waits", lock->count},
                   {"total_ms", to_ms(lock->total)},
                   {"main_thread_ms", to_ms(lock->on_main_thread)}},
    }));
  }
}
const Check kLocks(check_locks);

void check_binder_calls(const Scope& scope, Findings& found) {
  const Kind kind("binder-calls");
  for (const AppActivity* activity : scope.apps_of_the_user()) {
    const TimeUse& use = *activity->app->time_use;
    std::map<std::string_view, Nanos> by_server;
    for (const Waits& waits : use.binder) by_server[waits.party] += waits.on_main_thread;
    for (const auto& [server, waited] : by_server) {
      if (waited < kMuchOnUiThread || !is_percent_of(waited, 2, scope.window.length())) continue;
      std::size_t calls = 0;
      const Waits* most = nullptr;
      for (const Waits& waits : use.binder) {
        if (waits.party != server) continue;
        calls += waits.count;
        if (most == nullptr || waits.on_main_thread > most->on_main_thread) most = &waits;
      }
      const bool has_method = !most->place.empty() && most->on_main_thread >= waited / 2;
      found.push_back(kind.make({
          .observation =
              kind.observed(grouped_ms(waited), server.empty() ? kind.words("unknown_server") : server,
                            say_count(static_cast<double>(calls), "{} call", "{} calls"),
                            has_method ? kind.words("mostly", most->place) : ""),
          .subject = std::string(server),
          .process = activity->process(),
          .evidence = most->longest.span,
          .values = {{"calls", calls}, {"main_thread_ms", to_ms(waited)}},
      }));
    }
  }
}
const Check kBinderCalls(check_binder_calls);

void check_main_thread_io(const Scope& scope, Findings& found) {
  const Kind kind("main-thread-io");
  for (const AppActivity* activity : scope.apps_of_the_user()) {
    const TimeUse& use = *activity->app->time_use;
    const Waits& io = use.main_thread_io;
    if (io.total < kNoticeableWait) continue;
    found.push_back(kind.make({
        .observation = kind.observed(grouped_ms(io.total),
                                     io.place.empty() ? "" : kind.words("mostly", shortened(io.place))),
        .subject = io.place,
        .process = activity->process(),
        .evidence = io.longest.span,
        .values = {{"waits", io.count}, {"total_ms", to_ms(io.total)}},
    }));
  }
}
const Check kMainThreadIo(check_main_thread_io);

void check_collections(const Scope& scope, Findings& found) {
  const Kind kind("frequent-gc");
  for (const AppActivity* activity : scope.apps_of_the_user()) {
    const TimeUse& use = *activity->app->time_use;
    const Waits& runs = use.collections;
    if (runs.count < 5 || !is_percent_of(runs.total, 5, use.slices_seen)) continue;
    found.push_back(kind.make({
        .observation = kind.observed(say_count(static_cast<double>(runs.count), "{} time", "{} times"),
                                     duration_text(use.slices_seen), grouped_ms(runs.total)),
        .process = activity->process(),
        .evidence = runs.longest.span,
        .values = {{"collections", runs.count}, {"total_ms", to_ms(runs.total)}},
    }));
  }
}
const Check kCollections(check_collections);

}  // namespace
}  // namespace frameowl::findings
