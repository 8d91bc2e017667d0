#include "output/terminal/terminal_text.h"

#include <algorithm>
#include <array>
#include <utility>

#include "base/utf8.h"
#include "catalog/language.h"

namespace frameowl {

void TerminalText::line(const Message& lead_words, const Message& words, Style style) {
  const std::string lead = catalog::spelled(lead_words);
  const std::string whole = catalog::spelled(words);
  std::string_view text = whole;
  constexpr std::size_t kWidth = 100;
  constexpr std::array<std::string_view, 5> kCodes = {"", "\x1b[1m", "\x1b[2m", "\x1b[32m", "\x1b[1;31m"};
  const std::string_view code = colour_ ? kCodes[static_cast<std::size_t>(style)] : "";
  const std::size_t room = kWidth - std::min(lead.size(), kWidth / 2);
  if (std::exchange(wants_blank_, false)) out_ += '\n';
  out_ += lead;
  while (true) {
    const std::size_t space =
        text.size() > room ? std::min(text.rfind(' ', room), text.find(' ', room)) : text.size();
    const std::string_view part = text.substr(0, space);
    out_.append(code).append(printable(part)).append(code.empty() ? "" : "\x1b[0m") += '\n';
    if (part.size() + 1 >= text.size()) return;
    text.remove_prefix(part.size() + 1);
    out_.append(lead.size(), ' ');
  }
}

}  // namespace frameowl
