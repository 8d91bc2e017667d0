#include "sim/ios/settings.h"

#include <algorithm>
#include <cmath>

#include "base/error.h"
#include "model/raw_json.h"

namespace frameowl::sim {
namespace {

// JSON has no words for these, so each passes through the parser as a string that no script holds.
constexpr std::pair<std::string_view, double> kNonFinite[] = {
    {"NaN", NAN}, {"-Infinity", -INFINITY}, {"Infinity", INFINITY}};
constexpr std::string_view kMark = "\xEF\xBF\xBF";

std::string quote_non_finite(std::string line) {
  bool in_string = false;
  for (std::size_t i = 0; i < line.size(); ++i) {
    if (in_string && line[i] == '\\') {
      ++i;
      continue;
    }
    for (const auto& [word, number] : kNonFinite) {
      if (in_string || line.compare(i, word.size(), word) != 0) continue;
      line.replace(i, word.size(), '"' + std::string(kMark) + std::string(word) + '"');
    }
    if (line[i] == '"') in_string = !in_string;
  }
  return line;
}

RawValue restore_non_finite(const RawValue& value) {
  for (const auto& [word, number] : kNonFinite) {
    if (value.text().starts_with(kMark) && value.text().substr(kMark.size()) == word) return number;
  }
  if (value.items().empty()) return value;
  RawValue::List items;
  for (const RawValue& item : value.items()) items.push_back(restore_non_finite(item));
  return value.is_list() ? RawValue::array(items) : RawValue::from_columns(value.keys(), items);
}

const char* problem_with(const RawValue& entry) {
  if (!entry.has_keys()) return "this is not a JSON object";
  const double at = entry["at"].number().value_or(-1);
  if (at < 0 || at > 1e6) return "\"at\" must be a number of seconds from 0 to 1000000";
  const bool has_message = std::count(entry.keys().begin(), entry.keys().end(), RawValue("message")) > 0;
  return has_message ? nullptr : "there is no \"message\"";
}

}  // namespace

std::vector<std::string> iphone_states() {
  return {"new",
          "untrusted",
          "trust-denied",
          "trust-reset",
          "managed",
          "locked",
          "developer-mode-off",
          "no-disk-image",
          "no-tunnel",
          "trace-busy",
          "no-energy-gauge",
          "silent-sysmon",
          "hangs-up",
          "impostor",
          "slow-launch",
          "trace-refused",
          "causes-refused",
          "causes-hang-up",
          "extra-swaps",
          "no-signposts",
          "no-reports"};
}

std::vector<ScriptedMessage> parse_graphics_script(std::string_view text, const std::string& origin) {
  std::vector<ScriptedMessage> script;
  for (int number = 1; !text.empty(); ++number) {
    const std::string line(text.substr(0, text.find_first_of("\r\n")));
    text.remove_prefix(line.size());
    text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, text.size()));
    if (line.find_first_not_of(" \t") == std::string::npos) continue;
    const RawValue entry = parse_json(quote_non_finite(line)).value_or(RawValue());
    if (const char* problem = problem_with(entry)) {
      throw Error(
          Error::Kind::kInput, origin + ", line " + std::to_string(number) + ": " + problem,
          R"(Write one object a line, such as {"at": 0.5, "message": {"Device Utilization %": 25}}.)");
    }
    script.push_back({std::llround(*entry["at"].number() * kSecond), restore_non_finite(entry["message"])});
  }
  std::stable_sort(script.begin(), script.end(), [](const auto& a, const auto& b) { return a.at < b.at; });
  return script;
}

}  // namespace frameowl::sim
