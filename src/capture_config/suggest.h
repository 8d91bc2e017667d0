#pragma once

#include "base/message.h"
#include "capture_config/tokens.h"

namespace frameowl::config {

struct Suggestion {
  // Empty where nothing is near.
  std::string_view name;
  // The only name within one slip of the keys, with the same unit and digits: safe to put in unasked.
  bool certain = false;

  // `; did you mean "name"?`, or nothing.
  Message question() const;
};

Suggestion suggest(std::string_view written, const Words& known);

}  // namespace frameowl::config
