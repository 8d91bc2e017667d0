#include "recording/reader.h"

#include <fmt/core.h>
#include <sqlite3.h>
#include <zstd.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <limits>
#include <mutex>
#include <set>

#include "base/error.h"
#include "base/parallel.h"
#include "os/output_file.h"
#include "recording/event_codec.h"
#include "recording/live_file.h"
#include "recording/schema.h"

namespace frameowl::recording {
namespace {

constexpr std::string_view kSqliteMagic("SQLite format 3\0", 16);
constexpr std::size_t kApplicationIdOffset = 68;
constexpr std::size_t kMaxBatchBytes = std::size_t{512} << 20;
// Values in memory: some three weeks of a hundred series.
constexpr std::size_t kMaxCells = 200'000'000;
constexpr std::size_t kMaxReasons = 256;

// Measured keeps only a view of its reason.
std::string_view lasting(std::string_view reason) {
  static std::mutex mutex;
  static auto& reasons = *new std::set<std::string, std::less<>>;
  const std::lock_guard lock(mutex);
  const auto known = reasons.find(reason);
  return known != reasons.end() ? *known : *reasons.emplace(reason).first;
}

// Far enough from the ends of the type for times to be added and subtracted.
Nanos time_at(const Statement& row, int column, const Database& database) {
  const Nanos time = row.integer(column);
  if (time < -kMaxTime / 2 || time > kMaxTime / 2) database.damaged("a time is out of range");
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
    if (row.integer(0) != std::ssize(keys)) database.damaged("a series is missing");
    keys.push_back({row.text(1), row.text(2)});
  }
  return keys;
}

std::size_t series_index(const Statement& row, int column, std::size_t count, const Database& database) {
  const auto index = static_cast<std::size_t>(row.integer(column));
  if (index >= count) database.damaged("a sample has no series");
  return index;
}

std::uint8_t reason_index(Series& series, std::string_view reason, const Database& database) {
  auto& names = series.reason_names;
  const auto known = std::find(names.begin() + 2, names.end(), reason);
  if (known != names.end()) return known - names.begin();
  if (names.size() == kMaxReasons) database.damaged("a series has too many reasons");
  names.push_back(lasting(reason));
  return names.size() - 1;
}

void read_samples(const Database& database, Nanos after, Recording& recording) {
  std::vector<SeriesKey> keys = read_keys(database);
  for (std::size_t i = recording.series.size(); i < keys.size(); ++i) {
    recording.series.push_back({std::move(keys[i])});
  }
  Statement row(
      database,
      "SELECT time_ns, series, coalesce(value, reason), value IS NULL FROM samples WHERE time_ns > ?");
  const std::vector<Nanos>& ticks = recording.ticks;
  std::size_t tick = 0;
  std::size_t cells = 0;
  for (row.with(after); row.step();) {
    const Nanos time = row.integer(0);
    while (tick < ticks.size() && ticks[tick] < time) ++tick;
    if (tick == ticks.size() || ticks[tick] != time) database.damaged("a sample has no tick");
    Series& series = recording.series[series_index(row, 1, recording.series.size(), database)];
    if (series.values.empty()) series.first_tick = tick;
    const std::size_t place = tick - series.first_tick;
    if (place != series.values.size()) {
      cells += place - series.values.size();
      if (place < series.values.size() || cells > kMaxCells) {
        database.damaged("its samples are out of order");
      }
      series.values.resize(place, NAN);
      series.reasons.resize(place, 1);
    }
    const bool missing = row.integer(3) != 0;
    series.values.push_back(missing ? NAN : row.real(2));
    series.reasons.push_back(missing ? reason_index(series, row.bytes(2), database) : 0);
  }
}

void read_frames(const Database& database, Nanos after, Nanos until, std::vector<Present>& frames) {
  const std::ptrdiff_t known = std::ssize(frames);
  Statement row(database,
                "SELECT time_ns, frame_time_ns, slack_ns FROM frames WHERE tick_ns > ? AND tick_ns <= ?");
  for (row.with(after, until); row.step();) frames.push_back(frame_of(row, database));
  // A new measure of the phone's clock can move frames back a little.
  const auto added = frames.begin() + known;
  if (std::ranges::is_sorted(known > 0 ? added - 1 : added, frames.end(), {}, &Present::time)) return;
  std::ranges::stable_sort(added, frames.end(), {}, &Present::time);
  std::ranges::inplace_merge(frames, added, {}, &Present::time);
}

std::string unpack(std::string_view packed, const Database& database) {
  const unsigned long long size = ZSTD_getFrameContentSize(packed.data(), packed.size());
  if (size > kMaxBatchBytes) database.damaged("its raw events cannot be unpacked");
  std::string events(size, '\0');
  if (ZSTD_decompress(events.data(), events.size(), packed.data(), packed.size()) != size) {
    database.damaged("its raw events cannot be unpacked");
  }
  return events;
}

Database::Mode mode_at_rest(const std::string& file) {
  std::error_code ignored;
  if (!std::filesystem::exists(file + "-wal", ignored)) return Database::Mode::kReadStill;
  return std::filesystem::exists(file + "-shm", ignored) ? Database::Mode::kReadLive
                                                         : Database::Mode::kReadCopy;
}

void require_known_format(const Database& database, const std::string& path) {
  Statement header(database, "PRAGMA application_id");
  if (!header.step() || header.integer(0) != kApplicationId) database.foreign();
  Statement version(database, "PRAGMA user_version");
  if (version.step() && version.integer(0) != kFormatVersion) {
    throw Error(Error::Kind::kInput,
                fmt::format("{} has format version {}, and this Frameowl reads version {}", path,
                            version.integer(0), kFormatVersion),
                "Install the Frameowl that made it, or a newer one.");
  }
}

}  // namespace

