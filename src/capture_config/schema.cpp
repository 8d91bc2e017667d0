#include "capture_config/schema.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "capture_config/tables.h"
#include "capture_config/tokens.h"

namespace frameowl::config {
namespace {

// The table starts at v3.0. Android 10 branched half a year before it, and lacks these.
constexpr std::string_view kFieldsAfterAndroid10 =
    "DataSourceConfig.gpu_counter_config DataSourceConfig.java_hprof_config "
    "DataSourceConfig.perf_event_config "
    "DataSourceConfig.stop_timeout_ms DataSourceConfig.vulkan_memory_config FtraceConfig.compact_sched "
    "HeapprofdConfig.block_client_timeout_us HeapprofdConfig.dump_at_max HeapprofdConfig.idle_allocations "
    "HeapprofdConfig.no_running HeapprofdConfig.no_startup TraceConfig.data_source_stop_timeout_ms "
    "TraceConfig.trace_uuid_lsb TraceConfig.trace_uuid_msb";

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
  for (const std::string_view path : words_of(kFieldsAfterAndroid10)) {
    const std::size_t dot = path.find('.');
    messages.at(path.substr(0, dot)).at(path.substr(dot + 1)).releases.first =
        android_version(11).perfetto.first;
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
