#include "app/gates/names.h"

#include "base/error.h"
#include "base/text.h"
#include "capture_config/suggest.h"

namespace frameowl::compare {
namespace {

std::optional<double> parse_amount(std::string_view text) {
  const std::optional<double> amount = to_real(trim(text));
  return amount && *amount >= 0 ? amount : std::nullopt;
}

Primary parse_primary(std::string_view text, const NumberNames& names) {
  const std::size_t equals = text.find('=');
  Primary primary = {names.resolve(std::string(trim(text.substr(0, equals))), "--primary")};
  if (number_of(primary.id).better == Better::kNeither) {
    throw Error(Error::Kind::kUsage, say("--primary: neither more nor less of {} is better", primary.id),
                say("Put a limit on it with frameowl check."));
  }
  if (equals == std::string_view::npos) return primary;
  if (const std::optional<double> percent = parse_percent(text.substr(equals + 1))) {
    primary.tolerance = {0, *percent / 100};
  } else if (const std::optional<double> amount = parse_amount(text.substr(equals + 1))) {
    primary.tolerance = {*amount, 0};
  } else {
    throw Error(Error::Kind::kUsage, say("--primary {} has no tolerance after its =", config::shown(text)),
                say("Give an amount in the metric's unit, or a share, as in fps=1.5 or fps=3%."));
  }
  return primary;
}

}  // namespace

NumberNames::NumberNames(const Trials& runs) {
  for (std::string& name : known_numbers()) names_.insert(std::move(name));
  for (const Trial* run : runs) {
    for (const auto& [name, value] : run->values) names_.insert(name);
  }
}

std::string NumberNames::resolve(const std::string& typed, const Message& where) const {
  if (names_.contains(typed)) return typed;
  const std::string lower = lower_case(typed);
  for (const std::string& name : names_) {
    if (lower_case(name) == lower) return name;
  }
  // A section that these runs never called.
  if (number_of(typed).entry->text("of") == "any") return typed;
  throw Error(Error::Kind::kUsage,
              say("{}: no metric is called {}{}", where, config::shown(typed),
                  config::suggest(typed, config::Words(names_.begin(), names_.end())).question()),
              say("frameowl check --list FILE shows the names that a file has."));
}

std::optional<double> parse_percent(std::string_view text) {
  return text.ends_with('%') ? parse_amount(text.substr(0, text.size() - 1)) : std::nullopt;
}

std::vector<Primary> parse_primaries(const std::vector<std::string>& texts, const NumberNames& names) {
  std::vector<Primary> primaries;
  for (const std::string& list : texts) {
    for (const std::string_view text : split(list, ",")) {
      Primary primary = parse_primary(text, names);
      std::erase_if(primaries, [&](const Primary& earlier) { return earlier.id == primary.id; });
      primaries.push_back(std::move(primary));
    }
  }
  if (primaries.size() > kMostPrimaries) {
    throw Error(Error::Kind::kUsage, say("there are {} primary metrics", primaries.size()),
                say("Name at most {}: each one more takes more runs to decide. The rest are still shown.",
                    kMostPrimaries));
  }
  return primaries;
}

}  // namespace frameowl::compare