bool looks_like_recording(std::string_view head) {
  return head.starts_with(kSqliteMagic) &&
         head.substr(std::min(kApplicationIdOffset, head.size()), 4) == "FOwl";
}

Reader::Reader(const std::string& path) : path_(path) {
  std::error_code failure;
  const std::string file = std::filesystem::canonical(path, failure);
  if (failure || !std::filesystem::is_regular_file(file, failure)) {
    throw Error(
        Error::Kind::kInput,
        fmt::format("cannot read {}: {}", path, failure ? failure.message() : "it is not a plain file"),
        "Give the path of a file that `frameowl record` made.");
  }
  // Asked first: a recorder that ends meanwhile has by then stored how it ended.
  const bool running = is_running(path);
  database_ = std::make_unique<Database>(path, running ? Database::Mode::kReadLive : mode_at_rest(file));
  database_->run("PRAGMA query_only = ON; BEGIN");
  require_known_format(*database_, path);
  info_ = read_info(*database_);
  if (info_.state == RecordingInfo::State::kRunning) {
    if (!running) info_.state = RecordingInfo::State::kInterrupted;
    Statement last(*database_, "SELECT max(time_ns) FROM ticks");
    if (last.step()) info_.duration = last.integer(0);
  }
  if (std::min(info_.duration, info_.plan.start) < 0 ||
      std::max(info_.duration, info_.plan.start) > kMaxTime / 2) {
    database_->damaged("a time is out of range");
  }
}

Reader::~Reader() = default;

Recording Reader::read_all() const {
  Recording recording;
  std::optional<Nanos> read_until;
  read_on(recording, read_until);
  return recording;
}

void Reader::read_on(Recording& recording, std::optional<Nanos>& read_until) const {
  const Database& database = *database_;
  recording.path = path_;
  recording.info = info_;
  recording.marks = marks();
  recording.attachments = attachments();
  const Nanos after = read_until.value_or(std::numeric_limits<Nanos>::min());
  Statement tick(database,
                 "SELECT time_ns, NOT closing OR EXISTS (SELECT 1 FROM samples WHERE samples.time_ns = "
                 "ticks.time_ns) FROM ticks WHERE time_ns > ? ORDER BY time_ns");
  for (tick.with(after); tick.step();) {
    read_until = time_at(tick, 0, database);
    if (tick.integer(1) != 0) recording.ticks.push_back(*read_until);
  }
  // The two long tables are read side by side, and a connection serves one thread.
  const Reader beside(path_);
  parallel_for(2, core_count(), [&](std::size_t job) {
    if (job == 0) read_samples(database, after, recording);
    if (job == 1) read_frames(*beside.database_, after, read_until.value_or(after), recording.frames);
  });
}

