#pragma once

#include <string>
#include <string_view>

#include "base/message.h"

namespace frameowl {

// Lines for a terminal: wrapped, perhaps coloured, and with no control characters from the data.
class TerminalText {
 public:
  enum class Style { kPlain, kHeading, kFaint, kGood, kBad };

  explicit TerminalText(bool colour) : colour_(colour) {}

  // Continuation lines are indented to below the end of `lead`.
  void line(const Message& lead, const Message& text, Style style = Style::kPlain);
  // Only between two lines.
  void blank_line() { wants_blank_ = true; }
  std::string take() { return std::move(out_); }

 private:
  bool colour_;
  bool wants_blank_ = false;
  std::string out_;
};

}  // namespace frameowl
