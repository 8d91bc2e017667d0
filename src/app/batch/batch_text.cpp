#include <fmt/core.h>

#include <span>

#include "app/batch/batch_views.h"
#include "base/units.h"
#include "json/schema.h"
#include "output/terminal/terminal_text.h"

namespace frameowl::batch {
namespace {

std::span<const CulpritRow> top_culprits(const Summary& summary, std::size_t count) {
  return std::span(summary.culprits).first(std::min(count, summary.culprits.size()));
}

}  // namespace

std::string to_text(const Summary& summary, const std::string& folder, bool colour) {
  using Style = TerminalText::Style;
  TerminalText text(colour);
  std::vector<Message> counts = {say_count(summary.files, "{} file", "{} files")};
  if (summary.failed > 0) counts.push_back(say("{} with an error", summary.failed));
  if (summary.partial > 0) counts.push_back(say("{} partial", summary.partial));
  if (summary.simulated > 0) counts.push_back(say("{} simulated", summary.simulated));
  if (summary.resumed > 0) counts.push_back(say("{} known from an earlier batch", summary.resumed));
  text.line("", say_joined(counts), Style::kHeading);
  for (const std::string& error : summary.first_errors) text.line("  ", error, Style::kBad);
  if (summary.repeated > 0) {
    text.line("  ", say_count(summary.repeated,
                              "The files overlap: {} incident that another has too is counted once.",
                              "The files overlap: {} incidents that others have too are counted once."));
  }
  if (!summary.culprits.empty()) text.heading(say("Where most time was lost"));
  for (const CulpritRow& culprit : top_culprits(summary, 10)) {
    const Message runs =
        culprit.simulated
            ? say("in {} of {} simulated runs", culprit.runs, summary.simulated)
            : say("in {} of {} runs", culprit.runs, summary.files - summary.failed - summary.simulated);
    text.line(fmt::format("{:>9.0f} ms  ", to_ms(culprit.lost_ns)),
              say("{}: {}", culprit.cause, say("{} ({})", culprit.culprit, runs)));
  }
  text.blank_line();
  text.line("", say("runs.csv, incidents.csv and culprits.csv are in {}", folder));
  return text.take();
}

std::string to_json(const Summary& summary) {
  const auto culprit_json = [](const CulpritRow& culprit) {
    return Json{
        {"cause", culprit.cause},         {"culprit", culprit.culprit}, {"lost_ms", to_ms(culprit.lost_ns)},
        {"incidents", culprit.incidents}, {"runs", culprit.runs},       {"simulated", culprit.simulated}};
  };
  const Json json{{"files", summary.files},
                  {"failed", summary.failed},
                  {"partial", summary.partial},
                  {"simulated", summary.simulated},
                  {"resumed", summary.resumed},
                  {"incidents", summary.incidents},
                  {"repeated_incidents", summary.repeated},
                  {"culprits", Json::array_of(top_culprits(summary, 100), culprit_json)}};
  return json_document(json);
}

}  // namespace frameowl::batch
