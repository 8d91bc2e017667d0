#include "capture_config/text_scanner.h"

#include <algorithm>

#include "capture_config/tokens.h"

namespace frameowl::config {
namespace {

constexpr std::size_t kNowhere = std::string_view::npos;
constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
constexpr std::string_view kNoBreakSpace = "\xC2\xA0";
constexpr Releases kOctalEscapes = {16};
constexpr Releases kAdjacentStrings = {58};

// The quotation mark that `text` starts with, if any.
std::string_view leading_quote(std::string_view text) {
  for (const std::string_view quote : {"\"", "'", "“", "”", "‘", "’"}) {
    if (text.starts_with(quote)) return quote;
  }
  return {};
}

bool is_octal_byte(std::string_view digits) {
  return digits.size() == 3 && digits[0] <= '3' && digits.find_first_not_of("01234567") == kNowhere;
}

}  // namespace

Span TextScanner::take(std::size_t count) {
  const std::size_t begin = at_;
  at_ = std::min(at_ + count, text_.size());
  return {begin, at_};
}

std::size_t TextScanner::end_of_line() const {
  return std::min(text_.find(report_.line_end(), at_), text_.size());
}

void TextScanner::skip_preamble() {
  if (rest().starts_with(kByteOrderMark)) {
    report_.warn(0, "bom",
                 say("the file starts with a byte order mark (BOM), which perfetto refuses; save it without"),
                 {{take(kByteOrderMark.size()), ""}});
  }
  if (report_.line_end() == '\r' && text_.find('\r') != kNowhere && text_.find('#') != kNowhere) {
    std::string repaired(rest());
    std::replace(repaired.begin(), repaired.end(), '\r', '\n');
    report_.error(at_, "syntax",
                  say("lines end in CR alone, so the first comment hides all that follows; use LF"),
                  {{{at_, text_.size()}, repaired}});
  }
  for (skip_blanks(); !done() && !report_.full() && at_prose(); skip_blanks()) comment_out_line();
}

// A line with a brace is config, and so is one that starts as a top-level field does: all of these
// have an underscore in their name, or open a block.
bool TextScanner::at_prose() const {
  const std::string_view line = text_.substr(at_, end_of_line() - at_);
  if (line.find_first_of("{}") != kNowhere) return false;
  const std::string_view word =
      line.substr(0, std::find_if_not(line.begin(), line.end(), is_word_part) - line.begin());
  if (word.empty()) return line.front() != '[';
  const std::size_t next = line.find_first_not_of(" \t\r", word.size());
  return word.find('_') == kNowhere && next != kNowhere && !is_one_of(line[next], ":=<#");
}

void TextScanner::comment_out_line() {
  const Span line = take(end_of_line() - at_);
  report_.error(
      line.begin, "stray-text",
      say("this line is a title, a shell command or its end, not config; remove it or start it with #"),
      {{{line.begin, line.begin}, "# "}});
}

bool TextScanner::skip_wrapper_line() {
  const bool wrapper = rest().starts_with("```") || (rest().starts_with("EOF") && !is_word_part(peek(3)));
  if (wrapper) comment_out_line();
  return wrapper;
}

void TextScanner::skip_blanks() {
  while (!done()) {
    if (is_space(peek())) {
      ++at_;
    } else if (rest().starts_with(kNoBreakSpace)) {
      const std::size_t begin = at_;
      std::string spaces;
      for (; rest().starts_with(kNoBreakSpace); at_ += kNoBreakSpace.size()) spaces += ' ';
      report_.error(begin, "syntax",
                    say("this is a no-break space, as pasted from a web page; use a plain space"),
                    {{{begin, at_}, spaces}});
    } else if (!skip_comment()) {
      return;
    }
  }
}

bool TextScanner::skip_comment() {
  if (rest().starts_with("/*")) {
    skip_block_comment();
    return true;
  }
  if (rest().starts_with("//")) {
    report_.error(at_, "syntax", say("comments start with #, not //"), {{{at_, at_ + 2}, "#"}});
  } else if (peek() != '#') {
    return false;
  }
  document_.comments.push_back(take(end_of_line() - at_));
  return true;
}

void TextScanner::skip_block_comment() {
  const std::size_t close = text_.find("*/", at_ + 2);
  if (close == kNowhere) {
    report_.error(take(text_.size()).begin, "syntax", say("this /* never ends; comments start with #"));
    document_.sound = false;
    return;
  }
  std::string repaired = "#";
  for (const char c : text_.substr(at_ + 2, close - at_ - 2))
    repaired += c == '\n' ? "\n#" : std::string(1, c);
  const Span comment = take(close + 2 - at_);
  const std::size_t next = text_.find_first_not_of(" \t\r", at_);
  if (next != kNowhere && text_[next] != '\n') repaired += '\n';
  report_.error(comment.begin, "syntax", say("comments start with #; there is no /* */"),
                {{comment, repaired}});
}

void TextScanner::skip_unexpected(const Message& expected) {
  const std::size_t begin = take().begin;
  while (!done() && !is_space(peek()) && !is_one_of(peek(), "{}#")) ++at_;
  report_.error(begin, "syntax",
                say("expected {}, not {}", expected, shown(text_.substr(begin, at_ - begin))));
  document_.sound = false;
}

std::string_view TextScanner::take_word() {
  const std::size_t begin = at_;
  while (is_word_part(peek())) ++at_;
  return text_.substr(begin, at_ - begin);
}

std::string_view TextScanner::take_bare_value(bool in_list) {
  const std::size_t begin = at_;
  const auto continues = [&] {
    if (peek() == '/') return is_word_part(peek(1));
    if (peek() == ',') return !in_list && is_digit(peek(1));
    return is_word_part(peek()) || is_one_of(peek(), ".+-*");
  };
  while (continues()) ++at_;
  return text_.substr(begin, at_ - begin);
}

bool TextScanner::at_string() const { return !leading_quote(rest()).empty(); }

void TextScanner::take_strings(Node& node) {
  node.value_span.begin = at_;
  node.kind = take_string(node.value) ? Node::Kind::kString : Node::Kind::kBroken;
  node.value_span.end = at_;
  for (skip_blanks(); node.kind == Node::Kind::kString && peek() == '"'; skip_blanks()) {
    const Message what = say("a string that continues the one before (is a field name missing?)");
    if (report_.require(kAdjacentStrings, at_, what)) {
      report_.warn(at_, "newer-than-phone", say("{} is refused before Perfetto v58", what));
    }
    if (!take_string(node.value)) node.kind = Node::Kind::kBroken;
    node.value_span.end = at_;
  }
}

// A string may span lines, but if its closing quote has text right behind it, that quote opens the next
// string, and this one was left open.
std::size_t TextScanner::find_closing_quote(std::string_view opening) const {
  bool spans_lines = false;
  for (std::size_t at = at_; at < text_.size(); ++at) {
    const std::string_view quote = leading_quote(text_.substr(at));
    if (text_[at] == '\\') {
      ++at;
    } else if (text_[at] == report_.line_end()) {
      if (opening != "\"") return kNowhere;
      spans_lines = true;
    } else if (quote == opening || (opening.size() > 1 && !quote.empty() && quote != "'")) {
      const bool ends_value =
          at + 1 == text_.size() || is_space(text_[at + 1]) || is_one_of(text_[at + 1], ";}#");
      return !spans_lines || ends_value ? at : kNowhere;
    }
  }
  return kNowhere;
}

bool TextScanner::take_string(std::string& value) {
  const std::string_view opening = leading_quote(rest());
  Repair requote = {{take(opening.size()), "\""}};
  const std::size_t begin = requote.front().span.begin;
  const std::size_t end = find_closing_quote(opening);
  if (end == kNowhere) {
    report_.error(begin, "syntax", say("this string has no closing quote"));
    document_.sound = false;
    at_ = end_of_line();
    return false;
  }
  while (at_ < end) {
    if (peek() == '"') requote.push_back({{at_, at_ + 1}, "\\\""});
    if (peek() == '\\') {
      take_escape(value, end);
    } else {
      value += text_[at_++];
    }
  }
  requote.push_back({take(leading_quote(rest()).size()), "\""});
  if (opening != "\"")
    report_.error(begin, "syntax", say("strings take plain double quotes: \"...\""), requote);
  return true;
}

void TextScanner::take_escape(std::string& value, std::size_t end) {
  constexpr std::string_view kLetters = "\\'\"?abfnrtv";
  constexpr std::string_view kMeanings = "\\'\"?\a\b\f\n\r\t\v";
  const Span backslash = take();
  const std::string_view digits = text_.substr(at_, std::min<std::size_t>(3, end - at_));
  if (const std::size_t letter = kLetters.find(peek()); letter != kNowhere) {
    value += kMeanings[letter];
    ++at_;
  } else if (is_octal_byte(digits)) {
    report_.require(kOctalEscapes, backslash.begin, say("an octal escape"));
    value += static_cast<char>((digits[0] - '0') * 64 + (digits[1] - '0') * 8 + (digits[2] - '0'));
    at_ += digits.size();
  } else {
    const bool means_a_byte = is_digit(peek()) || is_one_of(peek(), "xuU");
    report_.error(backslash.begin, "syntax",
                  say("perfetto knows no escape {}; {}", shown(text_.substr(backslash.begin, 2)),
                      means_a_byte ? say("write the character itself") : say("for a backslash, write \\\\")),
                  means_a_byte ? Repair{} : Repair{{backslash, "\\\\"}});
    value += '\\';
  }
}

}  // namespace frameowl::config
