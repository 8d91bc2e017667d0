#include "app/gates/amounts.h"

#include <algorithm>
#include <string>

#include "base/text.h"

namespace frameowl::compare {
namespace {

struct Multiple {
  // In lower case.
  std::string_view name;
  std::string_view base;
  double size = 1;
};

constexpr Multiple kMultiples[] = {{"kib", "b", 1 << 10}, {"mib", "b", 1 << 20}, {"gib", "b", 1 << 30},
                                   {"kb", "b", 1e3},      {"mb", "b", 1e6},      {"gb", "b", 1e9},
                                   {"us", "ns", 1e3},     {"µs", "ns", 1e3},     {"ms", "ns", 1e6},
                                   {"s", "ns", 1e9},      {"min", "ns", 60e9},   {"h", "ns", 3600e9},
                                   {"khz", "hz", 1e3},    {"mhz", "hz", 1e6},    {"ghz", "hz", 1e9},
                                   {"mw", "uw", 1e3},     {"w", "uw", 1e6}};

Multiple multiple_named(std::string_view name) {
  const auto* const found = std::ranges::find(kMultiples, name, &Multiple::name);
  return found == std::end(kMultiples) ? Multiple{name, name} : *found;
}

// How many of `wanted` one of `given` is.
std::optional<double> ratio_of(std::string_view given, std::string_view wanted) {
  const Multiple from = multiple_named(trim(given));
  const Multiple to = multiple_named(trim(wanted));
  return from.base == to.base ? std::optional(from.size / to.size) : std::nullopt;
}

std::optional<double> factor_between(std::string_view given, std::string_view wanted) {
  if (wanted == "1/s" && (given == "fps" || given == "/s")) return 1;
  if (wanted.starts_with("% ") && given == "%") return 1;
  const std::size_t given_slash = given.find('/');
  const std::size_t wanted_slash = wanted.find('/');
  if (given_slash == kNotFound || wanted_slash == kNotFound) return ratio_of(given, wanted);
  const std::optional<double> above = ratio_of(given.substr(0, given_slash), wanted.substr(0, wanted_slash));
  const std::optional<double> below =
      ratio_of(given.substr(given_slash + 1), wanted.substr(wanted_slash + 1));
  return above && below ? std::optional(*above / *below) : std::nullopt;
}

}  // namespace

std::optional<double> parse_amount_in(std::string_view unit, std::string_view text) {
  text = trim(text);
  const std::size_t digits = std::min(text.find_first_not_of("-0123456789."), text.size());
  const std::optional<double> number = to_real(text.substr(0, digits));
  const std::optional<double> factor =
      factor_between(lower_case(trim(text.substr(digits))), lower_case(unit));
  return number && factor && digits < text.size() ? std::optional(*number * *factor) : std::nullopt;
}

}  // namespace frameowl::compare
