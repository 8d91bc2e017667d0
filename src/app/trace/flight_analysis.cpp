#include "app/trace/flight_analysis.h"

#include <fmt/core.h>

#include "analysis/analyze.h"
#include "base/error.h"
#include "import/open_run.h"
#include "model/raw_json.h"

namespace frameowl::tracing {
namespace {

// Both the recording and the trace come to the host's clock by a bridge.
constexpr Nanos kClockSlack = 300 * kMillisecond;
// People take a moment to press a key.
constexpr Nanos kReaction = 5 * kSecond;

std::optional<std::size_t> worst_within(const std::vector<FlightIncident>& incidents, Interval window) {
  std::optional<std::size_t> worst;
  for (std::size_t i = 0; i < incidents.size(); ++i) {
    const FlightIncident& each = incidents[i];
    if (!each.time || !window.overlaps({*each.time, *each.time + each.span.length()})) continue;
    if (!worst || each.lost > incidents[*worst].lost) worst = i;
  }
  return worst;
}

RawValue describe(const std::vector<Share>& breakdown) {
  RawValue shares = RawValue::array();
  for (const Share& share : breakdown) {
    shares.push(RawValue::dictionary(
        {{"cause", info_of(share.cause).id},
         {"phase", share.cause == Cause::kUiWork ? RawValue(info_of(share.phase).id) : RawValue()},
         {"ms", to_ms(share.lost)},
         {"where", share.where},
         {"detail", share.detail}}));
  }
  return shares;
}

}  // namespace

void explain(std::string_view bytes, const std::string& app, std::optional<Nanos> offset, bool for_frame,
             FlightTrace& trace) {
  try {
    // One thread, as the recording goes on.
    const Run read = read_any_trace(open_memory(bytes), "the trace", 1);
    trace.simulated = read.capture.simulated;
    const Analysis analysis = analyze(read, {.app = app});
    trace.health = analysis.health;
    for (const App& each : analysis.apps) {
      for (const Incident& incident : each.incidents) {
        trace.incidents.push_back(
            {incident, offset ? std::optional(incident.span.start + *offset) : std::nullopt});
      }
    }
  } catch (const Error& error) {
    trace.health = {false,
                    {{"not-analyzed", fmt::format("It could not be analyzed: {}.", error.what()), true}}};
  }
  std::ranges::sort(trace.incidents, {}, [](const FlightIncident& incident) { return incident.span.start; });
  // The app fires right after its jank, so an older and worse one must not be taken for it.
  trace.subject = worst_within(trace.incidents, {trace.time - kClockSlack, trace.time + kClockSlack});
  if (!trace.subject && !for_frame)
    trace.subject = worst_within(trace.incidents, {trace.time - kReaction, trace.time});
}

std::string describe_as_attachment(const FlightTrace& trace, Nanos start) {
  RawValue incidents = RawValue::array();
  for (std::size_t i = 0; i < trace.incidents.size(); ++i) {
    const FlightIncident& incident = trace.incidents[i];
    incidents.push(RawValue::dictionary(
        {{"start_ns", incident.span.start},
         {"end_ns", incident.span.end},
         {"t", incident.time ? RawValue(to_seconds(*incident.time - start)) : RawValue()},
         {"lost_ms", to_ms(incident.lost)},
         {"cause", info_of(incident.top().cause).id},
         {"culprit", incident.top().where},
         {"kind", name_of(incident.kind)},
         {"frames", incident.frames},
         {"breakdown", describe(incident.breakdown)},
         {"triggered", trace.subject == i}}));
  }
  return to_json(RawValue::dictionary(
      {{"trigger", trace.trigger}, {"complete", trace.health.complete}, {"incidents", incidents}}));
}

}  // namespace frameowl::tracing
