#include <sqlite3.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "base/parallel.h"
#include "os/output_file.h"
#include "recording/block_file.h"
#include "recording/errors.h"
#include "recording/facts.h"
#include "recording/sqlite/tables.h"

namespace frameowl::recording {
namespace {

constexpr std::string_view kSqliteMagic("SQLite format 3\0", 16);
constexpr std::size_t kApplicationIdOffset = 68;

void require_that(bool condition, const Database& database, Message (*detail)()) {
  if (!condition) throw damaged(database.path(), detail());
}

Message time_out_of_range() { return say("a time is out of range"); }
Message rows_do_not_fit() { return say("its tables do not fit together"); }

Nanos time_at(const Statement& row, int column, const Database& database) {
  const Nanos time = row.integer(column);
  require_that(is_stored_time(time), database, time_out_of_range);
  return time;
}

Present frame_of(const Statement& row, const Database& database) {
  const auto optional_time = [&](int column) {
    return row.is_null(column) ? std::nullopt : std::optional(time_at(row, column, database));
  };
  return {time_at(row, 0, database), optional_time(1), optional_time(2)};
}

std::vector<SeriesKey> read_keys(const Database& database) {
  std::vector<SeriesKey> keys;
  Statement row(database, "SELECT id, metric, instance FROM series ORDER BY id");
  while (row.step()) {
    require_that(row.integer(0) == std::ssize(keys), database, rows_do_not_fit);
    keys.push_back({row.text(1), row.text(2)});
  }
  return keys;
}

std::size_t series_index(const Statement& row, int column, std::size_t count, const Database& database) {
  const auto index = static_cast<std::size_t>(row.integer(column));
  require_that(index < count, database, rows_do_not_fit);
  return index;
}

void read_samples(const Database& database, Recording& recording) {
  for (SeriesKey& key : read_keys(database)) recording.series.push_back({std::move(key)});
  Statement row(database, "SELECT time_ns, series, coalesce(value, reason), value IS NULL FROM samples");
  const std::vector<Nanos>& ticks = recording.ticks;
  SeriesFiller filler(database.path());
  std::size_t tick = 0;
  while (row.step()) {
    const Nanos time = row.integer(0);
    while (tick < ticks.size() && ticks[tick] < time) ++tick;
    require_that(tick < ticks.size() && ticks[tick] == time, database, rows_do_not_fit);
    const Measured value = row.integer(3) != 0 ? Measured::missing(row.bytes(2)) : row.real(2);
    require_that(!value || std::isfinite(*value), database, rows_do_not_fit);
    filler.add(recording.series[series_index(row, 1, recording.series.size(), database)], tick, value);
  }
}

// Each belongs to a tick, in which they are numbered and in order, and none is from long after it.
void read_presents(const Database& database, const std::vector<Nanos>& ticks, std::vector<Present>& frames) {
  constexpr Nanos kLongestStop = 60 * kSecond;
  Statement row(database, "SELECT time_ns, frame_time_ns, slack_ns, tick_ns, position FROM frames");
  std::optional<Nanos> tick;
  std::int64_t position = 0;
  while (row.step()) {
    const Present frame = frame_of(row, database);
    if (row.integer(3) != tick) {
      tick = row.integer(3);
      position = 0;
      require_that(std::ranges::binary_search(ticks, *tick), database, rows_do_not_fit);
    }
    const bool follows =
        (position == 0 || frame.time >= frames.back().time) && frame.frame_time.value_or(1) > 0;
    require_that(row.integer(4) == position++ && follows && frame.time < *tick + kLongestStop, database,
                 rows_do_not_fit);
    frames.push_back(frame);
  }
}

class TableStore final : public Store {
 public:
  explicit TableStore(const std::string& path) : database_(path, mode_for(path)) {
    Statement version(database_, "PRAGMA user_version");
    if (version.step() && version.integer(0) != 1)
      throw unknown_version(path, version.integer(0), kFormatVersion);
  }

  RecordingInfo info() const override { return read_info(database_); }

  Nanos last_tick() const override {
    Statement last(database_, "SELECT max(time_ns) FROM ticks");
    return last.step() ? last.integer(0) : 0;
  }

  // No such file grows any more.
  void read_on(Recording& recording, std::optional<std::int64_t>& progress) const override {
    if (std::exchange(progress, 0)) return;
    recording.attachments = attachments();
    Statement mark(database_, "SELECT time_ns, kind, text FROM marks ORDER BY rowid");
    while (mark.step()) recording.marks.push_back({time_at(mark, 0, database_), mark.text(1), mark.text(2)});
    std::vector<Nanos> all_ticks;
    Statement tick(database_,
                   "SELECT time_ns, NOT closing OR EXISTS (SELECT 1 FROM samples WHERE samples.time_ns = "
                   "ticks.time_ns) FROM ticks");
    while (tick.step()) {
      all_ticks.push_back(time_at(tick, 0, database_));
      if (tick.integer(1) != 0) recording.ticks.push_back(all_ticks.back());
    }
    // The long jobs are done side by side, and a connection serves one thread.
    parallel_for(3, core_count(), [&](std::size_t job) {
      const Database own(database_.path(), database_.mode());
      if (job == 0) require_sound(own);
      if (job == 1) read_samples(own, recording);
      if (job == 2) read_presents(own, all_ticks, recording.frames);
    });
  }

