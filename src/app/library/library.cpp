#include "app/library/library.h"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <random>

#include "analysis/analyze.h"
#include "base/error.h"
#include "base/naming_errors.h"
#include "base/parallel.h"
#include "base/unpack.h"
#include "base/wall_clock.h"
#include "import/export_folder.h"
#include "import/open_instruments.h"
#include "import/open_run.h"
#include "import/unpacked_recording.h"
#include "model/live/state_name.h"
#include "os/input_file.h"
#include "os/output_file.h"
#include "os/system_reason.h"
#include "recording/live_file.h"
#include "recording/reader.h"
#include "recording/rewrite.h"

namespace frameowl::library {
namespace {

namespace fs = std::filesystem;

constexpr const char* kData = "file";
constexpr const char* kFacts = "item.json";
constexpr std::size_t kIdLength = 12;
constexpr std::size_t kMostFactBytes = std::size_t{4} << 20;
constexpr std::chrono::hours kTimeInTrash{7 * 24};

std::string new_id() {
  std::random_device random;
  return fmt::format("{:08x}{:08x}", random(), random()).substr(0, kIdLength);
}

// Nothing else becomes part of a path.
bool is_id(std::string_view text) {
  return text.size() == kIdLength && text.find_first_not_of("0123456789abcdef") == std::string_view::npos;
}

void require_written(const std::error_code& failure, const fs::path& path) {
  if (!failure) return;
  throw Error(Error::Kind::kOutput, say("cannot write {}: {}", path.string(), system_reason(failure)),
              say("Make room on the disk, or set FRAMEOWL_HOME to a folder that you may write."));
}

std::optional<Item> load(const fs::path& parent, const std::string& id) {
  if (!is_id(id)) return std::nullopt;
  try {
    std::optional<Item> item =
        parse_item(open_file((parent / id / kFacts).string())->read_all(kMostFactBytes));
    if (item) item->id = id;
    return item;
  } catch (const Error&) {
    return std::nullopt;
  }
}

void store(const fs::path& parent, Item& item) {
  const fs::path folder = parent / item.id;
  std::error_code failure;
  const std::uintmax_t size = fs::file_size(folder / kData, failure);
  item.size = failure ? 0 : static_cast<std::int64_t>(size);
  write_output((folder / kFacts).string(), to_json(item));
}

// Empty if another has the lock.
File locked(const fs::path& folder) {
  File lock(folder.string(), File::Mode::kRead);
  return lock && lock.try_lock(File::Lock::kExclusive) ? std::move(lock) : File();
}

bool has_log(const std::string& path) {
  std::error_code ignored;
  return recording::is_running(path) || fs::exists(path + "-wal", ignored);
}

// Empty for a file that may differ though it looks the same.
std::string origin_of(const std::string& path) {
  if (has_log(path)) return "";
  const std::string facts = fmt::format("{} {} {}", fs::canonical(path).string(), fs::file_size(path),
                                        std::int64_t(fs::last_write_time(path).time_since_epoch().count()));
  return fmt::format("{:x}", std::hash<std::string>()(facts));
}

std::int64_t written_ms_of(const fs::path& path) {
  std::error_code failure;
  const auto age = fs::file_time_type::clock::now() - fs::last_write_time(path, failure);
  return unix_now_ms() - (failure ? 0 : std::chrono::duration_cast<std::chrono::milliseconds>(age).count());
}

// One whole file, even of a recording that is being written or was interrupted.
void copy_whole(const std::string& from, const std::string& to) {
  if (has_log(from) && is_plain_recording(from)) return recording::Reader(from).copy_to(to);
  std::error_code failure;
  fs::copy_file(from, to, failure);
  require_written(failure, to);
}

}  // namespace

Analysis analyze_whole(const Run& trace, std::optional<double> target_fps) {
  return analyze(trace, {.threads = core_count(), .list_frames = false, .target_fps = target_fps});
}

Run read_file(const std::string& path, const std::string& name) {
  try {
    return open_run(path, core_count());
  } catch (const Error& error) {
    throw Error(error.kind(), cause_calling_it(error, path, name), error.next_step());
  }
}

Library::Draft::Draft(const Library& library, const std::string& name)
    : item{.id = new_id(), .name = name}, folder_(library.items_ / item.id) {
  item.date_ms = unix_now_ms();
  std::error_code failure;
  fs::create_directories(folder_, failure);
  require_written(failure, folder_);
  lock_ = locked(folder_);
}

Library::Draft::~Draft() {
  std::error_code failure;
  if (!fs::exists(folder_ / kFacts, failure) && !failure) fs::remove_all(folder_, failure);
}

std::string Library::Draft::path() const { return (folder_ / kData).string(); }

Run Library::Draft::read(const std::string& name) const {
  Run trace = read_file(path(), name);
  if (!trace.capture.live || *trace.capture.attachment_file == path()) return trace;
  write_output(path(), unpack(open_file(path()))->read_all(SIZE_MAX));
  return read_file(path(), name);
}

Library::Library(const fs::path& home) : items_(fs::absolute(home) / "library"), trash_(items_ / "trash") {
  std::error_code failure;
  fs::create_directories(trash_, failure);
  require_written(failure, trash_);
  sweep();
}

std::string Library::path_of(const Item& item) const { return (items_ / item.id / kData).string(); }

Run Library::read(const Item& item) const {
  Run run = read_file(path_of(item), item.name);
  run.marks = item.amended(std::move(run.marks));
  return run;
}

void Library::copy_recording(const Item& item, const std::string& to) const {
  if (item.renamed_marks.empty()) return copy_whole(path_of(item), to);
  const recording::Reader reader(path_of(item));
  recording::copy_amended(reader, to, item.amended(reader.marks()), reader.attachments());
}

Item Library::add_file(const std::string& path) {
  return add_copy(path, [&](Draft& draft) {
    const Run trace = draft.read(path);
    return keep(draft, trace, analyze_whole(trace));
  });
}

Item Library::add_file(const std::string& path, const Run& trace, const Analysis& analysis) {
  const bool is_packed_recording = trace.capture.live && *trace.capture.attachment_file != path;
  if (is_packed_recording) return add_file(path);
  return add_copy(path, [&](Draft& draft) { return keep(draft, trace, analysis); });
}

Item Library::add_copy(const std::string& path, const std::function<Item(Draft&)>& finish) {
  if (is_instruments_trace(path) || is_export_folder(path)) {
    // A shell completes a folder's name with a slash.
    Draft draft(*this, fs::canonical(path).filename().string() + ".xml");
    write_output(draft.path(), naming_errors(path, [&] { return export_instruments_trace(path); }));
    return finish(draft);
  }
  std::error_code failure;
  if (!fs::is_regular_file(path, failure) || !may_read(path)) {
    throw Error(Error::Kind::kInput, say("{} is not a file that can be read", path), say("Check the path."));
  }
  const std::string origin = origin_of(path);
  if (std::optional<Item> known = added_from(origin)) return std::move(*known);
  Draft draft(*this, fs::path(path).filename().string());
  draft.item.origin = origin;
  draft.item.written_ms = written_ms_of(path);
  copy_whole(path, draft.path());
  Item item = finish(draft);
  const std::scoped_lock lock(adding_);
  if (ids_by_origin_) (*ids_by_origin_)[origin] = item.id;
  return item;
}

std::optional<Item> Library::added_from(const std::string& origin) {
  if (origin.empty()) return std::nullopt;
  const std::scoped_lock lock(adding_);
  if (!ids_by_origin_) {
    ids_by_origin_.emplace();
    for (const Item& item : list()) (*ids_by_origin_)[item.origin] = item.id;
  }
  const auto known = ids_by_origin_->find(origin);
  return known == ids_by_origin_->end() ? std::nullopt : find(known->second);
}

Item Library::keep(const Draft& draft) {
  Item item = draft.item;
  store(items_, item);
  return item;
}

Item Library::keep(Draft& draft, const Run& trace, const Analysis& analysis) {
  describe(draft.item, trace, analysis);
  draft.item.tags = tags_of(trace.capture.live ? trace.capture.live->tags : trace.capture.tags);
  return keep(draft);
}

std::vector<Item> Library::list() {
  std::vector<Item> items;
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(items_, ignored)) {
    if (std::optional<Item> item = find(entry.path().filename().string())) items.push_back(std::move(*item));
  }
  std::sort(items.begin(), items.end(), [](const Item& a, const Item& b) {
    return std::tie(a.date_ms, a.id) > std::tie(b.date_ms, b.id);
  });
  return items;
}

