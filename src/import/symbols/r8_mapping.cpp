#include "import/symbols/r8_mapping.h"

#include <algorithm>
#include <optional>
#include <set>

#include "base/error.h"
#include "base/text.h"

namespace frameowl {

// One line of a class, as in "4:7:void Other.draw(int):20:23 -> a": lines 4 to 7 of a are 20 to 23 of draw.
struct R8Mapping::Range {
  std::optional<std::uint32_t> first;
  std::uint32_t last = 0;
  std::string_view type;
  std::string_view method;
  std::optional<std::uint32_t> original_first;
  std::optional<std::uint32_t> original_last;
  // The comments below it, which hold JSON.
  std::string_view notes;
  // The next is its caller.
  bool is_inlined = false;

  bool holds(std::uint32_t line) const { return !first || (*first <= line && line <= last); }
  std::uint32_t original_line(std::uint32_t line) const {
    if (!original_first) return line;
    const bool steps = first && original_last && *original_last - *original_first == last - *first;
    return *original_first + (steps ? line - *first : 0);
  }
};

namespace {

constexpr std::string_view kArrow = " -> ";

// The text or number after "key": in a line of JSON that R8 wrote. None of its values has an escape.
std::string_view json_value(std::string_view json, std::string_view key) {
  const std::size_t at = json.find(fmt::format("\"{}\":", key));
  if (at == kNotFound) return {};
  json = trim_front(json.substr(at + key.size() + 3));
  take_prefix(json, "\"");
  return json.substr(0, json.find_first_of("\",}"));
}

std::optional<std::uint32_t> take_line_number(std::string_view& text) {
  take_prefix(text, ":");
  return take_number<std::uint32_t>(text);
}

}  // namespace

R8Mapping::R8Mapping(std::string text) : text_(std::move(text)) {
  Type* open = nullptr;
  const auto close = [&](const char* end) {
    if (open == nullptr) return;
    const char* const start = open->body.data();
    open->body = {start, end};
    bodies_by_original_[open->original] = open->body;
  };
  for (std::string_view rest = text_; !rest.empty();) {
    std::string_view line = trim_front(take_line(rest));
    if (open == nullptr && take_prefix(line, "# pg_map_id:")) id_ = trim(line);
    if (!line.ends_with(':') || line.starts_with('#')) continue;
    const std::size_t arrow = line.find(kArrow);
    if (arrow == kNotFound) continue;
    close(line.data());
    open = &types_[line.substr(arrow + kArrow.size(), line.size() - arrow - kArrow.size() - 1)];
    *open = {line.substr(0, arrow), rest};
  }
  close(text_.data() + text_.size());
  if (types_.empty()) {
    throw Error(Error::Kind::kInput, say("is not a mapping of R8 or ProGuard: it lists no class"),
                say("Give --mapping the build's app/build/outputs/mapping/VARIANT/mapping.txt."));
  }
}

std::string_view R8Mapping::original_type(std::string_view obfuscated) const {
  const auto found = types_.find(obfuscated);
  return found == types_.end() ? std::string_view() : found->second.original;
}

bool R8Mapping::lists_method(const JavaCall& obfuscated) const { return !ranges_of(obfuscated).empty(); }

bool R8Mapping::keeps_class_of(std::string_view package) const {
  const std::string prefix = fmt::format("{}.", package);
  for (auto type = bodies_by_original_.lower_bound(prefix);
       type != bodies_by_original_.end() && type->first.starts_with(prefix); ++type) {
    if (original_type(type->first) == type->first) return true;
  }
  return false;
}

std::vector<R8Mapping::Range> R8Mapping::ranges_of(const JavaCall& call) const {
  std::vector<Range> ranges;
  const auto type = types_.find(call.type);
  if (type == types_.end()) return ranges;
  const std::string ending = fmt::format("{}{}", kArrow, call.method);
  bool follows_one = false;
  for (std::string_view rest = type->second.body; !rest.empty();) {
    std::string_view line = trim_front(take_line(rest));
    if (line.empty()) continue;
    if (line.starts_with('#')) {
      if (!follows_one) continue;
      std::string_view& notes = ranges.back().notes;
      notes = {notes.empty() ? line.data() : notes.data(), line.data() + line.size()};
      continue;
    }
    const bool is_neighbour = std::exchange(follows_one, line.ends_with(ending) && contains(line, "("));
    if (!follows_one) continue;
    Range range = {.first = take_number<std::uint32_t>(line), .type = type->second.original};
    if (range.first) range.last = take_line_number(line).value_or(*range.first);
    std::string_view name = line.substr(0, line.find('('));
    name.remove_prefix(name.rfind(' ') + 1);
    range.method = name.substr(name.rfind('.') + 1);
    if (range.method.size() < name.size()) range.type = name.substr(0, name.rfind('.'));
    line.remove_prefix(line.find(')') + 1);
    range.original_first = take_line_number(line);
    range.original_last = take_line_number(line);
    // A caller stands at one line. Overloads that share a name and their lines stand at ranges.
    if (is_neighbour && range.first && ranges.back().first == range.first && ranges.back().last == range.last)
      ranges.back().is_inlined = !range.original_last || range.original_last == range.original_first;
    ranges.push_back(range);
  }
  return ranges;
}

std::string R8Mapping::file_of(std::string_view type) const {
  const auto found = bodies_by_original_.find(type);
  if (found == bodies_by_original_.end()) return "";
  std::string_view body = found->second;
  while (!body.empty()) {
    const std::string_view line = trim_front(take_line(body));
    if (!line.empty() && !line.starts_with('#')) break;
    const std::string_view name = json_value(line, "fileName");
    if (!name.empty()) return std::string(name == "R8$$SyntheticClass" ? "" : name);
  }
  return "";
}

// Code that many methods share is moved into an outline. The call to it lists the lines that it stands for.
std::uint32_t R8Mapping::line_in_caller(const JavaCall& call, std::span<const Range> ranges,
                                        const JavaCall& callee) const {
  for (const Range& site : ranges) {
    if (!site.holds(call.line) || !contains(site.notes, "outlineCallsite")) continue;
    for (const Range& outline : ranges_of(callee)) {
      if (!outline.holds(callee.line)) continue;
      for (const std::uint32_t position : {outline.original_line(callee.line), callee.line}) {
        if (const auto line = to_number<std::uint32_t>(json_value(site.notes, std::to_string(position))))
          return *line;
      }
    }
  }
  return call.line;
}

std::vector<JavaCall> R8Mapping::retrace(const JavaCall& call, const JavaCall* callee) const {
  const std::string_view type = original_type(call.type);
  if (type.empty()) return {call};
  const std::vector<Range> ranges = ranges_of(call);
  if (ranges.empty()) return {{std::string(type), call.method, file_of(type), call.line}};
  const auto is_outline = [](const Range& range) { return contains(range.notes, "r8.outline\""); };
  if (std::ranges::any_of(ranges, is_outline)) return {};

  const std::uint32_t line = callee != nullptr ? line_in_caller(call, ranges, *callee) : call.line;
  const auto fits = [&](const Range& range) { return line != 0 && range.holds(line); };
  const bool has_line = std::ranges::any_of(ranges, fits);
  std::vector<JavaCall> calls;
  std::set<std::pair<std::string_view, std::string_view>> outermost;
  for (const Range& range : ranges) {
    if (has_line && !fits(range)) continue;
    if (has_line && outermost.empty()) {
      calls.push_back({std::string(range.type), std::string(range.method), file_of(range.type),
                       range.original_line(line)});
    }
    if (!range.is_inlined) outermost.emplace(range.type, range.method);
  }
  if (has_line && outermost.size() == 1) return calls;

  const std::string_view first_type = outermost.begin()->first;
  JavaCall any = {std::string(first_type), "", file_of(first_type)};
  for (const auto& [owner, method] : outermost) {
    if (!any.method.empty()) any.method += '|';
    if (owner != first_type) any.method += fmt::format("{}.", owner);
    any.method += method;
  }
  return {any};
}

}  // namespace frameowl
