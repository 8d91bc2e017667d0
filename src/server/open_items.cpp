#include "server/open_items.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/parallel.h"
#include "import/open_run.h"
#include "model/live/recorded_run.h"
#include "output/charts/recording_json.h"
#include "recording/reader.h"
#include "server/http.h"

namespace frameowl::server {
namespace {

// By the size of their files. The latest two stay whatever their size, so that two tabs do not take turns.
constexpr std::int64_t kMostBytes = 500'000'000;
constexpr std::size_t kLeastItems = 2;
constexpr std::size_t kMostItems = 16;

Error not_a_recording(const std::string& name) {
  return {Error::Kind::kUsage, say("{} is not a recording", name), say("Ask for its analysis.")};
}

}  // namespace

void require_recording(const library::Item& item) {
  if (!item.is_recording()) throw not_a_recording(item.name);
}

const Run& OpenItem::recording() const {
  if (!run_.capture.live) throw not_a_recording(name());
  return run_;
}

const Analysis& OpenItem::analysis() const {
  const std::scoped_lock lock(analyzing_);
  if (!analysis_) analysis_ = analyze(run_, options());
  return *analysis_;
}

std::optional<Analysis> OpenItem::analysis_of(const std::string& app, std::optional<Nanos> from,
                                              std::optional<Nanos> to) const {
  if (app.empty() && !from && !to) return std::nullopt;
  AnalysisOptions part = options();
  part.app = app;
  part.from = from;
  part.to = to;
  return analyze(run_, part);
}

AnalysisOptions OpenItem::options() const {
  return {.threads = core_count(), .list_frames = false, .target_fps = item_.target_fps()};
}

library::Item OpenItems::item(const std::string& id) const {
  std::optional<library::Item> found = library_.find(id);
  if (!found)
    throw Refusal(Status::kNotFound, say("the library has no such item"), say("It may have been deleted."));
  return std::move(*found);
}

std::shared_ptr<const OpenItem> OpenItems::open(const std::string& id) {
  const std::size_t separator = id.find(charts::kAttachmentSeparator);
  library::Item found = trends_.with_target(item(id.substr(0, separator)));
  const bool is_inside = separator != std::string::npos;
  const std::string number = is_inside ? id.substr(separator + 1) : "";
  if (is_inside) found.name = fmt::format("{} (trace {})", found.name, number);
  const auto read = [&] {
    if (!is_inside) return std::make_shared<const OpenItem>(found, library_.read(found));
    const std::string bytes = attachment_bytes(found, number);
    return std::make_shared<const OpenItem>(found,
                                            read_any_trace(open_memory(bytes), found.name, core_count()));
  };
  if (found.is_running() && !is_inside) return read();

  const std::shared_ptr<Slot> slot = slot_for(id, found.size);
  const std::scoped_lock lock(slot->reading);
  slot->growing = {};
  if (!slot->opened || !slot->opened->is_as(found)) slot->opened = read();
  return slot->opened;
}

void OpenItems::look_at_recording(const std::string& id, const std::function<void(const Run&)>& look) {
  const library::Item found = item(id);
  require_recording(found);
  if (!found.is_running()) return look(open(id)->recording());

  const std::shared_ptr<Slot> slot = slot_for(id, found.size);
  const std::scoped_lock lock(slot->reading);
  // Taken out, so that a failure leaves nothing half read.
  Growing growing = std::exchange(slot->growing, {});
  recording::Reader(library_.path_of(found)).read_on(growing.recording, growing.read_until);
  // The frames are most of it, so the run borrows them.
  std::vector<Present> frames = std::exchange(growing.recording.frames, {});
  Recording lent = growing.recording;
  lent.frames = std::move(frames);
  lent.marks = found.amended(std::move(lent.marks));
  Run run = run_of(std::move(lent));
  look(run);
  growing.recording.frames = std::move(run.surfaces[0].presents);
  slot->growing = std::move(growing);
}

void OpenItems::remember(const library::Item& item, std::shared_ptr<const OpenItem> opened) {
  const std::shared_ptr<Slot> slot = slot_for(item.id, item.size);
  const std::scoped_lock lock(slot->reading);
  slot->opened = std::move(opened);
}

std::string OpenItems::attachment_bytes(const library::Item& item, const std::string& number) const {
  require_recording(item);
  const recording::Reader reader(library_.path_of(item));
  for (const Attachment& attachment : reader.attachments()) {
    if (std::to_string(attachment.id) == number) return reader.attachment_bytes(attachment.id);
  }
  throw Refusal(Status::kNotFound, say("{} has no such attachment", item.name),
                say("Take its id from the recording."));
}

std::shared_ptr<OpenItems::Slot> OpenItems::slot_for(const std::string& id, std::int64_t bytes) {
  // Freeing a long trace is slow, so it comes after the lock.
  std::list<std::shared_ptr<Slot>> dropped;
  const std::scoped_lock lock(mutex_);
  const auto known = std::ranges::find(slots_, id, &Slot::id);
  if (known != slots_.end()) {
    (*known)->bytes = bytes;
    slots_.splice(slots_.begin(), slots_, known);
    return slots_.front();
  }
  slots_.push_front(std::shared_ptr<Slot>(new Slot{id, bytes}));
  std::int64_t total = 0;
  for (const std::shared_ptr<Slot>& slot : slots_) total += slot->bytes;
  while (slots_.size() > kMostItems || (slots_.size() > kLeastItems && total > kMostBytes)) {
    total -= slots_.back()->bytes;
    dropped.splice(dropped.end(), slots_, std::prev(slots_.end()));
  }
  return slots_.front();
}

}  // namespace frameowl::server