void Reader::for_each_tick(const std::function<void(const Tick&)>& visit, Interval window) const {
  const Database& database = *database_;
  const std::vector<SeriesKey> keys = read_keys(database);
  std::multimap<Nanos, Mark> derived;
  Statement mark(database,
                 "SELECT tick_ns, time_ns, kind, text FROM marks WHERE tick_ns NOT NULL ORDER BY rowid");
  while (mark.step()) derived.emplace(mark.integer(0), Mark{mark.integer(1), mark.text(2), mark.text(3)});

  Statement row(database,
                "SELECT time_ns, closing FROM ticks WHERE time_ns >= ? AND time_ns < ? ORDER BY time_ns");
  Statement sample(database,
                   "SELECT series, value, reason, policy, formula, source_id, age_ns, novel FROM samples "
                   "LEFT JOIN receipts USING (time_ns, series) WHERE time_ns = ? ORDER BY series");
  Statement frame(database,
                  "SELECT time_ns, frame_time_ns, slack_ns FROM frames WHERE tick_ns = ? ORDER BY position");
  for (row.with(window.start, window.end); row.step();) {
    Tick tick{.time = time_at(row, 0, database), .closing = row.integer(1) != 0};
    for (sample.with(tick.time); sample.step();) {
      Sample& added = tick.samples.emplace_back();
      added.series = keys[series_index(sample, 0, keys.size(), database)];
      added.value = sample.is_null(1) ? Measured::missing(lasting(sample.bytes(2))) : sample.real(1);
      if (sample.is_null(3)) continue;
      added.receipt = {sample.text(3), sample.text(4), sample.text(5), sample.optional_integer(6),
                       sample.integer(7) != 0};
    }
    for (frame.with(tick.time); frame.step();) tick.frames.push_back(frame_of(frame, database));
    for (auto [next, end] = derived.equal_range(tick.time); next != end; ++next)
      tick.marks.push_back(next->second);
    visit(tick);
  }
}

void Reader::for_each_entry(const std::function<void(const RawEvent&)>& on_event,
                            const std::function<void(const Tick&)>& on_tick) const {
  Statement batch(*database_, "SELECT after_tick_ns, packed FROM raw_events ORDER BY id");
  bool has_batch = batch.step();
  const auto feed_before = [&](Nanos tick) {
    for (; has_batch && batch.integer(0) < tick; has_batch = batch.step()) {
      if (!for_each_event(unpack(batch.bytes(1), *database_), on_event)) {
        database_->damaged("a raw event cannot be decoded");
      }
    }
  };
  for_each_tick([&](const Tick& tick) {
    feed_before(tick.time);
    on_tick(tick);
  });
  feed_before(kMaxTime);
}

std::vector<Mark> Reader::marks() const {
  std::vector<Mark> marks;
  Statement row(*database_, "SELECT time_ns, kind, text FROM marks ORDER BY time_ns, rowid");
  while (row.step()) marks.push_back({time_at(row, 0, *database_), row.text(1), row.text(2)});
  return marks;
}

std::vector<Attachment> Reader::attachments() const {
  std::vector<Attachment> attachments;
  Statement row(*database_,
                "SELECT id, time_ns, kind, description, length(bytes) FROM attachments ORDER BY time_ns");
  while (row.step()) {
    attachments.push_back({row.integer(0), time_at(row, 1, *database_), row.text(2), row.text(3),
                           static_cast<std::size_t>(row.integer(4))});
  }
  return attachments;
}

void Reader::copy_to(const std::string& path) const {
  write_output(path, "");
  const Database copy(path, Database::Mode::kWrite);
  sqlite3_backup* const backup = sqlite3_backup_init(copy.handle(), "main", database_->handle(), "main");
  if (backup != nullptr) sqlite3_backup_step(backup, -1);
  if (backup == nullptr || sqlite3_backup_finish(backup) != SQLITE_OK) copy.fail();
  copy.run("PRAGMA journal_mode = DELETE");
}

std::string Reader::attachment_bytes(std::int64_t id) const {
  Statement row(*database_, "SELECT bytes FROM attachments WHERE id = ?");
  if (row.with(id).step()) return row.text(0);
  throw Error(Error::Kind::kUsage, fmt::format("{} has no attachment {}", path_, id),
              "`frameowl analyze` lists those that it has.");
}

}  // namespace frameowl::recording
