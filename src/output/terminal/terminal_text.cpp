#include "output/terminal/terminal_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "base/utf8.h"
#include "catalog/language.h"

namespace frameowl {
namespace {

constexpr std::size_t kLineWidth = 100;

std::string_view character_at(std::string_view text, std::size_t at) {
  std::size_t end = at + 1;
  while (end < text.size() && (static_cast<unsigned char>(text[end]) & 0xC0) == 0x80) ++end;
  return text.substr(at, end - at);
}

// Chinese has no spaces: it breaks beside any character, but keeps its punctuation with the words.
bool may_break_between(std::string_view before, std::string_view after) {
  constexpr std::string_view kOpening = "（“";
  constexpr std::string_view kClosing = "，。、：；？！）”,.:;)";
  return !before.empty() && before != " " && (display_width(before) == 2 || display_width(after) == 2) &&
         kOpening.find(before) == std::string_view::npos && kClosing.find(after) == std::string_view::npos;
}

// The length of the first line: as much as fits, or else up to the first place where it can break.
std::size_t first_line_length(std::string_view text, std::size_t room) {
  std::size_t length = text.size();
  std::size_t width = 0;
  std::string_view before;
  for (std::size_t at = 0; at < text.size(); at += before.size()) {
    const std::string_view character = character_at(text, at);
    if (character == " " || may_break_between(before, character)) length = at;
    width += display_width(character);
    if (width > room && length != text.size()) return length;
    before = character;
  }
  return text.size();
}

}  // namespace

std::size_t display_width(std::string_view text) {
  if (text.size() <= 1) return text.size();
  // fmt pads by display width, so what it adds tells the width.
  const std::size_t wide = 2 * text.size();
  return wide + text.size() - fmt::formatted_size("{:<{}}", text, wide);
}

std::string left_aligned(const Message& words, std::size_t width) {
  return fmt::format("{:<{}}", printable(catalog::spelled(words)), width);
}

std::string right_aligned(const Message& words, std::size_t width) {
  return fmt::format("{:>{}}", printable(catalog::spelled(words)), width);
}

void TerminalText::line(const Message& lead_words, const Message& words, Style style) {
  const std::string lead = catalog::spelled(lead_words);
  const std::string whole = printable(catalog::spelled(words));
  std::string_view text = whole;
  constexpr std::array<std::string_view, 5> kCodes = {"", "\x1b[1m", "\x1b[2m", "\x1b[32m", "\x1b[1;31m"};
  const std::string_view code = colour_ ? kCodes[static_cast<std::size_t>(style)] : "";
  const std::size_t indent = display_width(lead);
  if (std::exchange(wants_blank_, false)) out_ += '\n';
  out_ += lead;
  while (true) {
    const std::size_t length = first_line_length(text, kLineWidth - std::min(indent, kLineWidth / 2));
    out_.append(code).append(text.substr(0, length)).append(code.empty() ? "" : "\x1b[0m") += '\n';
    text.remove_prefix(length);
    if (text.starts_with(' ')) text.remove_prefix(1);
    if (text.empty()) return;
    out_.append(indent, ' ');
  }
}

void TerminalText::labelled(const Message& label, const Message& text, Style style, std::size_t width) {
  std::string lead = "  " + left_aligned(label, width);
  if (!lead.ends_with(' ') && !lead.ends_with("：")) lead += ' ';
  line(lead, text, style);
}

void TerminalText::heading(const Message& text) {
  blank_line();
  line("", text, Style::kHeading);
}

}  // namespace frameowl
