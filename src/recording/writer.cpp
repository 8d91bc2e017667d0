#include "recording/writer.h"

#include <fmt/core.h>
#include <sqlite3.h>
#include <zstd.h>

#include <cmath>
#include <filesystem>

#include "base/clock.h"
#include "base/error.h"
#include "os/draft_path.h"
#include "os/output_file.h"
#include "recording/event_codec.h"
#include "recording/schema.h"

namespace frameowl::recording {
namespace {

constexpr std::size_t kBatchBytes = 1 << 20;
constexpr int kCompressionLevel = 1;
// The log is folded into the file this often, so that a copy without its log lacks little.
constexpr Nanos kFoldPeriod = 400 * kMillisecond;

void remove_with_logs(const std::string& path) {
  std::error_code ignored;
  for (const char* suffix : {"", "-wal", "-shm", "-journal"}) std::filesystem::remove(path + suffix, ignored);
}

// With a write-ahead log, readers never hold up the writer.
Database new_database(const std::string& path, const RecordingInfo& info) {
  write_output(path, "");
  Database database(path, Database::Mode::kWrite);
  database.run("PRAGMA synchronous = NORMAL; PRAGMA cache_size = -512; BEGIN");
  create_tables(database);
  write_info(database, info);
  database.run("COMMIT; PRAGMA journal_mode = WAL; PRAGMA journal_size_limit = 4000000");
  return database;
}

void require_no_file(const std::string& path, bool replace) {
  std::error_code ignored;
  const auto status = std::filesystem::status(path, ignored);
  if (path == "-" || (exists(status) && !is_regular_file(status))) {
    throw Error(Error::Kind::kUsage, fmt::format("{} is not a plain file", path),
                "A recording is a database, which cannot be streamed. Give the name of a file to write.");
  }
  if (exists(status) && !replace) {
    throw Error(Error::Kind::kUsage, fmt::format("{} exists already", path),
                "Give another name, or --force to replace it.");
  }
}

}  // namespace

class Writer::File {
 public:
  File(const std::string& path, const RecordingInfo& info) : database(new_database(path, info)) { begin(); }

  // A transaction is always open, so that no other program can take the lock and end the recording.
  void begin() const { database.run("BEGIN IMMEDIATE"); }

  std::int64_t series_id(const SeriesKey& key) {
    const auto [entry, is_new] = series_ids.try_emplace(key, std::ssize(series_ids));
    if (is_new) new_series.with(entry->second, key.metric, key.instance).step();
    return entry->second;
  }

  void add(Nanos time, const Sample& sample) {
    const std::int64_t series = series_id(sample.series);
    if (sample.value && std::isfinite(*sample.value)) {
      new_sample.with(time, series, *sample.value, nullptr).step();
    } else {
      new_sample.with(time, series, nullptr, sample.value ? "not-a-number" : sample.value.reason()).step();
    }
    if (const auto& receipt = sample.receipt) {
      new_receipt
          .with(time, series, receipt->policy, receipt->formula, receipt->source_id, receipt->age,
                std::int64_t{receipt->novel})
          .step();
    }
  }

  void flush_events() {
    if (events.empty()) return;
    packed.resize(ZSTD_compressBound(events.size()));
    const std::size_t size = ZSTD_compressCCtx(compressor.get(), packed.data(), packed.size(), events.data(),
                                               events.size(), kCompressionLevel);
    if (ZSTD_isError(size) != 0) throw std::bad_alloc();
    new_events.with(last_tick, Blob{{packed.data(), size}}).step();
    events.clear();
  }

  void commit() {
    flush_events();
    database.run("COMMIT");
    if (steady_now() - last_fold < kFoldPeriod) return;
    database.try_run("PRAGMA wal_checkpoint(PASSIVE)");
    last_fold = steady_now();
  }

  Database database;
  Statement new_tick{database, "INSERT INTO ticks VALUES (?, ?)"};
  Statement new_series{database, "INSERT INTO series VALUES (?, ?, ?)"};
  Statement new_sample{database, "INSERT OR IGNORE INTO samples VALUES (?, ?, ?, ?)"};
  Statement new_receipt{database, "INSERT OR IGNORE INTO receipts VALUES (?, ?, ?, ?, ?, ?, ?)"};
  Statement new_frame{database, "INSERT INTO frames VALUES (?, ?, ?, ?, ?)"};
  Statement new_mark{database, "INSERT INTO marks VALUES (?, ?, ?, ?)"};
  Statement new_attachment{database, "INSERT INTO attachments VALUES (NULL, ?, ?, ?, ?)"};
  Statement new_events{database, "INSERT INTO raw_events VALUES (NULL, ?, ?)"};
  std::unique_ptr<ZSTD_CCtx, std::size_t (*)(ZSTD_CCtx*)> compressor{ZSTD_createCCtx(), ZSTD_freeCCtx};
  std::map<SeriesKey, std::int64_t> series_ids;
  std::string events;
  std::string packed;
  Nanos last_tick = 0;
  Nanos last_fold = 0;
};

void require_free_path(const std::string& path, bool replace) {
  if (path == "-") require_no_file(path, replace);
  const LiveFile probe(path);
  require_no_file(path, replace);
}

Writer::Writer(const std::string& path, const RecordingInfo& info, bool replace)
    : live_file_(std::make_unique<LiveFile>(path)) {
  require_no_file(path, replace);
  RecordingInfo running = info;
  running.state = RecordingInfo::State::kRunning;
  // A link stays one, or it would lead away from the live file.
  const std::string target = follow_links(path).value_or(path);
  remove_with_logs(target);
  try {
    file_ = std::make_unique<File>(target, running);
  } catch (const Error& error) {
    remove_with_logs(target);
    throw Error(error.kind(), error.what(),
                "Nothing was recorded. Make room on the disk, or record to another.");
  }
}

Writer::~Writer() = default;

void Writer::add(const RawEvent& event) {
  append_event(event, file_->events);
  if (file_->events.size() >= kBatchBytes) file_->flush_events();
}

void Writer::add(const Tick& tick) {
  File& file = *file_;
  file.flush_events();
  file.last_tick = tick.time;
  file.new_tick.with(tick.time, std::int64_t{tick.closing}).step();
  for (const Sample& sample : tick.samples) file.add(tick.time, sample);
  std::int64_t position = 0;
  for (const Present& frame : tick.frames) {
    file.new_frame.with(tick.time, position++, frame.time, frame.frame_time, frame.slack).step();
  }
  for (const Mark& mark : tick.marks) file.new_mark.with(tick.time, mark.time, mark.kind, mark.text).step();
}

void Writer::add(const Mark& mark) { file_->new_mark.with(nullptr, mark.time, mark.kind, mark.text).step(); }

std::int64_t Writer::attach(const Attachment& attachment, std::string_view bytes) {
  file_->new_attachment.with(attachment.time, attachment.kind, attachment.description, Blob{bytes}).step();
  return sqlite3_last_insert_rowid(file_->database.handle());
}

void Writer::update(const RecordingInfo& info) { write_info(file_->database, info); }

void Writer::commit() {
  file_->commit();
  file_->begin();
}

void Writer::finish(const RecordingInfo& info) {
  RecordingInfo last = info;
  if (last.state == RecordingInfo::State::kRunning) last.state = RecordingInfo::State::kFinished;
  update(last);
  file_->last_fold = 0;
  file_->commit();
  // Other programs can then open it in a read-only folder.
  file_->database.try_run("PRAGMA journal_mode = DELETE");
  file_.reset();
  live_file_.reset();
}

}  // namespace frameowl::recording
