#include "recording/reader.h"

#include <algorithm>
#include <filesystem>

#include "base/naming_errors.h"
#include "base/privacy.h"
#include "os/input_file.h"
#include "os/system_reason.h"
#include "recording/block_file.h"
#include "recording/errors.h"
#include "recording/event_codec.h"
#include "recording/facts.h"
#include "recording/sqlite/tables.h"
#include "recording/store.h"

namespace frameowl::recording {
namespace {

constexpr std::size_t kHeadBytes = 100;

std::unique_ptr<Store> open_store(const std::string& path) {
  std::error_code failure;
  if (!std::filesystem::is_regular_file(path, failure)) {
    throw unreadable(path, failure ? system_reason(failure) : say("it is not a plain file"));
  }
  const std::string head =
      naming_errors(path, [&] { return std::string(open_file(path)->peek(kHeadBytes)); });
  if (!looks_like_recording(head)) throw foreign(path);
  return starts_as_block_file(head) ? open_blocks(path) : open_tables(path);
}

// Its texts may quote a command or an error of the computer that recorded it.
void note_what_is_private(const RecordingInfo& info, const std::string& path) {
  const Subject& subject = info.subject;
  keep_phone_private(subject.phone_id, subject.phone_name == subject.model ? "" : subject.phone_name);
  keep_homes_private(path);
  for (const Fact& fact : facts_of(info)) {
    if (const auto* text = std::get_if<std::string>(&fact.value)) keep_homes_private(*text);
  }
}

// The first `known` are in order. Those of one time keep theirs.
template <class Item>
void sort_by_time(std::vector<Item>& items, std::ptrdiff_t known = 0) {
  const auto earlier = [](const Item& one, const Item& other) { return one.time < other.time; };
  const auto added = items.begin() + known;
  if (std::is_sorted(known > 0 ? added - 1 : added, items.end(), earlier)) return;
  std::stable_sort(added, items.end(), earlier);
  std::inplace_merge(items.begin(), added, items.end(), earlier);
}

}  // namespace

bool looks_like_recording(std::string_view head) {
  return starts_as_block_file(head) || starts_as_format_1(head);
}

Reader::Reader(const std::string& path) : path_(path) {
  // Asked first: a recorder that ends meanwhile has by then stored how it ended.
  const bool running = is_running(path);
  store_ = open_store(path);
  info_ = store_->info();
  note_what_is_private(info_, path);
  if (info_.state == RecordingInfo::State::kRunning) {
    if (!running) info_.state = RecordingInfo::State::kInterrupted;
    info_.duration = store_->last_tick();
  }
  for (const Nanos time :
       {info_.duration, info_.plan.start, info_.planned_duration, info_.frames_known_until}) {
    if (time < 0 || !is_stored_time(time)) throw damaged(path, say("a time is out of range"));
  }
}

Reader::~Reader() = default;

Recording Reader::read_all() const {
  Recording recording;
  std::optional<std::int64_t> progress;
  read_on(recording, progress);
  return recording;
}

void Reader::read_on(Recording& recording, std::optional<std::int64_t>& progress) const {
  const std::ptrdiff_t known_frames = std::ssize(recording.frames);
  store_->read_on(recording, progress);
  recording.path = path_;
  recording.info = info_;
  // A new measure of the phone's clock can move frames back a little.
  sort_by_time(recording.frames, known_frames);
  sort_by_time(recording.marks);
  sort_by_time(recording.attachments);
}

void Reader::for_each_tick(const std::function<void(const Tick&)>& visit, Interval window) const {
  store_->for_each_tick(visit, window);
}

void Reader::for_each_entry(const std::function<void(const RawEvent&)>& on_event,
                            const std::function<void(const Tick&)>& on_tick) const {
  const auto on_events = [&](Nanos, std::string_view events) {
    if (!for_each_event(events, on_event)) throw damaged(path_, say("a raw event cannot be decoded"));
  };
  store_->for_each_entry(on_events, on_tick);
}

std::vector<Attachment> Reader::attachments() const {
  std::vector<Attachment> attachments = store_->attachments();
  sort_by_time(attachments);
  return attachments;
}

std::string Reader::attachment_bytes(std::int64_t id) const {
  if (std::optional<std::string> bytes = store_->attachment_bytes(id)) return std::move(*bytes);
  throw Error(Error::Kind::kUsage, say("{} has no attachment {}", path_, id),
              say("`frameowl analyze` lists those that it has."));
}

void Reader::copy_to(const std::string& path) const { store_->copy_to(path); }

void Reader::copy_as_tables(const std::string& path) const { write_tables(*store_, info_, marks(), path); }

}  // namespace frameowl::recording
