#include <fmt/core.h>

#include "app/trace/trace_views.h"
#include "base/words.h"
#include "json/values.h"
#include "output/terminal/terminal_text.h"

namespace frameowl::tracing {
namespace {

std::string finding(const FlightTrace& trace) {
  const std::size_t others = trace.incidents.size() - (trace.subject ? 1 : 0);
  const std::string rest = others == 0 ? "" : fmt::format(" It has {}.", counted(others, "other incident"));
  if (!trace.subject) return "The trace shows no late frame at that moment." + rest;
  const Share& top = trace.incidents[*trace.subject].top();
  return fmt::format("Cause: {}. {:.0f} ms lost in {}.{}", info_of(top.cause).id, to_ms(top.lost), top.where,
                     rest);
}

Json incident_json(const FlightIncident& incident, Nanos start) {
  return {{"start_ns", incident.span.start},
          {"end_ns", incident.span.end},
          {"t", incident.time ? Json(to_seconds(*incident.time - start)) : Json()},
          {"lost_ms", to_ms(incident.lost)},
          {"cause", info_of(incident.top().cause).id},
          {"culprit", incident.top().where}};
}

Json trace_json(const FlightTrace& trace, Nanos start) {
  const auto problem = [](const Problem& each) {
    return Json{{"kind", each.kind}, {"message", each.message}};
  };
  const auto incident = [&](const FlightIncident& each) { return incident_json(each, start); };
  return {{"file", text_or_null(trace.path)},
          {"t", to_seconds(trace.time - start)},
          {"trigger", trace.trigger},
          {"bytes", trace.size},
          {"simulated", trace.simulated},
          {"health", Json{{"complete", trace.health.complete},
                          {"problems", Json::array_of(trace.health.problems, problem)}}},
          {"incident", trace.subject ? incident(trace.incidents[*trace.subject]) : Json()},
          {"incidents", Json::array_of(trace.incidents, incident)}};
}

}  // namespace

std::string to_text(const FlightTrace& trace, Nanos start) {
  TerminalText text(false);
  text.line("", fmt::format("Trace {}{} at {:.1f} s, for {}{}", trace.number,
                            trace.simulated ? " (simulated)" : "", to_seconds(trace.time - start),
                            trace.trigger, trace.path.empty() ? "" : ": " + trace.path));
  for (const Problem& problem : trace.health.problems) {
    if (problem.makes_partial) text.line("  Partial: ", problem.message);
  }
  text.line("  ", finding(trace));
  return text.take();
}

std::string to_text(const FlightSummary& summary) {
  std::string traces;
  for (const FlightTrace& trace : summary.traces) traces += to_text(trace, summary.start);
  TerminalText text(false);
  if (summary.failure) text.line("The flight recorder gave up: ", *summary.failure);
  if (summary.missed > 0) {
    text.line("", fmt::format("{} trigger{} no trace: the ring was not running then, or a cap was reached.",
                              summary.missed, summary.missed == 1 ? " has" : "s have"));
  } else if (summary.traces.empty() && !summary.failure) {
    text.line("", "No trigger came, so no trace was saved.");
  }
  return traces + text.take();
}

Json to_json(const FlightSummary& summary) {
  const auto trace = [&](const FlightTrace& each) { return trace_json(each, summary.start); };
  return {{"traces", Json::array_of(summary.traces, trace)},
          {"missed", summary.missed},
          {"failure", summary.failure}};
}

}  // namespace frameowl::tracing
