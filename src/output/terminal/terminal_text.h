#pragma once

#include <string>
#include <string_view>

#include "base/message.h"

namespace frameowl {

// In a terminal's columns: a Chinese character takes two.
std::size_t display_width(std::string_view text);
// A cell of a table, in the reader's language.
std::string left_aligned(const Message& words, std::size_t width);
std::string right_aligned(const Message& words, std::size_t width);

// Lines for a terminal: wrapped, perhaps coloured, and with no control characters from the data.
class TerminalText {
 public:
  enum class Style { kPlain, kHeading, kFaint, kGood, kBad };

  explicit TerminalText(bool colour) : colour_(colour) {}

  // Continuation lines are indented to below the end of `lead`.
  void line(const Message& lead, const Message& text, Style style = Style::kPlain);
  // Indented, with the label in a column of that width.
  void labelled(const Message& label, const Message& text, Style style = Style::kPlain,
                std::size_t width = 12);
  // After a blank line.
  void heading(const Message& text);
  // Only between two lines.
  void blank_line() { wants_blank_ = true; }
  std::string take() { return std::move(out_); }

 private:
  bool colour_;
  bool wants_blank_ = false;
  std::string out_;
};

}  // namespace frameowl
