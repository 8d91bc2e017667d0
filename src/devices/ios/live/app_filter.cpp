#include "devices/ios/live/app_filter.h"

#include <algorithm>

namespace frameowl::devices::ios {
namespace {

constexpr std::size_t kMaxConnections = 4096;

constexpr std::string_view kBatteryKeys[] = {
    "CurrentCapacity", "IsCharging",  "ExternalConnected",       "InstantAmperage",    "Amperage",
    "Voltage",         "Temperature", "AppleRawCurrentCapacity", "AppleRawMaxCapacity"};

template <class Wanted>
RawValue entries_of(const RawValue& dictionary, const Wanted& wanted) {
  RawValue kept = RawValue::dictionary();
  for (std::size_t i = 0; i < dictionary.keys().size(); ++i) {
    if (wanted(dictionary.keys()[i])) kept.add(dictionary.keys()[i], dictionary.at(i));
  }
  return kept;
}

RawValue rows_of_process(const RawValue& rows, std::int64_t pid) {
  RawValue kept = RawValue::array();
  for (const RawValue& row : rows.items()) {
    RawValue cut = entries_of(row, [](const RawValue& key) { return key.text() != "Processes"; });
    if (const RawValue& processes = row["Processes"]; processes.has_keys()) {
      cut.add("Processes", entries_of(processes, [&](const RawValue& key) { return key.integer() == pid; }));
    }
    kept.push(row.has_keys() ? cut : row);
  }
  return kept;
}

}  // namespace

bool AppFilter::keep_connection(const RawValue& message, std::int64_t pid) {
  const RawValue& fields = message.at(1);
  if (message.at(0).integer() == 1 && fields.at(3).integer() == pid) {
    if (connections_.size() == kMaxConnections) connections_.erase(connections_.begin());
    connections_.insert(fields.at(6).integer().value_or(0));
    return true;
  }
  return message.at(0).integer() == 2 && connections_.contains(fields.at(9).integer().value_or(-1));
}

bool AppFilter::keep(RawEvent& event, const AppFollower& app) {
  // Unread, a trace's bytes may tell of any process, and only the loss counts.
  if (!event.decoded && (event.source == ios_events::kActivity || event.source == ios_events::kDisplay))
    event.value = RawValue::data({});
  if (!event.decoded) return true;
  if (event.source == ios_events::kAppState) return app.is_about_app(event.value.at(0));
  if (event.source == ios_events::kConnections) return keep_connection(event.value, app.pid());
  if (event.source == ios_events::kProcessControl) return event.selector.starts_with("processWithPID:");
  if (event.source == ios_events::kSysmon && event.selector.empty() && event.value.is_list()) {
    event.value = rows_of_process(event.value, app.pid());
  } else if (event.source == ios_events::kBattery) {
    event.value = entries_of(event.value, [](const RawValue& key) {
      return std::count(std::begin(kBatteryKeys), std::end(kBatteryKeys), key.text()) > 0;
    });
  }
  return true;
}

}  // namespace frameowl::devices::ios
