#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/text.h"

namespace frameowl::config {

using Words = std::vector<std::string_view>;

constexpr bool is_word_start(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_'; }
constexpr bool is_word_part(char c) { return is_word_start(c) || is_digit(c); }
constexpr bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
constexpr bool is_printable(char c) { return c >= ' ' && c <= '~'; }
constexpr bool is_one_of(char c, std::string_view set) { return set.find(c) != std::string_view::npos; }

// Whether `word` is among the space-separated `list`.
bool is_listed(std::string_view word, std::string_view list);

// A user's text for a message: in quotes, short, and free of bytes that a terminal would act on.
std::string shown(std::string_view text);

// `text` as a string of the config format.
std::string string_literal(std::string_view text);

}  // namespace frameowl::config
