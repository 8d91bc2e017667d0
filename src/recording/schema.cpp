#include "recording/schema.h"

#include <fmt/core.h>

#include <algorithm>

namespace frameowl::recording {
namespace {

constexpr const char* kTables = R"(
CREATE TABLE about (section TEXT NOT NULL, name TEXT NOT NULL, value NOT NULL);
CREATE TABLE ticks (time_ns INTEGER PRIMARY KEY, closing INTEGER NOT NULL);
CREATE TABLE series (id INTEGER PRIMARY KEY, metric TEXT NOT NULL, instance TEXT NOT NULL);
CREATE TABLE samples (
  time_ns INTEGER, series INTEGER, value REAL, reason TEXT,
  PRIMARY KEY (time_ns, series)) WITHOUT ROWID;
CREATE TABLE receipts (
  time_ns INTEGER, series INTEGER, policy TEXT, formula TEXT, source_id TEXT, age_ns INTEGER, novel INTEGER,
  PRIMARY KEY (time_ns, series)) WITHOUT ROWID;
CREATE TABLE frames (
  tick_ns INTEGER, position INTEGER, time_ns INTEGER NOT NULL, frame_time_ns INTEGER, slack_ns INTEGER,
  PRIMARY KEY (tick_ns, position)) WITHOUT ROWID;
CREATE TABLE marks (tick_ns INTEGER, time_ns INTEGER NOT NULL, kind TEXT NOT NULL, text TEXT NOT NULL);
CREATE TABLE attachments (
  id INTEGER PRIMARY KEY, time_ns INTEGER NOT NULL, kind TEXT NOT NULL, description TEXT NOT NULL,
  bytes BLOB NOT NULL);
CREATE TABLE raw_events (id INTEGER PRIMARY KEY, after_tick_ns INTEGER NOT NULL, packed BLOB NOT NULL);
CREATE VIEW sample_rows AS
  SELECT time_ns / 1e9 AS t, metric, nullif(instance, '') AS instance, value, reason
  FROM samples JOIN series ON series.id = samples.series;
)";

// Gives each field with its section and name, so that writing and reading cannot disagree.
template <class Info, class Visit>
void for_each_field(Info& info, const Visit& visit) {
  visit("phone", "platform", info.subject.platform);
  visit("phone", "id", info.subject.phone_id);
  visit("phone", "name", info.subject.phone_name);
  visit("phone", "model", info.subject.model);
  visit("phone", "os", info.subject.os);
  visit("phone", "connection", info.subject.connection);
  visit("phone", "simulated", info.subject.simulated);
  visit("app", "id", info.subject.app_id);
  visit("app", "name", info.subject.app_name);
  visit("app", "version", info.subject.app_version);
  visit("plan", "platform", info.plan.platform);
  visit("plan", "app_id", info.plan.app_id);
  visit("plan", "start_ns", info.plan.start);
  visit("plan", "metric", info.plan.metrics);
  visit("version", "", info.plan.versions);
  visit("run", "started_unix_ms", info.started_unix_ms);
  visit("run", "duration_ns", info.duration);
  visit("run", "state", info.state);
  visit("run", "warning", info.subject.warnings);
  visit("run", "failure", info.failures);
  visit("tag", "", info.tags);
}

using Texts = std::vector<std::string>;
using Table = std::map<std::string, std::string>;
constexpr std::string_view kStates[] = {"running", "finished", "interrupted"};

struct FieldWriter {
  Statement& insert;

  template <class Value>
  void operator()(std::string_view section, std::string_view name, const Value& value) const {
    if constexpr (std::is_same_v<Value, Texts>) {
      for (const std::string& text : value) (*this)(section, name, text);
    } else if constexpr (std::is_same_v<Value, Table>) {
      for (const auto& [key, text] : value) (*this)(section, key, text);
    } else if constexpr (std::is_enum_v<Value>) {
      (*this)(section, name, kStates[static_cast<std::size_t>(value)]);
    } else if constexpr (std::is_integral_v<Value>) {
      insert.with(section, name, static_cast<std::int64_t>(value)).step();
    } else {
      insert.with(section, name, std::string_view(value)).step();
    }
  }
};

struct FieldReader {
  const Statement& row;

  template <class Value>
  void operator()(std::string_view section, std::string_view name, Value& value) const {
    if (row.bytes(0) != section || (!name.empty() && row.bytes(1) != name)) return;
    if constexpr (std::is_same_v<Value, Texts>) {
      value.push_back(row.text(2));
    } else if constexpr (std::is_same_v<Value, Table>) {
      value[row.text(1)] = row.text(2);
    } else if constexpr (std::is_enum_v<Value>) {
      // A state that is not known counts as interrupted.
      value = static_cast<Value>(std::find(kStates, std::end(kStates) - 1, row.bytes(2)) - kStates);
    } else if constexpr (std::is_integral_v<Value>) {
      value = static_cast<Value>(row.integer(2));
    } else {
      value = row.text(2);
    }
  }
};

}  // namespace

void create_tables(const Database& database) {
  database.run(
      fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}", kApplicationId, kFormatVersion)
          .c_str());
  database.run(kTables);
}

void write_info(const Database& database, const RecordingInfo& info) {
  database.run("DELETE FROM about");
  Statement insert(database, "INSERT INTO about VALUES (?, ?, ?)");
  for_each_field(info, FieldWriter{insert});
  // Nothing reads it yet, but a later release may have to know who wrote a file.
  FieldWriter{insert}("run", "frameowl", std::string_view(FRAMEOWL_VERSION));
}

RecordingInfo read_info(const Database& database) {
  RecordingInfo info;
  Statement row(database, "SELECT section, name, value FROM about ORDER BY rowid");
  while (row.step()) for_each_field(info, FieldReader{row});
  return info;
}

}  // namespace frameowl::recording