std::vector<Library::Deleted> Library::trash() const {
  std::vector<Deleted> deleted;
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(trash_, ignored)) {
    if (std::optional<Item> item = load(trash_, entry.path().filename().string()))
      deleted.push_back(
          {std::move(*item), written_ms_of(entry.path()) + std::chrono::milliseconds(kTimeInTrash).count()});
  }
  std::ranges::sort(deleted, std::greater(), &Deleted::kept_until_ms);
  return deleted;
}

std::optional<Item> Library::find(const std::string& id) {
  std::optional<Item> item = load(items_, id);
  return item && item->is_running() ? brought_up_to_date(*item) : item;
}

// Whoever first sees that a recording has ended works out its numbers, since its recorder may have died.
Item Library::brought_up_to_date(Item running) {
  const std::string path = path_of(running);
  try {
    describe(running, recording::Reader(path).info());
    if (running.is_running()) return running;
    const Run trace = read_file(path, running.name);
    const Analysis analysis = analyze_whole(trace, running.target_fps());
    const auto settle = [&](Item& item) { describe(item, trace, analysis); };
    return edit(running.id, settle).value_or(running);
  } catch (const Error&) {
    // It stays in the list, where it can be deleted. Opening it tells what is wrong.
    if (!recording::is_running(path)) running.state = state_name(RecordingInfo::State::kInterrupted);
    return running;
  }
}

