#include "base/glob.h"

#include <optional>

#include "base/text.h"

namespace frameowl {
namespace {

unsigned char take_literal(std::string_view& pattern) {
  if (pattern.size() > 1) take_prefix(pattern, "\\");
  const unsigned char letter = pattern.front();
  pattern.remove_prefix(1);
  return letter;
}

// Missing, with nothing taken, unless the pattern begins with a set that is closed.
std::optional<bool> take_set(std::string_view& pattern, unsigned char letter) {
  std::string_view rest = pattern;
  if (!take_prefix(rest, "[")) return std::nullopt;
  const bool is_negated = take_prefix(rest, "!") || take_prefix(rest, "^");
  bool has_it = false;
  while (!rest.empty()) {
    const unsigned char first = take_literal(rest);
    const bool is_range = rest.size() > 1 && rest[1] != ']' && take_prefix(rest, "-");
    const unsigned char last = is_range ? take_literal(rest) : first;
    has_it = has_it || (first <= letter && letter <= last);
    if (!take_prefix(rest, "]")) continue;
    pattern = rest;
    return has_it != is_negated;
  }
  return std::nullopt;
}

bool take_match(std::string_view& pattern, unsigned char letter) {
  if (pattern.empty()) return false;
  if (take_prefix(pattern, "?")) return true;
  const std::optional<bool> in_set = take_set(pattern, letter);
  return in_set ? *in_set : take_literal(pattern) == letter;
}

}  // namespace

// Only the last star ever needs to take more, so no pattern costs more than the product of the lengths.
bool matches_glob(std::string_view pattern, std::string_view text) {
  std::optional<std::string_view> after_star;
  std::string_view text_after_star;
  while (!text.empty()) {
    if (take_prefix(pattern, "*")) {
      after_star = pattern;
      text_after_star = text;
    } else if (take_match(pattern, text.front())) {
      text.remove_prefix(1);
    } else if (after_star) {
      pattern = *after_star;
      text_after_star.remove_prefix(1);
      text = text_after_star;
    } else {
      return false;
    }
  }
  return pattern.find_first_not_of('*') == kNotFound;
}

}  // namespace frameowl
