#include <algorithm>

#include "analysis/result/profile_loss.h"
#include "catalog/formats.h"
#include "output/analysis/id_words.h"
#include "output/analysis/text_parts.h"

namespace frameowl::summary_text {
namespace {

Message partial_text(const Run& run, const Health& health) {
  if (run.capture.live) return say("PARTIAL: this run failed or is not whole, so its numbers may mislead.");
  if (std::ranges::none_of(health.problems, spoils_frames))
    return say("PARTIAL: a profile in this trace lost data. Its frames are whole.");
  return is_trace(run) ? say("PARTIAL: data is missing from this trace, so its numbers may be too low.")
                       : say("PARTIAL: data is missing from this file, so its numbers may be too low.");
}

Message extent_of(const Run& run, const Analysis& analysis) {
  Message kind = catalog::words_of_format(run.capture.format, "title");
  if (!run.has_times()) return kind;
  return say("{:.2f} s to {:.2f} s of {}", seconds_into(run, analysis.window.start),
             seconds_into(run, analysis.window.end), kind);
}

}  // namespace

void add_source(TerminalText& out, const Run& run, const Analysis& analysis, std::string_view file) {
  const Health& health = analysis.health;
  if (!health.complete) out.line("", partial_text(run, health), Style::kBad);
  if (run.capture.simulated) {
    out.line("",
             is_trace(run) ? say("SIMULATED: this trace was not recorded on a phone.")
                           : say("SIMULATED: this file was not recorded on a phone."),
             Style::kHeading);
  }
  out.line("", file == "-" ? say("Standard input") : file);
  out.line("  ",
           say_joined({extent_of(run, analysis), health.complete ? say("complete") : ""}).capitalized());
  if (run.capture.live) add_subject(out, *run.capture.live);
  if ((run.lacks_threads() || run.capture.is_apple) && !run.capture.live && !run.capture.fingerprint.empty())
    out.labelled(say("Phone:"), run.capture.fingerprint, Style::kPlain, 0);
  for (const Problem& problem : health.problems) {
    if (problem.makes_partial)
      out.labelled(run.capture.live ? say("Fault:") : say("Lost:"), problem.message, Style::kBad, 0);
  }
}

void add_notes(TerminalText& out, const Run& run, const Health& health) {
  std::vector<Message> notes;
  for (const Problem& problem : health.problems) {
    if (!problem.makes_partial) notes.emplace_back(problem.message);
  }
  // Other files have a note on what would show causes.
  if (!health.unchecked_causes.empty() && is_trace(run)) {
    std::vector<Message> unchecked;
    unchecked.reserve(health.unchecked_causes.size());
    for (const Cause cause : health.unchecked_causes) {
      // These two are of Android's runtime.
      if (!run.capture.is_apple || (cause != Cause::kGc && cause != Cause::kJit))
        unchecked.push_back(cause_text(cause));
    }
    if (!unchecked.empty())
      notes.push_back(say("Causes that could not be checked: {}.", say_joined(unchecked)));
  }
  if (notes.empty()) return;
  out.heading(is_trace(run) ? say("Notes on this trace") : say("Notes on this file"));
  for (const Message& note : notes) out.line("  - ", note, Style::kFaint);
}

}  // namespace frameowl::summary_text
