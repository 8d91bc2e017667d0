#include "app/trace/flight_analysis.h"

#include <algorithm>

#include "analysis/analyze.h"
#include "analysis/recording/attachments.h"
#include "base/error.h"
#include "catalog/language.h"
#include "import/open_run.h"

namespace frameowl::tracing {
namespace {

// Both the recording and the trace come to the host's clock by a bridge.
constexpr Nanos kClockSlack = 300 * kMillisecond;
// People take a moment to press a key.
constexpr Nanos kReaction = 5 * kSecond;

std::optional<std::size_t> worst_within(const AttachedTrace& trace, Interval window) {
  std::optional<std::size_t> worst;
  for (std::size_t i = 0; i < trace.incidents.size(); ++i) {
    const Incident& each = trace.incidents[i];
    const std::optional<Nanos> time = trace.time_of(each);
    if (!time || !window.overlaps({*time, *time + each.span.length()})) continue;
    if (!worst || each.lost > trace.incidents[*worst].lost) worst = i;
  }
  return worst;
}

}  // namespace

void explain(std::string_view bytes, const std::string& app, bool for_frame, FlightTrace& trace) {
  AttachedTrace& found = trace.found;
  try {
    // One thread, as the recording goes on.
    const Run read = read_any_trace(open_memory(bytes), catalog::spelled(say("the trace")), 1);
    trace.simulated = read.capture.simulated;
    Analysis analysis = analyze(read, {.app = app});
    trace.health = analysis.health;
    for (App& each : analysis.apps) std::ranges::move(each.incidents, std::back_inserter(found.incidents));
  } catch (const Error& error) {
    trace.health = {false, {{"not-analyzed", say("It could not be analyzed: {}.", error.cause()), true}}};
  }
  found.complete = trace.health.complete;
  std::ranges::stable_sort(found.incidents, {}, [](const Incident& incident) { return incident.span.start; });
  limit_to_recording(found);
  // The app fires right after its jank, so an older and worse one must not be taken for it.
  found.subject = worst_within(found, {found.time - kClockSlack, found.time + kClockSlack});
  if (!found.subject && !for_frame) found.subject = worst_within(found, {found.time - kReaction, found.time});
}

}  // namespace frameowl::tracing
