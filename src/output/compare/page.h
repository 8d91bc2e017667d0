#pragma once

#include <string>
#include <vector>

#include "output/terminal/terminal_text.h"

namespace frameowl::compare {

// Sentences and tables, for a terminal or for a pull request.
class Page {
 public:
  using Style = TerminalText::Style;

  struct Row {
    std::vector<Message> cells;
    Style style = Style::kPlain;
  };

  struct Table {
    // A letter for each column: "l" or "r".
    std::string_view alignment;
    std::vector<Message> headings;
    std::vector<Row> rows;
    // Markdown folds it away under its first heading.
    bool folded = false;
  };

  void heading(Message text, Style style = Style::kHeading);
  void paragraph(Message text, Style style = Style::kPlain);
  // One without rows is left out.
  void table(Table table);
  // What it has so far, in a terminal, where the top has scrolled away by then.
  void repeat_at_end() { repeated_ = blocks_.size(); }

  std::string text(bool colour) const;
  std::string markdown() const;

 private:
  struct Block {
    Message text;
    Style style = Style::kPlain;
    bool is_heading = false;
    Table table;
  };

  std::vector<Block> blocks_;
  std::size_t repeated_ = 0;
};

// To the millionth, as JSON has it, and never with an exponent.
std::string exact_number(double value);

// To about three digits but no finer than a thousandth, and bytes in MiB or KiB. `scale` is a value of the
// same row that chooses among them.
struct Quantity {
  Quantity(std::string_view of_unit, double scale);

  std::string number(double value) const;
  std::string with_sign(double value) const;
  std::string with_unit(double value) const;

  std::string unit;
  double divisor = 1;
};

}  // namespace frameowl::compare
