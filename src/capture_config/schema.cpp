#include "capture_config/schema.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "capture_config/tables.h"

namespace frameowl::config {
namespace {

Releases to_releases(std::string_view first, std::string_view last) {
  return {std::stoi(std::string(first)), std::stoi(std::string(last))};
}

// A name has several rows where its number or type changed. A text config sees only the name.
Releases joined(Releases a, Releases b) { return {std::min(a.first, b.first), std::max(a.last, b.last)}; }

std::map<std::string_view, Fields> read_messages() {
  std::map<std::string_view, Fields> messages;
  for (const std::string_view line : lines_of(kFieldTable)) {
    const Words cells = words_of(line);
    const Field row{cells[2] == "repeated", cells[3], to_releases(cells[4], cells[5])};
    Field& field = messages[cells[0]].try_emplace(cells[1], row).first->second;
    const Releases releases = joined(field.releases, row.releases);
    if (row.releases.last > field.releases.last) field = row;
    field.releases = releases;
  }
  return messages;
}

std::map<std::string_view, EnumValues> read_enums() {
  std::map<std::string_view, EnumValues> enums;
  for (const std::string_view line : lines_of(kEnumTable)) {
    const Words cells = words_of(line);
    const Releases row = to_releases(cells[1], cells[2]);
    EnumValues& values = enums[cells[0]];
    for (std::size_t cell = 3; cell < cells.size(); ++cell) {
      Releases& releases = values.try_emplace(cells[cell], row).first->second;
      releases = joined(releases, row);
    }
  }
  return enums;
}

using Places = std::map<std::string_view, std::vector<std::string>>;

Places find_places() {
  struct Place {
    std::string_view message;
    std::string opening;
    std::string closing;
  };
  std::vector<Place> queue = {{kRootMessage}};
  std::set<std::string_view> seen;
  Places places;
  for (std::size_t next = 0; next < queue.size(); ++next) {
    const Place place = queue[next];
    for (const auto& [field_name, field] : fields_of(place.message)) {
      places[field_name].push_back(fmt::format("{}{}{}", place.opening, field_name, place.closing));
      if (is_message(field.type) && seen.insert(field.type).second) {
        queue.push_back(
            {field.type, fmt::format("{}{} {{ ", place.opening, field_name), place.closing + " }"});
      }
    }
  }
  return places;
}

}  // namespace

const Fields& fields_of(std::string_view message) {
  static const std::map<std::string_view, Fields> messages = read_messages();
  static const Fields none;
  const auto found = messages.find(message);
  return found == messages.end() ? none : found->second;
}

const EnumValues* enum_values(std::string_view type) {
  static const std::map<std::string_view, EnumValues> enums = read_enums();
  const auto found = enums.find(type);
  return found == enums.end() ? nullptr : &found->second;
}

bool is_message(std::string_view type) { return type.front() <= 'Z' && enum_values(type) == nullptr; }

const std::vector<std::string>& places_of(std::string_view name) {
  static const Places places = find_places();
  static const std::vector<std::string> none;
  const auto found = places.find(name);
  return found == places.end() ? none : found->second;
}

}  // namespace frameowl::config
