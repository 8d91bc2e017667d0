#pragma once

#include <charconv>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Taking ASCII text apart. Nothing here depends on the locale.
namespace frameowl {

constexpr std::size_t kNotFound = std::string_view::npos;

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_blank(char c) { return c == ' ' || c == '\t' || c == '\r'; }
constexpr bool contains(std::string_view text, std::string_view part) { return text.find(part) != kNotFound; }

constexpr std::string_view trim_front(std::string_view text) {
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  return text;
}

constexpr std::string_view trim_back(std::string_view text) {
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  return text;
}

constexpr std::string_view trim(std::string_view text) { return trim_back(trim_front(text)); }

std::string lower_case(std::string_view text);

// The pieces between any of the `separators`, without the empty ones.
std::vector<std::string_view> split(std::string_view text, std::string_view separators);
inline std::vector<std::string_view> lines_of(std::string_view text) { return split(text, "\r\n"); }
inline std::vector<std::string_view> words_of(std::string_view text) { return split(text, " \t\r\n"); }

// The functions named take_ remove what they return from the front of `text`.
constexpr bool take_prefix(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

// Without its line end and trailing blanks.
constexpr std::string_view take_line(std::string_view& text) {
  const std::size_t end = text.find('\n');
  const std::string_view line = text.substr(0, end);
  text.remove_prefix(end == kNotFound ? text.size() : end + 1);
  return trim_back(line);
}

// Also removes the blanks after it.
constexpr std::string_view take_word(std::string_view& text) {
  std::size_t end = 0;
  while (end < text.size() && !is_blank(text[end])) ++end;
  const std::string_view word = text.substr(0, end);
  text = trim_front(text.substr(end));
  return word;
}

template <class Number>
std::optional<Number> take_number(std::string_view& text, int base = 10) {
  Number value = 0;
  const auto result = std::from_chars(text.data(), text.data() + text.size(), value, base);
  if (result.ec != std::errc()) return std::nullopt;
  text.remove_prefix(result.ptr - text.data());
  return value;
}

// The whole number that `text` begins with.
template <class Number>
std::optional<Number> leading_number(std::string_view text, int base = 10) {
  return take_number<Number>(text, base);
}

// Missing unless all of `text` is the whole number.
template <class Number>
std::optional<Number> to_number(std::string_view text, int base = 10) {
  const std::optional<Number> value = take_number<Number>(text, base);
  return text.empty() ? value : std::nullopt;
}

// Missing unless all of `text` is a finite number.
std::optional<double> to_real(std::string_view text);

}  // namespace frameowl