std::optional<Item> Library::edit(const std::string& id, const std::function<void(Item&)>& change) {
  const std::scoped_lock lock(editing_);
  std::optional<Item> item = load(items_, id);
  if (!item) return std::nullopt;
  change(*item);
  store(items_, *item);
  return item;
}

std::optional<Item> Library::move_to_trash(const std::string& id) { return move(id, items_, trash_); }
std::optional<Item> Library::restore(const std::string& id) { return move(id, trash_, items_); }

std::optional<Item> Library::move(const std::string& id, const fs::path& from, const fs::path& to) {
  const std::scoped_lock lock(editing_);
  std::optional<Item> item = load(from, id);
  if (!item) return std::nullopt;
  std::error_code failure;
  if (!touch((from / id).string())) failure = {errno, std::generic_category()};
  if (!failure) fs::rename(from / id, to / id, failure);
  require_written(failure, to / id);
  return item;
}

// A folder without facts is a draft. If nobody holds its lock, its process died, or has only just made it.
void Library::sweep() const {
  const fs::file_time_type now = fs::file_time_type::clock::now();
  std::error_code failure;
  for (const fs::path& parent : {trash_, items_}) {
    for (const fs::directory_entry& entry : fs::directory_iterator(parent, failure)) {
      if (!is_id(entry.path().filename().string())) continue;
      const auto lacks_facts = [&] { return !fs::exists(entry.path() / kFacts, failure) && !failure; };
      const bool old = entry.last_write_time(failure) < now - kTimeInTrash && !failure;
      const bool dead = lacks_facts() && !fs::is_empty(entry, failure) && locked(entry) && lacks_facts();
      if (dead || (old && (parent == trash_ || lacks_facts()))) fs::remove_all(entry, failure);
    }
  }
}

}  // namespace frameowl::library
