#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <limits>

#include "base/text.h"
#include "capture_config/schema_check.h"
#include "capture_config/suggest.h"

namespace frameowl::config {
namespace {

using Kind = Node::Kind;

// Reports a value that the phone refuses. `meant` is its one right spelling, where there is one.
void refuse(Node& node, Report& report, std::string_view rule, Message message, Kind kind,
            const std::string& meant) {
  const std::string written = kind == Kind::kString ? string_literal(meant) : meant;
  report.error(node.value_span.begin, rule, std::move(message),
               meant.empty() ? Repair{} : Repair{{node.value_span, written}});
  node.kind = meant.empty() ? Kind::kBroken : kind;
  node.value = meant;
}

void refuse_type(Node& node, Report& report, const Message& wanted, Kind kind, const std::string& meant) {
  const Message message =
      !meant.empty()
          ? say("{} takes {}; write {}", node.name, wanted, kind == Kind::kString ? shown(meant) : meant)
          : say("{} takes {}, not {}", node.name, wanted,
                node.kind == Kind::kBlock ? say("a block") : shown(node.value));
  refuse(node, report, "wrong-type", message, kind, meant);
}

void check_bool(Node& node, Report& report) {
  if (node.kind == Kind::kWord && is_listed(node.value, "true false")) return;
  const std::string word = lower_case(node.value);
  const std::string meant = is_listed(word, "true t 1 yes on")    ? "true"
                            : is_listed(word, "false f 0 no off") ? "false"
                                                                  : "";
  refuse_type(node, report, say("true or false"), Kind::kWord, meant);
}

Message choices(const Words& names) {
  constexpr std::size_t kMostListed = 6;
  return names.size() <= kMostListed ? say("; it takes {}", say_joined({names.begin(), names.end()})) : "";
}

void check_enum(Node& node, const Field& field, const EnumValues& values, Report& report) {
  const auto found = values.find(node.value);
  if (found != values.end() && node.kind == Kind::kWord) {
    const Releases releases = found->second;
    // What the value shares with its field has been said of the field.
    if (releases.first > field.releases.first || releases.last < field.releases.last) {
      report.require(releases, node.value_span.begin, node.value);
    }
  } else if (found != values.end()) {
    refuse_type(node, report, say("a name without quotes"), Kind::kWord, std::string(found->first));
  } else if (node.kind == Kind::kNumber || node.kind == Kind::kBlock) {
    refuse(node, report, "wrong-type", say("{} is given by name{}", node.name, choices(names_of(values))),
           Kind::kWord, "");
  } else {
    const Suggestion meant = suggest(node.value, names_of(values));
    const Message help = meant.name.empty() ? choices(names_of(values)) : meant.question();
    refuse(node, report, "unknown-value", say("{} has no value {}{}", node.name, shown(node.value), help),
           Kind::kWord, std::string(meant.certain ? meant.name : ""));
  }
}

bool is_decimal(std::string_view text) {
  if (text.starts_with('-')) text.remove_prefix(1);
  return text.find_first_not_of("0123456789.") == std::string_view::npos &&
         std::count(text.begin(), text.end(), '.') <= 1 && std::any_of(text.begin(), text.end(), is_digit);
}

// The same number in plain decimals, for one that is quoted, in hex or has an exponent; else nothing.
std::string as_decimal(const std::string& text) {
  constexpr double kLargestExact = 9e15;
  if (is_decimal(text)) return text;
  const std::optional<double> value = to_real(text);
  if (!value || std::abs(*value) >= kLargestExact) return "";
  const std::string decimal = fmt::format("{}", *value);
  return is_decimal(decimal) ? decimal : "";
}

bool fits(std::string_view whole, std::string_view type) {
  const auto parses_as = [&](auto value) { return leading_number<decltype(value)>(whole).has_value(); };
  const bool is_unsigned = type.starts_with('u') || type.starts_with("fixed");
  if (type.ends_with("32")) return is_unsigned ? parses_as(std::uint32_t{}) : parses_as(std::int32_t{});
  return is_unsigned ? parses_as(std::uint64_t{}) : parses_as(std::int64_t{});
}

// The phone takes these without a word, and records with another value.
void check_integer(Node& node, std::string_view type, Report& report) {
  const std::size_t point = std::min(node.value.find('.'), node.value.size());
  const std::string whole = node.value.substr(0, point);
  if (std::none_of(whole.begin(), whole.end(), is_digit))
    return refuse_type(node, report, say("a whole number"), Kind::kNumber, "");
  if (!fits(whole, type)) {
    report.warn(node.value_span.begin, "number-range",
                say("{} does not fit the {} of {}, and the phone wraps it around", shown(node.value), type,
                    node.name));
    node.kind = Kind::kBroken;
  } else if (node.value.find_first_not_of(".0", point) != std::string::npos) {
    report.warn(
        node.value_span.begin, "number-range",
        say("{} is a whole number, and the phone cuts {} to {}", node.name, shown(node.value), shown(whole)));
  }
}

void check_number(Node& node, std::string_view type, Report& report) {
  if (node.kind != Kind::kNumber || !is_decimal(node.value)) {
    refuse_type(node, report, say("a plain decimal number"), Kind::kNumber, as_decimal(node.value));
  }
  if (node.kind == Kind::kNumber && !is_listed(type, "double float")) check_integer(node, type, report);
}

}  // namespace

void check_value(Node& node, const Field& field, Report& report) {
  if (node.kind == Kind::kBroken) return;
  if (const EnumValues* values = enum_values(field.type)) {
    check_enum(node, field, *values, report);
  } else if (field.type == "bool") {
    check_bool(node, report);
  } else if (field.type != "string" && field.type != "bytes") {
    check_number(node, field.type, report);
  } else if (node.kind != Kind::kString) {
    refuse_type(node, report, say("a string in double quotes"), Kind::kString, std::string(node.value));
  }
}

}  // namespace frameowl::config
