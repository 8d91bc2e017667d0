#include "analysis/findings/checks.h"
#include "base/text.h"
#include "base/unit_text.h"

namespace frameowl::findings {
namespace {

// PowerManager writes a slice "WakeLock (TAG)" or, in later releases, one named TAG on the track "WakeLocks".
std::string_view wake_lock_tag(const Run& run, const AsyncSlice& slice) {
  std::string_view name = run.strings[slice.name];
  if (run.strings[slice.track] == "WakeLocks") return name;
  return take_prefix(name, "WakeLock (") ? name.substr(0, name.rfind(')')) : "";
}

void check_wake_locks(const Scope& scope, Findings& found) {
  const Kind kind("long-wake-lock");
  for (const AppActivity* activity : scope.apps_of_the_user()) {
    const AsyncSlice* longest = nullptr;
    Interval held;
    for (const AsyncSlice& slice : scope.trace.async_slices) {
      const Interval span = Interval{slice.start, slice.end}.clipped_to(scope.window);
      if (span.length() <= held.length() || scope.app_of(slice.process) != activity->app ||
          wake_lock_tag(scope.trace, slice).empty() || scope.view.has_hole(span))
        continue;
      longest = &slice;
      held = span;
    }
    if (held.length() < 5 * kSecond) continue;
    const std::string_view tag = wake_lock_tag(scope.trace, *longest);
    found.push_back(kind.make({
        .observation = say_sentences({kind.observed(tag, duration_text(held.length())),
                                      longest->end == kUnfinished ? kind.words("still_held") : ""}),
        .subject = std::string(tag),
        .process = activity->process(),
        .evidence = held,
        .values = {{"held_ms", to_ms(held.length())}},
    }));
  }
}
const Check kWakeLocks(check_wake_locks);

}  // namespace
}  // namespace frameowl::findings
