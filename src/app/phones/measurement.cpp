#include "app/phones/measurement.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/privacy.h"
#include "catalog/reasons.h"
#include "json/schema.h"
#include "json/values.h"
#include "output/terminal/terminal_text.h"

namespace frameowl::phones {
namespace {

constexpr std::size_t kReadingLabelWidth = 46;

Message reading_text(const Measured& value, const std::string& unit) {
  if (!value) return metrics::words_of_reason(value.reason());
  return fmt::format("{:g}{}{}", std::round(*value * 10) / 10 + 0.0, unit.empty() || unit == "%" ? "" : " ",
                     unit);
}

Json cross_check_json(const CrossCheck& check) {
  const auto reading_json = [](const CrossCheck::Reading& reading) {
    return Json{{"id", reading.id}, {"source", reading.source}, {"value", to_millionth(reading.value)}};
  };
  return {{"id", check.id},
          {"title", check.title},
          {"unit", check.unit},
          {"agrees", check.agrees()},
          {"readings", Json::array_of(check.readings, reading_json)}};
}

Json cost_json(const Cost& cost) {
  return {{"id", cost.id}, {"title", cost.title}, {"unit", cost.unit}, {"value", to_millionth(cost.value)}};
}

}  // namespace

std::optional<bool> CrossCheck::agrees() const {
  std::vector<double> values;
  for (const Reading& reading : readings) {
    if (reading.value) values.push_back(*reading.value);
  }
  if (values.size() < 2) return std::nullopt;
  const auto [least, most] = std::ranges::minmax(values);
  return most - least <= std::max(amount, share * most);
}

bool Measurement::ok() const {
  const auto count = [&](bool verdict) {
    return std::ranges::count_if(checks, [&](const CrossCheck& check) { return check.agrees() == verdict; });
  };
  return count(true) > 0 && count(false) == 0;
}

std::string to_text(const Measurement& measurement) {
  TerminalText text(false);
  const auto row = [&](const Message& label, const Measured& value, const std::string& unit) {
    text.line("  " + left_aligned(label, kReadingLabelWidth), reading_text(value, unit));
  };
  for (const CrossCheck& check : measurement.checks) {
    const std::optional<bool> agrees = check.agrees();
    text.blank_line();
    text.line("", !agrees   ? say("{}: not compared", check.title)
                  : *agrees ? say("{}: the sources agree", check.title)
                            : say("{}: THE SOURCES DIFFER", check.title));
    for (const CrossCheck::Reading& reading : check.readings) row(reading.source, reading.value, check.unit);
  }
  if (!measurement.costs.empty()) {
    text.blank_line();
    text.line("", say("What measuring costs the phone"));
  }
  for (const Cost& cost : measurement.costs) row(cost.title, cost.value, cost.unit);
  if (!measurement.notes.empty() || measurement.simulated) text.blank_line();
  for (const Message& note : measurement.notes) text.line("", note);
  if (measurement.simulated)
    text.line("", say("The phone is simulated, so this proves nothing of a real one."));
  return text.take();
}

std::string to_json(const Measurement& measurement) {
  Json excerpts = Json::object();
  for (const auto& [name, text] : measurement.excerpts) excerpts.set(name, text);
  return for_others(json_document({{"ok", measurement.ok()},
                                   {"platform", measurement.platform},
                                   {"model", text_or_null(measurement.model)},
                                   {"os", text_or_null(measurement.os)},
                                   {"connection", measurement.connection},
                                   {"simulated", measurement.simulated},
                                   {"checks", Json::array_of(measurement.checks, cross_check_json)},
                                   {"costs", Json::array_of(measurement.costs, cost_json)},
                                   {"notes", Json::array_of(measurement.notes)},
                                   {"excerpts", excerpts}}));
}

}  // namespace frameowl::phones
