#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "base/message.h"

namespace frameowl::config {

// Byte offsets in a config's text, from `begin` up to, but not including, `end`.
struct Span {
  std::size_t begin = 0;
  std::size_t end = 0;
};

struct Edit {
  Span span;
  std::string replacement;
};

// Edits that are made together or not at all.
using Repair = std::vector<Edit>;

// An error is a config that the phone refuses, or that can record nothing.
enum class Severity { kWarning, kError };

struct Problem {
  std::size_t line = 0;
  std::size_t column = 0;
  Severity severity = Severity::kError;
  std::string_view rule;
  Message message;
  // Empty unless there is exactly one safe repair.
  Repair repair;
};

std::size_t count_errors(const std::vector<Problem>& problems);

}  // namespace frameowl::config
