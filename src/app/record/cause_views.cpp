#include "app/record/cause_views.h"

#include <fmt/core.h>

#include <span>

#include "base/unit_text.h"
#include "output/analysis/id_words.h"
#include "output/terminal/terminal_text.h"

namespace frameowl::recorder {

std::string clock_text(Nanos time) {
  const Nanos seconds = time / kSecond;
  return seconds < 3600 ? fmt::format("{}:{:02}", seconds / 60, seconds % 60)
                        : fmt::format("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
}

Message incident_text(const Incident& incident) {
  const Message cause = summary_text::cause_text(incident.cause());
  const Message culprit = incident.top().culprit.text();
  if (incident.kind == Incident::Kind::kStall)
    return say("stall of {:.0f} ms, {}: {}", to_ms(incident.span.length()), cause, culprit);
  return say("late frame, {:.0f} ms lost to {}: {}", to_ms(incident.lost), cause, culprit);
}

std::string ranking_text(const Ranking& ranking, std::size_t rows) {
  const Message found =
      ranking.incidents == 0
          ? say("no late frame or stall in the trace")
          : say("{:.0f} ms lost in {}", to_ms(ranking.lost),
                say_count(ranking.incidents, "{} late frame or stall", "{} late frames and stalls"));
  const Message untraced = ranking.untraced == 0 ? "" : say("{} not traced", duration_text(ranking.untraced));
  TerminalText text(false);
  text.line("", ranking.incidents == 0 && ranking.untraced > 0
                    ? say("Causes: {} not traced, and none found outside that time",
                          duration_text(ranking.untraced))
                    : say("Causes: {}", say_joined({found, untraced})));
  for (const Ranking::Row& row : std::span(ranking.culprits).first(std::min(rows, ranking.culprits.size()))) {
    text.line(fmt::format("  {:>6.0f} ms {:>4}x  ", to_ms(row.lost), row.incidents),
              say("{}: {}", summary_text::cause_text(row.culprit.cause), row.culprit.text()));
  }
  return text.take();
}

Json to_json(const Ranking& ranking) {
  const auto row_json = [](const Ranking::Row& row) {
    return Json{{"cause", info_of(row.culprit.cause).id},
                {"title", row.culprit.title()},
                {"culprit", row.culprit.text()},
                {"usual_fix", row.culprit.usual_fix()},
                {"lost_ms", to_ms(row.lost)},
                {"incidents", row.incidents}};
  };
  return {{"incidents", ranking.incidents},
          {"lost_ms", to_ms(ranking.lost)},
          {"untraced_s", to_seconds(ranking.untraced)},
          {"culprits", Json::array_of(ranking.culprits, row_json)}};
}

}  // namespace frameowl::recorder
