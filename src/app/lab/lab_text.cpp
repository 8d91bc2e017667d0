#include <fmt/format.h>

#include <array>
#include <filesystem>

#include "app/lab/lab_views.h"
#include "fixture/logic/recipe.h"
#include "output/terminal/terminal_text.h"

namespace frameowl::lab {
namespace {

using Style = TerminalText::Style;

const char* yes_no(bool flag) { return flag ? "yes" : "no"; }

std::string headline(const Verdict& verdict) {
  std::string text = verdict.kind;
  if (verdict.metrics.size() == 1) text += " of " + verdict.metrics.begin()->first;
  if (verdict.metrics.size() > 1) text += fmt::format(" of {} frame metrics", verdict.metrics.size());
  text += verdict.failure ? ": partial, " + verdict.failure->reason : ": passed";
  if (verdict.kind == kRounds) text += fmt::format(", {}/{}", verdict.rounds_passed, kRoundsNeeded);
  return text + (verdict.simulated ? " (SIMULATED)" : "");
}

void add_plan_changes(TerminalText& out, const std::vector<std::string>& changes) {
  if (!changes.empty())
    out.line("  ", fmt::format("Not the default plan: {}", fmt::join(changes, ", ")), Style::kBad);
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

std::string table_row(std::string_view metric, std::string_view evidence, std::string_view rounds,
                      const std::array<const char*, 3>& flags, std::string_view status) {
  return fmt::format("{:<43}{:<16}{:<8}{:<10}{:<8}{:<6}{}\n", metric, evidence, rounds, flags[0], flags[1],
                     flags[2], status);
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
      notes.line("  ", fmt::format("Candidate {}: {}{}", candidate.name, lacks.empty() ? "fit" : "lacks ",
                                   fmt::join(lacks, ", ")));
    }
    add_plan_changes(notes, standing.plan_changes);
    rows += notes.take();
  }
  return rows.empty()
             ? rows
             : table_row("metric", "evidence", "rounds", {"accuracy", "no-ref", "five"}, "status") + rows;
}

}  // namespace

std::string to_text(const Outcome& outcome, bool colour) {
  TerminalText out(colour);
  if (const std::optional<Verdict>& verdict = outcome.verdict) {
    out.line("", headline(*verdict), verdict->failure ? Style::kBad : Style::kGood);
    if (verdict->failure) {
      out.line("  ", verdict->failure->message);
      out.line("  ", "Everything was kept. This says nothing about any other attempt.", Style::kFaint);
    }
    if (verdict->simulated)
      out.line("  ", "A simulated phone shows that the lab works, not that a metric is true.", Style::kFaint);
    if (verdict->recipe == fixture::kSteadyRecipe)
      out.line("  ", "No recipe moves this metric, so its response to a load was not checked.");
    add_plan_changes(out, verdict->plan_changes);
    add_figures(out, verdict->figures);
  } else {
    out.line("", "This folder is not as it was sealed, and has no verdict.", Style::kBad);
    for (const std::string& change : outcome.changes) out.line("  ", change);
  }
  if (!outcome.status.empty())
    out.line("Ledger:   ", outcome.status + (outcome.verdict->simulated ? " (simulated)" : ""));
  if (!outcome.seal.empty()) out.line("Seal:     ", outcome.seal);
  // Never wrapped, so that it can be copied.
  return out.take() + "Evidence: " + outcome.folder + '\n';
}

std::string to_text(const Ledger& ledger, bool all, bool colour) {
  const auto count = [&](Standing LedgerRow::* phone) {
    return fmt::format("{} of {} iPhone metrics", ledger.accepted(phone), ledger.metrics.size());
  };
  const std::string real = table_of(ledger, &LedgerRow::real, all);
  const std::string simulated = table_of(ledger, &LedgerRow::simulated, false);
  std::string text = count(&LedgerRow::real) + " are accepted on a real phone.\n" + real;
  if (!simulated.empty())
    text += "\n" + count(&LedgerRow::simulated) + " passed on a SIMULATED phone, which does not count.\n" +
            simulated;

  TerminalText out(colour);
  out.blank_line();
  if (!real.empty() || !simulated.empty()) {
    out.line("",
             "accuracy: reference accuracy validated; no-ref: reference unavailability confirmed; five: five "
             "rounds passed.",
             Style::kFaint);
  }
  if (!all) out.line("", "--all also lists the metrics that have had no attempt.", Style::kFaint);
  out.line("",
           fmt::format("Attempts in {}: {}", (std::filesystem::path(ledger.folder) / "attempts").string(),
                       ledger.attempts.size()),
           Style::kHeading);
  for (const Outcome& outcome : ledger.attempts) {
    out.line("  ", std::filesystem::path(outcome.folder).filename().string(), Style::kFaint);
    out.line("    ",
             outcome.verdict ? headline(*outcome.verdict) : "not counted: " + outcome.changes.front());
  }
  return text + out.take();
}

}  // namespace frameowl::lab
