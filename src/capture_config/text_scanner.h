#pragma once

#include "capture_config/document.h"
#include "capture_config/report.h"

namespace frameowl::config {

// Reads blanks, comments, words and strings. It also reads what other protobuf parsers and word
// processors produce, and reports each form that a phone refuses.
class TextScanner {
 public:
  TextScanner(Report& report, Document& document)
      : text_(report.text()), report_(report), document_(document) {}

  std::size_t at() const { return at_; }
  bool done() const { return at_ >= text_.size(); }
  char peek(std::size_t ahead = 0) const { return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0'; }
  Span take(std::size_t count = 1);

  // A byte order mark, and a title or shell command above the config.
  void skip_preamble();
  void skip_blanks();
  // Skips the line if it is the end of a here-document or a Markdown fence.
  bool skip_wrapper_line();
  // Reports what stands here, and moves past it.
  void skip_unexpected(const Message& expected);

  std::string_view take_word();
  // A value without quotes, with whatever sticks to it, such as "64MB" or "linux.ftrace".
  std::string_view take_bare_value(bool in_list);
  bool at_string() const;
  // One string, or several in a row as one.
  void take_strings(Node& node);

 private:
  std::string_view rest() const { return text_.substr(at_); }
  std::size_t end_of_line() const;
  bool at_prose() const;
  void comment_out_line();
  bool skip_comment();
  void skip_block_comment();
  bool take_string(std::string& value);
  std::size_t find_closing_quote(std::string_view opening) const;
  void take_escape(std::string& value, std::size_t end);

  std::string_view text_;
  Report& report_;
  Document& document_;
  std::size_t at_ = 0;
};

}  // namespace frameowl::config
