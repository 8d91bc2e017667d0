#include <algorithm>

#include "output/analysis/text_parts.h"

namespace frameowl::summary_text {
namespace {

void add_finding(TerminalText& out, const Run& run, const Finding& finding) {
  out.line("  - ", Message(finding.observation) + fmt::format(" [{}]", finding.id));
  // A gauge only suggests a cause.
  if (run.capture.live) {
    std::vector<Message> candidates;
    candidates.reserve(finding.candidates.size());
    for (const auto& candidate : finding.candidates) candidates.push_back(say("{}.", candidate));
    const auto lead = [](const Message& label) { return "    " + left_aligned(label, 12); };
    out.line(lead(say("Candidates:")), say_sentences(candidates));
    out.line(lead(say("Next check:")), finding.next_check, Style::kGood);
    out.line(lead(say("Not shown:")), finding.cannot_conclude, Style::kFaint);
    return;
  }
  out.line("    ",
           finding.owner == Finding::Owner::kApp ? say("For the app: {}", finding.remedy)
                                                 : say("For the platform: {}", finding.remedy),
           Style::kGood);
}

}  // namespace

void add_findings(TerminalText& out, const Run& run, const std::vector<Finding>& findings,
                  std::span<const App> other_apps) {
  // Those about Android's own apps, which come last, would bury the user's.
  const auto aside = std::ranges::find_if(findings, [&](const Finding& finding) {
    return std::ranges::any_of(other_apps, [&](const App& app) {
      return app.system && std::ranges::count(app.processes, finding.process) > 0;
    });
  });
  const std::size_t shown = std::min<std::size_t>(kRowsShown, aside - findings.begin());
  if (shown == 0) return;
  out.heading(say("Findings"));
  for (const Finding& finding : first_few(findings, shown)) add_finding(out, run, finding);
  add_remainder(out, findings.size(), shown);
}

}  // namespace frameowl::summary_text
