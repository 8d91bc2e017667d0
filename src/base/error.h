#pragma once

#include <stdexcept>
#include <string>
#include <utility>

namespace frameowl {

// The process's exit codes. Scripts rely on them.
enum class ExitCode { kDone = 0, kGateFailed = 1, kBadInput = 2, kCannotConclude = 3 };

// The one error type: what kind of thing went wrong, why, and what the user can do next.
class Error : public std::runtime_error {
 public:
  enum class Kind { kUsage, kInput, kOutput, kDevice };

  Error(Kind kind, const std::string& cause, std::string next_step)
      : std::runtime_error(cause), kind_(kind), next_step_(std::move(next_step)) {}

  Kind kind() const { return kind_; }
  const std::string& next_step() const { return next_step_; }
  ExitCode exit_code() const {
    return kind_ == Kind::kDevice ? ExitCode::kCannotConclude : ExitCode::kBadInput;
  }

 private:
  Kind kind_;
  std::string next_step_;
};

}  // namespace frameowl
