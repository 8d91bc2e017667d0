#pragma once

#include <stdexcept>
#include <string>
#include <utility>

#include "base/message.h"

namespace frameowl {

// The process's exit codes. Scripts rely on them.
enum class ExitCode { kDone = 0, kGateFailed = 1, kBadInput = 2, kCannotConclude = 3 };

// The one error type: what kind of thing went wrong, why, and what the user can do next.
class Error : public std::runtime_error {
 public:
  enum class Kind { kUsage, kInput, kOutput, kDevice };

  Error(Kind kind, Message cause, Message next_step)
      : std::runtime_error(cause.english()),
        kind_(kind),
        cause_(std::move(cause)),
        next_step_(std::move(next_step)) {}

  Kind kind() const { return kind_; }
  const Message& cause() const { return cause_; }
  const Message& next_step() const { return next_step_; }
  ExitCode exit_code() const {
    return kind_ == Kind::kDevice ? ExitCode::kCannotConclude : ExitCode::kBadInput;
  }

 private:
  Kind kind_;
  Message cause_;
  Message next_step_;
};

}  // namespace frameowl
