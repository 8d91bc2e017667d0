#include <fmt/core.h>

#include "app/config/config_views.h"
#include "catalog/language.h"

namespace frameowl::config {
namespace {

// As compilers write them, so that editors and CI logs link to the line.
std::string line_for(const std::string& file, const Problem& problem, std::string_view state) {
  return fmt::format("{}:{}:{}: {}: {} [{}]\n", file, problem.line, problem.column, state,
                     catalog::spelled(problem.message), problem.rule);
}

}  // namespace

std::string lint_text(const std::string& file, const std::vector<Problem>& problems,
                      const std::vector<Problem>& repaired) {
  std::string text;
  std::size_t repairable = 0;
  for (const Problem& problem : repaired) text += line_for(file, problem, "fixed");
  for (const Problem& problem : problems) {
    text += line_for(file, problem, name_of(problem.severity));
    repairable += problem.repair.empty() ? 0 : 1;
  }
  const std::size_t errors = count_errors(problems);
  Message tally = problems.empty()
                      ? say("no problems")
                      : say_joined({say_count(errors, "{} error", "{} errors"),
                                    say_count(problems.size() - errors, "{} warning", "{} warnings")});
  if (!repaired.empty())
    tally = say("{}; {}", say_count(repaired.size(), "fixed {} problem", "fixed {} problems"), tally);
  if (repairable > 0) tally = say("{}; --fix repairs {}", tally, repairable);
  return text + file + ": " + catalog::spelled(tally) + '\n';
}

}  // namespace frameowl::config
