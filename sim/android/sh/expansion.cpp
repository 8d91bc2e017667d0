#include "sim/android/sh/expansion.h"

#include <cstdint>
#include <cstdlib>
#include <optional>

#include "base/glob.h"
#include "sim/android/sh/syntax.h"

namespace frameowl::sim::android::sh {
namespace {

constexpr std::string_view kNameLetters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";

bool is_among(char letter, std::string_view letters) {
  return letters.find(letter) != std::string_view::npos;
}

std::size_t name_length(std::string_view text) {
  if (!text.empty() && is_among(text[0], "?$!#@*0123456789")) return 1;
  return std::min(text.find_first_not_of(kNameLetters), text.size());
}

// Whole numbers and variables with + - * / % and no brackets, in mksh's 32 bits.
std::int32_t calculate(std::string_view sum, const Lookups& lookups) {
  for (const std::string_view operators : {"+-", "*/%"}) {
    const std::size_t at = sum.find_last_of(operators);
    if (at == std::string_view::npos) continue;
    const std::int64_t left = calculate(sum.substr(0, at), lookups);
    const std::int64_t right = calculate(sum.substr(at + 1), lookups);
    if (sum[at] == '+' || sum[at] == '-') return left + (sum[at] == '+' ? right : -right);
    if (sum[at] == '*') return left * right;
    if (right == 0) throw SyntaxError("zero divisor", false);
    return sum[at] == '/' ? left / right : left % right;
  }
  std::string term(sum);
  std::erase(term, ' ');
  if (name_length(term) != term.size() && term.find_first_not_of("0123456789") != std::string::npos) {
    throw SyntaxError("'" + term + "' is more arithmetic than is simulated", false);
  }
  if (!term.empty() && !is_among(term[0], "0123456789")) term = lookups.variable(term);
  return std::strtoll(term.c_str(), nullptr, 10);
}

std::string without_match(const std::string& value, const std::string& pattern, bool prefix, bool longest) {
  for (std::size_t step = 0; step <= value.size(); ++step) {
    const std::size_t length = longest ? value.size() - step : step;
    const std::size_t cut = prefix ? length : value.size() - length;
    const std::string part = prefix ? value.substr(0, cut) : value.substr(cut);
    if (matches_glob(pattern, part)) return prefix ? value.substr(cut) : value.substr(0, cut);
  }
  return value;
}

// The inside of ${...}.
std::string parameter(std::string_view inside, const Lookups& lookups) {
  const std::size_t length = name_length(inside);
  std::string value = lookups.variable(std::string(inside.substr(0, length)));
  const std::string_view rest = inside.substr(length);
  if (rest.empty()) return value;
  if (rest.starts_with(":-")) return value.empty() ? expand_whole(rest.substr(2), lookups) : value;
  if (!is_among(rest[0], "#%")) throw SyntaxError("bad substitution", false);
  const bool longest = rest.size() > 1 && rest[1] == rest[0];
  return without_match(value, expand_whole(rest.substr(longest ? 2 : 1), lookups), rest[0] == '#', longest);
}

class Expander {
 public:
  Expander(const Lookups& lookups, bool whole) : lookups_(lookups), whole_(whole) {}

  std::vector<std::string> words(std::string_view word) {
    scan(word, false);
    end_word();
    return std::move(words_);
  }

 private:
  void scan(std::string_view text, bool quoted) {
    for (std::size_t at = 0; at < text.size();) {
      const char first = text[at];
      const bool literal = quoted && is_among(first, "'(");
      std::size_t end = literal ? at + 1 : end_of_construct(text, at);
      if (first == '$' && end == at + 1) end += name_length(text.substr(end));
      add_construct(text.substr(at, end - at), quoted);
      at = end;
    }
  }

  void add_construct(std::string_view text, bool quoted) {
    if (text.size() == 1) return add(text, quoted);
    const std::string_view inside = text.substr(1, text.size() - 2);
    if (text[0] == '\'') return add(inside, true);
    if (text[0] == '"') {
      add("", true);
      return scan(inside, true);
    }
    if (text[0] == '\\') {
      if (text[1] != '\n') add(quoted && !is_among(text[1], "$`\"\\") ? text : text.substr(1), true);
      return;
    }
    for (const char letter : value_of(text)) {
      const bool separates = !quoted && !whole_ && is_among(letter, " \t\n");
      separates ? end_word() : add({&letter, 1}, quoted);
    }
  }

  std::string value_of(std::string_view text) const {
    constexpr std::size_t kMaxSum = 200;
    if (text.starts_with("$((") && text.ends_with("))")) {
      const std::string sum = expand_whole(text.substr(3, text.size() - 5), lookups_);
      if (sum.size() > kMaxSum) throw SyntaxError("the sum is too long", false);
      return std::to_string(calculate(sum, lookups_));
    }
    if (text.starts_with("${")) return parameter(text.substr(2, text.size() - 3), lookups_);
    if (text[0] == '$' && text[1] != '(') return lookups_.variable(std::string(text.substr(1)));
    const std::size_t opener = text[0] == '$' ? 2 : 1;
    std::string output = lookups_.output_of(text.substr(opener, text.size() - opener - 1));
    return output.erase(output.find_last_not_of('\n') + 1);
  }

  void add(std::string_view text, bool quoted) {
    if (!word_) word_.emplace();
    *word_ += text;
    for (const char letter : text) {
      if (quoted && is_among(letter, "*?[\\")) pattern_ += '\\';
      pattern_ += letter;
      globs_ = globs_ || (!quoted && !whole_ && is_among(letter, "*?["));
    }
  }

  void end_word() {
    if (!word_) return;
    const std::vector<std::string> matches = globs_ ? lookups_.glob(pattern_) : std::vector<std::string>();
    if (matches.empty()) words_.push_back(*word_);
    words_.insert(words_.end(), matches.begin(), matches.end());
    word_.reset();
    pattern_.clear();
    globs_ = false;
  }

  const Lookups& lookups_;
  const bool whole_;
  std::vector<std::string> words_;
  std::optional<std::string> word_;
  // The word again, with what was quoted escaped.
  std::string pattern_;
  bool globs_ = false;
};

}  // namespace

std::vector<std::string> expand(std::string_view word, const Lookups& lookups) {
  return Expander(lookups, false).words(word);
}

std::string expand_whole(std::string_view word, const Lookups& lookups) {
  const std::vector<std::string> words = Expander(lookups, true).words(word);
  return words.empty() ? "" : words[0];
}

}  // namespace frameowl::sim::android::sh
