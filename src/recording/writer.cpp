#include "recording/writer.h"

#include <algorithm>
#include <filesystem>

#include "os/draft_path.h"
#include "os/system_reason.h"
#include "recording/block_codec.h"
#include "recording/block_file.h"
#include "recording/errors.h"
#include "recording/event_codec.h"

namespace frameowl::recording {
namespace {

constexpr std::size_t kBatchBytes = 1 << 20;
// The info and the series' keys are written again this often, so that damage to them costs no more than that.
constexpr Nanos kRepeatPeriod = 60 * kSecond;

// A link stays one.
std::string target_of(const std::string& path) { return follow_links(path).value_or(path).string(); }

}  // namespace

class Writer::File {
 public:
  explicit File(const std::string& path) : blocks(path) {}

  std::int64_t append(BlockKind kind, std::string_view content) {
    return blocks.append(kind, last_tick, content);
  }

  void store_info(const RecordingInfo& info) {
    info_ = encode_info(info);
    append(BlockKind::kInfo, info_);
  }

  void store_events() {
    if (!events.empty()) append(BlockKind::kEvents, events);
    events.clear();
  }

  void store(const Tick& tick) {
    store_events();
    if (tick.time - repeated_at_ >= kRepeatPeriod) {
      repeated_at_ = tick.time;
      append(BlockKind::kInfo, info_);
      series_.reset();
    }
    const std::vector<const Sample*> samples = in_order_of_first_sample(tick.samples);
    if (std::string series = encode_series(samples); series != series_) {
      series_offset_ = append(BlockKind::kSeries, series);
      series_ = std::move(series);
    }
    last_tick = tick.time;
    append(BlockKind::kTick, encode_tick(tick, samples, series_offset_));
  }

  BlockWriter blocks;
  std::string events;
  Nanos last_tick = 0;
  std::int64_t attachments = 0;

 private:
  // Each series once.
  std::vector<const Sample*> in_order_of_first_sample(const std::vector<Sample>& samples) {
    std::map<std::size_t, const Sample*> by_rank;
    for (const Sample& sample : samples) {
      by_rank.emplace(ranks_.try_emplace(sample.series, ranks_.size()).first->second, &sample);
    }
    std::vector<const Sample*> ordered;
    ordered.reserve(by_rank.size());
    for (const auto& entry : by_rank) ordered.push_back(entry.second);
    return ordered;
  }

  std::map<SeriesKey, std::size_t> ranks_;
  std::string info_;
  std::optional<std::string> series_;
  std::int64_t series_offset_ = 0;
  Nanos repeated_at_ = 0;
};

void require_free_path(const std::string& path, bool replace) {
  std::error_code ignored;
  const auto status = std::filesystem::status(path, ignored);
  if (path == "-" || (exists(status) && !is_regular_file(status))) {
    throw Error(
        Error::Kind::kUsage, say("{} is not a plain file", path),
        say("A recording is read while it is written, so it cannot be streamed. Give the name of a file "
            "to write."));
  }
  if (is_running(path)) {
    throw Error(Error::Kind::kUsage, say("{} is being recorded right now, by {}", path, recorder_of(path)),
                say("Stop that recording, or give this one another name."));
  }
  const std::filesystem::path folder =
      std::filesystem::absolute(target_of(path), ignored).parent_path() / ".";
  if (!may_write(folder.string())) throw cannot_begin(path, system_reason());
  if (exists(status) && !replace) {
    throw Error(Error::Kind::kUsage, say("{} exists already", path),
                say("Give another name, or --force to replace it."));
  }
}

void remove_recording(const std::string& path) {
  std::error_code ignored;
  for (const char* suffix : {"", "-live", "-wal", "-shm"}) std::filesystem::remove(path + suffix, ignored);
}

Writer::Writer(const std::string& path, const RecordingInfo& info, bool replace) {
  require_free_path(path, replace);
  const std::string target = target_of(path);
  if (replace) remove_recording(target);
  live_file_ = std::make_unique<LiveFile>(target);
  file_ = std::make_unique<File>(target);
  try {
    update(info);
    commit();
  } catch (const Error& error) {
    throw Error(error.kind(), error.cause(),
                say("Nothing was recorded. Make room on the disk, or record to another."));
  }
}

Writer::~Writer() = default;

void Writer::add(const RawEvent& event) {
  append_event(event, file_->events);
  if (file_->events.size() >= kBatchBytes) file_->store_events();
}

void Writer::add(const Tick& tick) { file_->store(tick); }

void Writer::add(const Mark& mark) { file_->append(BlockKind::kMark, encode_mark(mark)); }

std::int64_t Writer::attach(const Attachment& attachment, std::string_view bytes) {
  // They go first, as the disk may have no room for the attachment.
  file_->store_events();
  StoredAttachment stored{attachment, file_->append(BlockKind::kBytes, bytes)};
  stored.attachment.id = file_->attachments = std::max(attachment.id, file_->attachments + 1);
  stored.attachment.size = bytes.size();
  file_->append(BlockKind::kAttachment, encode_attachment(stored));
  return stored.attachment.id;
}

void Writer::update(const RecordingInfo& info) {
  RecordingInfo running = info;
  running.state = RecordingInfo::State::kRunning;
  file_->store_info(running);
}

void Writer::commit() {
  file_->store_events();
  file_->blocks.flush();
}

void Writer::finish(const RecordingInfo& info) {
  RecordingInfo last = info;
  if (last.state == RecordingInfo::State::kRunning) last.state = RecordingInfo::State::kFinished;
  file_->store_events();
  file_->store_info(last);
  file_->blocks.close();
  file_.reset();
  live_file_.reset();
}

}  // namespace frameowl::recording
