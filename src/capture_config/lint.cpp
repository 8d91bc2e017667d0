#include "capture_config/lint.h"

#include <algorithm>

#include "base/error.h"
#include "capture_config/repairs.h"
#include "capture_config/rules.h"
#include "capture_config/schema_check.h"
#include "capture_config/text_parser.h"

namespace frameowl::config {
namespace {

bool is_repairable(const Problem& problem) { return !problem.repair.empty(); }
bool is_about_form(const Problem& problem) { return is_listed(problem.rule, "bom syntax stray-text"); }

void require_text(std::string_view bytes) {
  if (std::none_of(bytes.begin(), bytes.end(), [](char c) { return static_cast<unsigned char>(c) < '\t'; }))
    return;
  throw Error(
      Error::Kind::kInput, say("is UTF-16 or binary, and a text config is UTF-8"),
      say("Save it as UTF-8. In PowerShell, > writes UTF-16: use `config preset -o FILE` or Set-Content."));
}

std::vector<Problem> by_position(std::vector<Problem> problems) {
  std::multimap<std::pair<std::size_t, std::size_t>, Problem> sorted;
  for (Problem& problem : problems)
    sorted.emplace(std::pair(problem.line, problem.column), std::move(problem));
  problems.clear();
  for (auto& [position, problem] : sorted) problems.push_back(std::move(problem));
  return problems;
}

// Such a config records nothing, so it needs no buffer and no source.
bool only_fires_triggers(const Node& root) { return root.find("activate_triggers") != nullptr; }

}  // namespace

Linted lint(std::string_view text, std::optional<AndroidVersion> phone) {
  require_text(text);
  Report report(text, phone);
  Document document = parse_text(report);
  check_schema(document, report);
  if (document.sound && !report.full() && !only_fires_triggers(document.root)) {
    check_sources(document, report);
    check_ftrace(document, report);
    check_buffers(document, report);
    check_triggers(document, report);
  }
  std::vector<Problem> problems = by_position(std::move(report.problems()));
  for (Problem& problem : problems) {
    // Where the structure is a guess, so is each repair.
    if (!document.sound && problem.rule != "bom") problem.repair.clear();
  }
  return {std::move(document), std::move(problems)};
}

Fixed fix(std::string_view text, std::optional<AndroidVersion> phone) {
  // One repair can bring the next to light: a list becomes fields, which then move, and are respelled.
  constexpr int kMostRounds = 12;
  Fixed fixed{std::string(text), {}, lint(text, phone).problems};
  std::copy_if(fixed.remaining.begin(), fixed.remaining.end(), std::back_inserter(fixed.repaired),
               is_repairable);
  for (int round = 0; round < kMostRounds; ++round) {
    std::vector<Problem> due;
    std::copy_if(fixed.remaining.begin(), fixed.remaining.end(), std::back_inserter(due), is_repairable);
    if (due.empty()) break;
    // The other repairs take the text to be in the phone's own form.
    if (std::any_of(due.begin(), due.end(), is_about_form)) {
      std::erase_if(due, [](const Problem& problem) { return !is_about_form(problem); });
    }
    fixed.text = apply_repairs(fixed.text, due);
    if (fixed.text.size() > kMaxConfigBytes) {
      throw Error(Error::Kind::kInput, say("would grow past the limit of 1024 KiB if repaired"),
                  say("Check that this is the file you meant."));
    }
    fixed.remaining = lint(fixed.text, phone).problems;
  }
  return fixed;
}

}  // namespace frameowl::config
