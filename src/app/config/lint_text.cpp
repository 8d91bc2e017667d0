#include <fmt/core.h>

#include "app/config/config_views.h"
#include "base/words.h"

namespace frameowl::config {
namespace {

// As compilers write them, so that editors and CI logs link to the line.
std::string line_for(const std::string& file, const Problem& problem, std::string_view state) {
  return fmt::format("{}:{}:{}: {}: {} [{}]\n", file, problem.line, problem.column, state, problem.message,
                     problem.rule);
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
  text += file + ": ";
  if (!repaired.empty()) text += fmt::format("fixed {}; ", counted(repaired.size(), "problem"));
  text += problems.empty()
              ? "no problems"
              : fmt::format("{}, {}", counted(errors, "error"), counted(problems.size() - errors, "warning"));
  if (repairable > 0) text += fmt::format("; --fix repairs {}", repairable);
  return text + '\n';
}

}  // namespace frameowl::config
