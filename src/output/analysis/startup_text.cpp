#include "analysis/result/time_use.h"
#include "output/analysis/text_parts.h"

namespace frameowl::summary_text {
namespace {

constexpr std::size_t kPartsOfAPhase = 4;
// A part of a phase is shown if it is at least this percentage of the start-up.
constexpr Nanos kLeastPercentShown = 2;

Message kind_words(Startup::Kind kind) {
  switch (kind) {
    case Startup::Kind::kCold: return say("cold");
    case Startup::Kind::kWarm: return say("warm");
    case Startup::Kind::kHot: return say("hot");
    case Startup::Kind::kUnknown: break;
  }
  return say("of unknown kind");
}

void add_phases(TerminalText& out, const Startup& startup) {
  for (const StartupPhase& phase : startup.phases) {
    const Nanos least = (startup.phases.back().span.end - startup.start) / 100 * kLeastPercentShown;
    out.line(fmt::format("  {:>6} ms  ", grouped_ms(phase.span.length())),
             title_of(phase) + fmt::format(" [{}]", phase.name));
    for (const Share& share : first_few(phase.path, kPartsOfAPhase)) {
      if (share.lost < least) break;
      out.line(fmt::format("  {:>13} ms  ", grouped_ms(share.lost)),
               say("{}: {}", share.culprit.title(), share.culprit.text()), Style::kFaint);
    }
    std::vector<Message> sections;
    for (const Section& section : first_few(phase.sections, kPartsOfAPhase)) {
      if (section.total >= least)
        sections.emplace_back(fmt::format("{} {} ms", shortened(section.name), grouped_ms(section.total)));
    }
    if (!sections.empty())
      out.line(std::string(13, ' '), say("The app's sections: {}", say_joined(sections)));
  }
}

}  // namespace

void add_startups(TerminalText& out, const Run& run, const App& app) {
  if (!app.startups.empty()) out.blank_line();
  for (const Startup& startup : first_few(app.startups)) {
    const Message first = startup.first_frame_ms ? say("first frame after {:.0f} ms", *startup.first_frame_ms)
                                                 : say("its first frame is not in the trace");
    const Message whole =
        startup.fully_drawn_ms ? say("fully drawn after {:.0f} ms", *startup.fully_drawn_ms) : "";
    out.labelled(say("Start-up"), say("{} at {:.3f} s: {}", kind_words(startup.kind),
                                      seconds_into(run, startup.start), say_joined({first, whole})));
    if (&startup == &app.startups.front()) add_phases(out, startup);
  }
  add_remainder(out, app.startups.size());
}

}  // namespace frameowl::summary_text
