#include "import/dumpsys/thermal.h"

#include <algorithm>

#include "import/dumpsys/text.h"

namespace frameowl::dumpsys {
namespace {

// Of a row such as Temperature{mValue=35.9, mType=3, mName=skin, mStatus=0}.
std::optional<double> field(std::string_view row, std::string_view name) {
  const std::size_t at = row.find(name);
  if (at == kNotFound) return std::nullopt;
  row.remove_prefix(at + name.size());
  return to_real(row.substr(0, row.find_first_of(",}")));
}

void add_sensor(std::string_view row, Thermal& thermal) {
  const auto type = field(row, "mType=");
  const auto celsius = field(row, "mValue=");
  // An absent sensor reads 0, NaN or less.
  if (!celsius || *celsius <= 0 || *celsius > 200) return;
  if (type == 0) thermal.cpu = std::max(thermal.cpu, celsius);
  if (type == 1) thermal.gpu = std::max(thermal.gpu, celsius);
  if (type == 3) thermal.skin = std::max(thermal.skin, celsius);
}

}  // namespace

Thermal parse_thermal(std::string_view text) {
  Thermal thermal;
  const auto status = first_count(after_label(text, "Thermal Status:"));
  if (status && *status <= 6 && after_label(text, "HAL Ready:") != "false") {
    thermal.status = static_cast<double>(*status);
  }
  // The list of cached temperatures, which looks the same, can be hours old.
  bool current = false;
  for (const std::string_view line : trimmed_lines(text)) {
    if (!line.starts_with("Temperature{")) {
      current = line.starts_with("Current temperatures from HAL");
    } else if (current) {
      add_sensor(line, thermal);
    }
  }
  return thermal;
}

}  // namespace frameowl::dumpsys
