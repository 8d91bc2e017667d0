#include "app/trace/trace_views.h"
#include "json/values.h"
#include "output/terminal/terminal_text.h"

namespace frameowl::tracing {
namespace {

Message finding(const AttachedTrace& trace) {
  const std::size_t others = trace.incidents.size() - (trace.subject ? 1 : 0);
  const Message rest =
      others == 0 ? "" : say_count(others, "It has {} other incident.", "It has {} other incidents.");
  if (!trace.subject) return say_sentences({say("The trace shows no late frame at that moment."), rest});
  const Share& top = trace.incidents[*trace.subject].top();
  return say_sentences({say("Cause: {}. {:.0f} ms lost in {}.", info_of(top.culprit.cause).id,
                            to_ms(top.lost), top.culprit.text()),
                        rest});
}

Json trace_json(const FlightTrace& trace) {
  const AttachedTrace& found = trace.found;
  const auto problem = [](const Problem& each) {
    return Json{{"kind", each.kind}, {"message", each.message}};
  };
  const auto brief = [&](const Incident& incident) {
    const std::optional<Nanos> time = found.time_of(incident);
    return Json{{"start_ns", incident.span.start},
                {"end_ns", incident.span.end},
                {"t", time ? Json(to_seconds(*time)) : Json()},
                {"lost_ms", to_ms(incident.lost)},
                {"cause", info_of(incident.cause()).id},
                {"culprit", incident.top().culprit.text()}};
  };
  return {{"file", text_or_null(trace.path)},
          {"t", to_seconds(found.time)},
          {"trigger", found.trigger.text()},
          {"bytes", trace.size},
          {"simulated", trace.simulated},
          {"health", Json{{"complete", trace.health.complete},
                          {"problems", Json::array_of(trace.health.problems, problem)}}},
          {"incident", found.subject ? brief(found.incidents[*found.subject]) : Json()},
          {"incidents", Json::array_of(found.incidents, brief)}};
}

void add_trace(TerminalText& text, const FlightTrace& trace) {
  const double seconds = to_seconds(trace.found.time);
  const Message why = trace.found.trigger.text();
  const Message heading = trace.simulated
                              ? say("Trace {} (simulated) at {:.1f} s, for {}", trace.number, seconds, why)
                              : say("Trace {} at {:.1f} s, for {}", trace.number, seconds, why);
  text.line("", trace.path.empty() ? heading : say("{}: {}", heading, trace.path));
  for (const Problem& problem : trace.health.problems) {
    if (problem.makes_partial)
      text.labelled(say("Partial:"), problem.message, TerminalText::Style::kPlain, 0);
  }
  text.line("  ", finding(trace.found));
}

}  // namespace

std::string to_text(const FlightSummary& summary) {
  TerminalText text(false);
  for (const FlightTrace& trace : summary.traces) add_trace(text, trace);
  if (summary.failure) text.line("", say("The flight recorder gave up: {}", *summary.failure));
  if (summary.missed > 0) {
    text.line("",
              say_count(summary.missed,
                        "{} trigger has no trace: the ring was not running then, or a cap was reached.",
                        "{} triggers have no trace: the ring was not running then, or a cap was reached."));
  } else if (summary.traces.empty() && !summary.failure) {
    text.line("", say("No trigger came, so no trace was saved."));
  }
  return text.take();
}

Json to_json(const FlightSummary& summary) {
  return {{"traces", Json::array_of(summary.traces, trace_json)},
          {"missed", summary.missed},
          {"failure", summary.failure}};
}

}  // namespace frameowl::tracing
