#include <fmt/core.h>

#include <span>

#include "app/batch/batch_views.h"
#include "base/units.h"
#include "base/words.h"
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
  std::string counts = counted(summary.files, "file");
  for (const auto& [count, what] : {std::pair{summary.failed, "with an error"},
                                    {summary.partial, "partial"},
                                    {summary.simulated, "simulated"},
                                    {summary.resumed, "known from an earlier batch"}}) {
    if (count > 0) counts += fmt::format(", {} {}", count, what);
  }
  text.line("", counts, Style::kHeading);
  for (const std::string& error : summary.first_errors) text.line("  ", error, Style::kBad);
  if (!summary.culprits.empty()) {
    text.blank_line();
    text.line("", "Where most time was lost", Style::kHeading);
  }
  for (const CulpritRow& culprit : top_culprits(summary, 10)) {
    const std::size_t runs =
        culprit.simulated ? summary.simulated : summary.files - summary.failed - summary.simulated;
    text.line(fmt::format("{:>9.0f} ms  ", to_ms(culprit.lost_ns)),
              fmt::format("{}: {} (in {} of {} {}runs)", culprit.cause, culprit.culprit, culprit.runs, runs,
                          culprit.simulated ? "simulated " : ""));
  }
  text.blank_line();
  text.line("", fmt::format("runs.csv, incidents.csv and culprits.csv are in {}", folder));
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
                  {"culprits", Json::array_of(top_culprits(summary, 100), culprit_json)}};
  return json_document(json);
}

}  // namespace frameowl::batch
