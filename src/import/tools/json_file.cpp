#include "import/tools/json_file.h"

#include <algorithm>
#include <cmath>

#include "base/text.h"

namespace frameowl::tools {
namespace {

constexpr std::string_view kSpace = " \t\r\n";

bool opens_json(std::string_view text) {
  if (text.starts_with('[')) text.remove_prefix(std::min(text.size(), text.find_first_not_of(kSpace, 1)));
  return text.starts_with('{');
}

}  // namespace

std::string_view json_in(std::string_view text) {
  std::size_t line = text.find_first_not_of(kSpace);
  while (line != kNotFound && !opens_json(text.substr(line)))
    line = text.find_first_not_of(kSpace, text.find_first_of("\r\n", line));
  if (line == kNotFound) return {};
  text.remove_prefix(line);
  const std::size_t last = text.rfind('}');
  if (last == kNotFound) return text;
  const std::size_t next = text.find_first_not_of(",\t\r\n ", last + 1);
  return text.substr(0, (text[0] == '[' && next != kNotFound && text[next] == ']' ? next : last) + 1);
}

bool is_json_with(std::string_view head, std::string_view key) {
  return contains(head, key) && !json_in(head).empty();
}

Message fault_in(std::string_view text, std::string_view json, std::size_t byte,
                 const Json::exception& error) {
  constexpr int kNumberOverflow = 406;
  if (error.id == kNumberOverflow) return say("a number is too large");
  if (byte > json.size()) return {};
  const std::string_view before = text.substr(0, json.data() - text.data() + byte - 1);
  if (contains(error.what(), "expected end of input") && contains("{[", text.substr(before.size(), 1)))
    return say("a second one follows it in the same file");
  return say("its JSON fails in line {}", 1 + std::ranges::count(before, '\n'));
}

Json read_json(ByteSource& source, Refusal refusal) {
  constexpr std::ptrdiff_t kMaxContainers = 1'000'000;
  const std::string text = source.read_all(kMaxResultBytes);
  if (std::ranges::count(text, '[') + std::ranges::count(text, '{') > kMaxContainers)
    throw refusal(say("it has more than {} lists and objects", kMaxContainers));
  const std::string_view json = json_in(text);
  Message why;
  try {
    return Json::parse(json);
  } catch (const Json::parse_error& error) {
    why = fault_in(text, json, error.byte, error);
  } catch (const Json::out_of_range& error) {
    why = fault_in(text, json, 0, error);
  }
  throw refusal(why.empty() ? say("it is cut off") : why);
}

const Json& member(const Json& object, const char* name) {
  static const Json null;
  const auto found = object.find(name);
  return found == object.end() ? null : *found;
}

std::string text_of(const Json& value) {
  if (value.is_string()) return value.get<std::string>();
  return value.is_boolean() || value.is_number() ? value.dump() : "";
}

std::optional<double> number_of(const Json& value) {
  constexpr double kLargest = 1e15;
  std::optional<double> number;
  if (value.is_number()) number = value.get<double>();
  if (value.is_string()) number = to_real(value.get_ref<const std::string&>());
  return number && std::abs(*number) < kLargest ? number : std::nullopt;
}

}  // namespace frameowl::tools
