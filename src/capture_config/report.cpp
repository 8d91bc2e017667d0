#include "capture_config/report.h"

#include <fmt/core.h>

#include <algorithm>

namespace frameowl::config {
namespace {

Message came_with(const Message& what, int release) {
  const std::optional<int> android = first_android_with(release);
  return say("{} came with Perfetto v{} ({})", what, release,
             android ? fmt::format("Android {}", *android) : say("updates of Android 16"));
}

}  // namespace

std::size_t count_errors(const std::vector<Problem>& problems) {
  return std::count_if(problems.begin(), problems.end(),
                       [](const Problem& problem) { return problem.severity == Severity::kError; });
}

Report::Report(std::string_view text, std::optional<AndroidVersion> phone)
    : text_(text), phone_(phone), line_end_(text.find('\n') == std::string_view::npos ? '\r' : '\n') {
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == line_end_) line_starts_.push_back(at + 1);
  }
}

void Report::add(Severity severity, std::size_t at, std::string_view rule, Message message, Repair repair) {
  if (full()) return;
  Problem problem{line_of(at), at - line_start(at) + 1, severity,
                  rule,        std::move(message),      std::move(repair)};
  if (problems_.size() == kMaxProblems) {
    problem = {problem.line, problem.column, Severity::kError, "too-many-problems",
               say("stopped after {} problems; check that this is a Perfetto config", kMaxProblems)};
  }
  problems_.push_back(std::move(problem));
}

void Report::error(std::size_t at, std::string_view rule, Message message, Repair repair) {
  add(Severity::kError, at, rule, std::move(message), std::move(repair));
}

void Report::warn(std::size_t at, std::string_view rule, Message message, Repair repair) {
  add(Severity::kWarning, at, rule, std::move(message), std::move(repair));
}

bool Report::require(Releases releases, std::size_t at, const Message& what, const Repair& repair) {
  const Releases have = phone_ ? phone_->perfetto : Releases{kNewestRelease, kNewestRelease};
  if (releases.first <= have.first && have.last <= releases.last) return true;
  const bool refused = phone_ && (releases.first > have.last || releases.last < have.first);
  const bool too_new = releases.first > have.first;
  const Message why = too_new ? came_with(what, releases.first)
                              : say("{} was removed after Perfetto v{}", what, releases.last);
  const Message outcome = !phone_   ? say("newer phones refuse this config")
                          : refused ? say("Android {} refuses this config", phone_->number)
                                    : say("some Android {} phones refuse this config", phone_->number);
  add(refused ? Severity::kError : Severity::kWarning, at, too_new ? "newer-than-phone" : "removed",
      say("{}, so {}; leave it out", why, outcome), repair);
  return false;
}

void Report::warn_before_android(int version, std::size_t at, const Message& what) {
  if (!phone_is_before(version)) return;
  warn(at, "newer-than-phone",
       say("{} needs Android {}, and records nothing on Android {}", what, version, phone_->number));
}

std::size_t Report::line_of(std::size_t at) const {
  return std::upper_bound(line_starts_.begin(), line_starts_.end(), at) - line_starts_.begin();
}

std::string_view Report::indent_of(std::size_t at) const {
  constexpr std::size_t kDeepest = 200;
  const std::string_view line = text_.substr(line_start(at), kDeepest);
  return line.substr(0, line.find_first_not_of(" \t"));
}

}  // namespace frameowl::config
