#include <map>

#include "recording/facts.h"
#include "recording/packing.h"
#include "recording/sqlite/tables.h"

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

class TickRows {
 public:
  explicit TickRows(const Database& database) : database_(database) {}

  void add(const Tick& tick) {
    new_tick_.with(tick.time, std::int64_t{tick.closing}).step();
    for (const Sample& sample : tick.samples) add(tick.time, sample);
    std::int64_t position = 0;
    for (const Present& frame : tick.frames) {
      new_frame_.with(tick.time, position++, frame.time, frame.frame_time.get(), frame.slack.get()).step();
    }
    for (const Mark& mark : tick.marks) add(tick.time, mark);
  }

  void add(std::optional<Nanos> tick, const Mark& mark) {
    new_mark_.with(tick, mark.time, mark.kind, mark.text).step();
  }

 private:
  void add(Nanos time, const Sample& sample) {
    const auto [entry, is_new] = series_ids_.try_emplace(sample.series, std::ssize(series_ids_));
    const std::int64_t series = entry->second;
    if (is_new) new_series_.with(series, sample.series.metric, sample.series.instance).step();
    if (sample.value) {
      new_sample_.with(time, series, *sample.value, nullptr).step();
    } else {
      new_sample_.with(time, series, nullptr, sample.value.reason()).step();
    }
    if (const auto& receipt = sample.receipt) {
      new_receipt_
          .with(time, series, receipt->policy, receipt->formula, receipt->source_id, receipt->age,
                std::int64_t{receipt->novel})
          .step();
    }
  }

  const Database& database_;
  Statement new_tick_{database_, "INSERT INTO ticks VALUES (?, ?)"};
  Statement new_series_{database_, "INSERT INTO series VALUES (?, ?, ?)"};
  Statement new_sample_{database_, "INSERT INTO samples VALUES (?, ?, ?, ?)"};
  Statement new_receipt_{database_, "INSERT INTO receipts VALUES (?, ?, ?, ?, ?, ?, ?)"};
  Statement new_frame_{database_, "INSERT INTO frames VALUES (?, ?, ?, ?, ?)"};
  Statement new_mark_{database_, "INSERT INTO marks VALUES (?, ?, ?, ?)"};
  std::map<SeriesKey, std::int64_t> series_ids_;
};

}  // namespace

// It gets no application id: without checksums and what format 2 added, it must not be judged as a recording.
void write_tables(const Store& store, const RecordingInfo& info, const std::vector<Mark>& marks,
                  const std::string& path) {
  const Database database(path, Database::Mode::kWrite);
  database.run("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA user_version = 1; BEGIN");
  database.run(kTables);
  Statement new_fact(database, "INSERT INTO about VALUES (?, ?, ?)");
  for (const Fact& fact : facts_of(info)) {
    std::visit([&](const auto& value) { new_fact.with(fact.section, fact.name, value).step(); }, fact.value);
  }
  TickRows rows(database);
  Statement new_events(database, "INSERT INTO raw_events VALUES (NULL, ?, ?)");
  Packer packer;
  store.for_each_entry(
      [&](Nanos after, std::string_view events) { new_events.with(after, Blob{packer.pack(events)}).step(); },
      [&](const Tick& tick) { rows.add(tick); });
  for (const Mark& mark : marks) {
    if (mark.by_user()) rows.add(std::nullopt, mark);
  }
  Statement new_attachment(database, "INSERT INTO attachments VALUES (?, ?, ?, ?, ?)");
  for (const Attachment& one : store.attachments()) {
    const std::string bytes = store.attachment_bytes(one.id).value_or("");
    new_attachment.with(one.id, one.time, one.kind, one.description, Blob{bytes}).step();
  }
  database.run("COMMIT");
}

}  // namespace frameowl::recording
