#include <fmt/format.h>

#include <array>
#include <filesystem>

#include "app/lab/lab_views.h"
#include "catalog/language.h"
#include "fixture/logic/recipe.h"
#include "output/terminal/terminal_text.h"

namespace frameowl::lab {
namespace {

using Style = TerminalText::Style;

Message yes_no(bool flag) { return flag ? say("yes") : say("no"); }

Message headline(const Verdict& verdict) {
  Message subject = verdict.kind;
  if (verdict.metrics.size() == 1)
    subject = Message::from_patterns("{} of {}", "{1} 的 {0}",
                                     {Message(verdict.kind), Message(verdict.metrics.begin()->first)});
  if (verdict.metrics.size() > 1)
    subject = say("{} of {} frame metrics", verdict.kind, verdict.metrics.size());
  Message text =
      verdict.failure ? say("{}: partial, {}", subject, verdict.failure->reason) : say("{}: passed", subject);
  if (verdict.kind == kRounds)
    text = say_joined({text, fmt::format("{}/{}", verdict.rounds_passed, kRoundsNeeded)});
  return verdict.simulated ? say("{} (SIMULATED)", text) : text;
}

void add_plan_changes(TerminalText& out, const std::vector<std::string>& changes) {
  if (changes.empty()) return;
  out.line("  ", say("Not the default plan: {}", say_joined({changes.begin(), changes.end()})), Style::kBad);
}

// Those of one round or metric share a line.
void add_figures(TerminalText& out, const std::vector<Figure>& figures) {
  for (std::size_t i = 0; i < figures.size();) {
    const std::string leg = figures[i].name.substr(0, figures[i].name.find('/') + 1);
    std::vector<std::string> parts;
    do {
      parts.push_back(fmt::format("{} {:.6g}", figures[i].name.substr(leg.size()), figures[i].value));
      ++i;
    } while (i < figures.size() && !leg.empty() && figures[i].name.starts_with(leg));
    out.line(leg.empty() ? "  " : "  " + leg.substr(0, leg.size() - 1) + ": ",
             fmt::to_string(fmt::join(parts, ", ")));
  }
}

std::string table_row(const Message& metric, const Message& evidence, const Message& rounds,
                      const std::array<Message, 3>& flags, const Message& status) {
  using catalog::spelled;
  return fmt::format("{:<43}{:<16}{:<8}{:<10}{:<8}{:<6}{}\n", spelled(metric), spelled(evidence),
                     spelled(rounds), spelled(flags[0]), spelled(flags[1]), spelled(flags[2]),
                     spelled(status));
}

std::string table_of(const Ledger& ledger, Standing LedgerRow::* phone, bool all) {
  std::string rows;
  for (const LedgerRow& row : ledger.metrics) {
    const Standing& standing = row.*phone;
    if (!all && standing.attempts == 0) continue;
    rows += table_row(row.id, row.evidence(), fmt::format("{}/{}", standing.rounds, kRoundsNeeded),
                      {yes_no(standing.reference_validated), yes_no(standing.no_reference_confirmed),
                       yes_no(standing.five_rounds_passed())},
                      standing.status());
    TerminalText notes(/*colour=*/false);
    for (const Candidate& candidate : standing.candidates) {
      const std::vector<std::string> lacks = candidate.lacks(row.scope);
      notes.line("  ", lacks.empty() ? say("Candidate {}: fit", candidate.name)
                                     : say("Candidate {}: lacks {}", candidate.name,
                                           say_joined({lacks.begin(), lacks.end()})));
    }
    add_plan_changes(notes, standing.plan_changes);
    rows += notes.take();
  }
  return rows.empty() ? rows
                      : table_row(say("metric"), say("evidence"), say("rounds"),
                                  {say("accuracy"), say("no-ref"), say("five")}, say("status")) +
                            rows;
}

}  // namespace

std::string to_text(const Outcome& outcome, bool colour) {
  TerminalText out(colour);
  if (const std::optional<Verdict>& verdict = outcome.verdict) {
    out.line("", headline(*verdict), verdict->failure ? Style::kBad : Style::kGood);
    if (verdict->failure) {
      out.line("  ", verdict->failure->text());
      out.line("  ", say("Everything was kept. This says nothing about any other attempt."), Style::kFaint);
    }
    if (verdict->simulated)
      out.line("  ", say("A simulated phone shows that the lab works, not that a metric is true."),
               Style::kFaint);
    if (verdict->recipe == fixture::kSteadyRecipe)
      out.line("  ", say("No recipe moves this metric, so its response to a load was not checked."));
    add_plan_changes(out, verdict->plan_changes);
    add_figures(out, verdict->figures);
  } else {
    out.line("", say("This folder is not as it was sealed, and has no verdict."), Style::kBad);
    for (const Message& change : outcome.changes) out.line("  ", change);
  }
  if (!outcome.status.empty())
    out.line(say("Ledger:") + "   ",
             outcome.verdict->simulated ? say("{} (simulated)", outcome.status) : Message(outcome.status));
  if (!outcome.seal.empty()) out.line(say("Seal:") + "     ", outcome.seal);
  // Never wrapped, so that it can be copied.
  return out.take() + catalog::spelled(say("Evidence: {}", outcome.folder)) + '\n';
}

std::string to_text(const Ledger& ledger, bool all, bool colour) {
  const std::string real = table_of(ledger, &LedgerRow::real, all);
  const std::string simulated = table_of(ledger, &LedgerRow::simulated, false);
  const std::size_t total = ledger.metrics.size();
  Message text =
      say("{} of {} iPhone metrics are accepted on a real phone.", ledger.accepted(&LedgerRow::real), total) +
      "\n" + real;
  if (!simulated.empty()) {
    text += "\n" +
            say("{} of {} iPhone metrics passed on a SIMULATED phone, which does not count.",
                ledger.accepted(&LedgerRow::simulated), total) +
            "\n" + simulated;
  }

  TerminalText out(colour);
  out.blank_line();
  if (!real.empty() || !simulated.empty()) {
    out.line(
        "",
        say("accuracy: reference accuracy validated; no-ref: reference unavailability confirmed; five: five "
            "rounds passed."),
        Style::kFaint);
  }
  if (!all) out.line("", say("--all also lists the metrics that have had no attempt."), Style::kFaint);
  out.line("",
           say("Attempts in {}: {}", (std::filesystem::path(ledger.folder) / "attempts").string(),
               ledger.attempts.size()),
           Style::kHeading);
  for (const Outcome& outcome : ledger.attempts) {
    out.line("  ", std::filesystem::path(outcome.folder).filename().string(), Style::kFaint);
    out.line("    ",
             outcome.verdict ? headline(*outcome.verdict) : say("not counted: {}", outcome.changes.front()));
  }
  return catalog::spelled(text) + out.take();
}

}  // namespace frameowl::lab