  void for_each_tick(const TickVisitor& visit, Interval window) const override {
    const std::vector<SeriesKey> keys = read_keys(database_);
    std::multimap<Nanos, Mark> derived;
    Statement mark(database_,
                   "SELECT tick_ns, time_ns, kind, text FROM marks WHERE tick_ns NOT NULL ORDER BY rowid");
    while (mark.step()) derived.emplace(mark.integer(0), Mark{mark.integer(1), mark.text(2), mark.text(3)});

    Statement row(database_,
                  "SELECT time_ns, closing FROM ticks WHERE time_ns >= ? AND time_ns < ? ORDER BY time_ns");
    Statement sample(database_,
                     "SELECT series, value, reason, policy, formula, source_id, age_ns, novel FROM samples "
                     "LEFT JOIN receipts USING (time_ns, series) WHERE time_ns = ? ORDER BY series");
    Statement frame(
        database_, "SELECT time_ns, frame_time_ns, slack_ns FROM frames WHERE tick_ns = ? ORDER BY position");
    for (row.with(window.start, window.end); row.step();) {
      Tick tick{.time = time_at(row, 0, database_), .closing = row.integer(1) != 0};
      for (sample.with(tick.time); sample.step();) {
        Sample& added = tick.samples.emplace_back();
        added.series = keys[series_index(sample, 0, keys.size(), database_)];
        added.value = sample.is_null(1) ? Measured::missing(lasting(sample.bytes(2))) : sample.real(1);
        if (sample.is_null(3)) continue;
        added.receipt = {sample.text(3), sample.text(4), sample.text(5), sample.optional_integer(6),
                         sample.integer(7) != 0};
      }
      for (frame.with(tick.time); frame.step();) tick.frames.push_back(frame_of(frame, database_));
      for (auto [next, end] = derived.equal_range(tick.time); next != end; ++next)
        tick.marks.push_back(next->second);
      visit(tick);
    }
  }

  void for_each_entry(const EventsVisitor& on_events, const TickVisitor& on_tick) const override {
    require_sound(database_);
    Statement batch(database_, "SELECT after_tick_ns, packed FROM raw_events ORDER BY id");
    bool has_batch = batch.step();
    const auto feed_before = [&](Nanos tick) {
      for (; has_batch && batch.integer(0) < tick; has_batch = batch.step()) {
        const std::optional<std::string> events = unpacked(batch.bytes(1));
        if (!events) throw damaged(database_.path(), say("its raw events cannot be unpacked"));
        on_events(batch.integer(0), *events);
      }
    };
    const auto visit = [&](const Tick& tick) {
      feed_before(tick.time);
      on_tick(tick);
    };
    for_each_tick(visit, {0, kMaxTime});
    feed_before(kMaxTime);
  }

  std::vector<Attachment> attachments() const override {
    std::vector<Attachment> found;
    Statement row(database_, "SELECT id, time_ns, kind, description, length(bytes) FROM attachments");
    while (row.step()) {
      found.push_back({row.integer(0), time_at(row, 1, database_), row.text(2), row.text(3),
                       static_cast<std::size_t>(row.integer(4))});
    }
    return found;
  }

  std::optional<std::string> attachment_bytes(std::int64_t id) const override {
    Statement row(database_, "SELECT bytes FROM attachments WHERE id = ?");
    return row.with(id).step() ? std::optional(row.text(0)) : std::nullopt;
  }

  void copy_to(const std::string& path) const override {
    write_output(path, "");
    const Database copy(path, Database::Mode::kWrite);
    sqlite3_backup* const backup = sqlite3_backup_init(copy.handle(), "main", database_.handle(), "main");
    if (backup != nullptr) sqlite3_backup_step(backup, -1);
    if (backup == nullptr || sqlite3_backup_finish(backup) != SQLITE_OK) copy.fail();
    copy.run("PRAGMA journal_mode = DELETE");
  }

 private:
  Database database_;
};

}  // namespace

bool starts_as_format_1(std::string_view head) {
  return head.starts_with(kSqliteMagic) &&
         head.substr(std::min(kApplicationIdOffset, head.size()), 4) == "FOwl";
}

RecordingInfo read_info(const Database& database) {
  std::vector<Fact> facts;
  Statement row(database, "SELECT section, name, value FROM about ORDER BY rowid");
  while (row.step()) {
    Fact& fact = facts.emplace_back(Fact{row.text(0), row.text(1), row.integer(2)});
    if (!row.is_integer(2)) fact.value = row.text(2);
  }
  return info_of(facts);
}

void require_sound(const Database& database) {
  Statement check(database, "PRAGMA integrity_check(1)");
  if (!check.step() || check.bytes(0) != "ok") throw damaged(database.path(), say("its tables are broken"));
}

std::unique_ptr<Store> open_tables(const std::string& path) { return std::make_unique<TableStore>(path); }

}  // namespace frameowl::recording
