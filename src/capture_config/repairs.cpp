#include "capture_config/repairs.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "capture_config/settings.h"

namespace frameowl::config {
namespace {

constexpr std::size_t kNone = std::string_view::npos;

Edit append_to_block(const Node& block, const std::vector<std::string>& settings, const Report& report) {
  const std::size_t close = block.value_span.end - 1;
  const std::string_view indent = report.indent_of(close);
  const bool on_own_line = report.line_start(close) + indent.size() == close;
  std::string lines;
  for (const std::string& setting : settings) {
    lines += on_own_line ? fmt::format("{}  {}\n", indent, setting) : fmt::format(" {} ", setting);
  }
  const std::size_t at = on_own_line ? report.line_start(close) : close;
  return {{at, at}, lines};
}

std::string ftrace_source(const std::vector<std::string>& settings) {
  std::string source = "data_sources {\n  config {\n    name: \"linux.ftrace\"\n    ftrace_config {\n";
  for (const std::string& setting : settings) source += fmt::format("      {}\n", setting);
  return source + "    }\n  }\n}\n";
}

std::string with_crlf(std::string_view text) {
  std::string result;
  for (const char c : text) {
    if (c == '\n' && !result.ends_with('\r')) result += '\r';
    result += c;
  }
  return result;
}

// Marks the bytes that a repair changes, unless an earlier one has any of them.
bool claim(const Repair& repair, std::vector<bool>& claimed) {
  for (const Edit& edit : repair) {
    const std::size_t end = std::max(edit.span.end, edit.span.begin + 1);
    for (std::size_t at = edit.span.begin; at < end; ++at) {
      if (claimed[at]) return false;
    }
  }
  for (const Edit& edit : repair) {
    std::fill(claimed.begin() + edit.span.begin, claimed.begin() + edit.span.end, true);
  }
  return true;
}

}  // namespace

Edit removal(const Node& node, const Document& document, const Report& report) {
  const std::string_view text = report.text();
  Edit edit{node.span(), ""};
  for (const Span comment : document.comments) {
    if (comment.begin > edit.span.begin && comment.begin < edit.span.end) {
      edit.replacement += fmt::format("{}\n", text.substr(comment.begin, comment.end - comment.begin));
    }
  }
  std::size_t next = text.find_first_not_of(" \t\r", edit.span.end);
  if (next != kNone && text[next] == ';') {
    edit.span.end = next + 1;
    next = text.find_first_not_of(" \t\r", edit.span.end);
  }
  const std::size_t line = report.line_start(node.at());
  if (line + report.indent_of(line).size() == node.at() && (next == kNone || text[next] == '\n')) {
    edit.span = {line, next == kNone ? text.size() : next + 1};
  }
  return edit;
}

Repair move_to_ftrace(const Node& node, const std::vector<std::string>& settings, const Document& document,
                      const Report& report) {
  const std::vector<const Node*> sources = sources_named(document.root, kFtraceSource);
  Edit removed = removal(node, document, report);
  if (sources.empty()) {
    removed.replacement += ftrace_source(settings);
    // All such repairs claim the end of the text, so one is made at a time, and the rest join its source.
    const std::size_t end = report.text().size();
    return {removed, {{end, end + 1}, ""}};
  }
  const Node* target = sources.front()->find("ftrace_config");
  if (sources.size() > 1 || (target && target->kind != Node::Kind::kBlock)) return {};
  if (target) return {removed, append_to_block(*target, settings, report)};
  // Makes the block now, and moves the settings in the next round. Its claim on the } keeps it single.
  const std::size_t close = sources.front()->value_span.end - 1;
  Edit added = append_to_block(*sources.front(), {"ftrace_config { }"}, report);
  added.replacement += report.text().substr(added.span.begin, close + 1 - added.span.begin);
  added.span.end = close + 1;
  return {added};
}

Repair respell(const Node& node, const Suggestion& suggestion) {
  if (!suggestion.certain) return {};
  return {{node.value_span, string_literal(suggestion.name)}};
}

std::string apply_repairs(std::string_view text, const std::vector<Problem>& problems) {
  std::vector<bool> claimed(text.size() + 1);
  // Insertions at one place keep their order.
  std::multimap<std::pair<std::size_t, std::size_t>, Edit> edits;
  for (const Problem& problem : problems) {
    if (!claim(problem.repair, claimed)) continue;
    for (const Edit& edit : problem.repair) edits.emplace(std::pair(edit.span.begin, edit.span.end), edit);
  }
  const bool crlf = text.find("\r\n") != kNone;
  std::string result;
  std::size_t copied = 0;
  for (const auto& [position, edit] : edits) {
    if (edit.span.begin > copied) result += text.substr(copied, edit.span.begin - copied);
    result += crlf ? with_crlf(edit.replacement) : edit.replacement;
    copied = std::clamp(edit.span.end, copied, text.size());
  }
  return result.append(text.substr(copied));
}

}  // namespace frameowl::config
