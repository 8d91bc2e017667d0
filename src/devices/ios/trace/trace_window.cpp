#include "devices/ios/trace/trace_window.h"

#include <algorithm>

#include "devices/wire/bytes.h"

namespace frameowl::devices::ios {
namespace {

constexpr std::uint32_t kImageLoaded = 0x1F050000;
constexpr std::uint32_t kSharedCacheLoaded = 0x1F050028;

constexpr Nanos kAwayStill = kMaxTime / 8;
constexpr std::size_t kMostImages = 4096;
constexpr std::size_t kMostRows = 20'000;
constexpr Nanos kLongestReach = 20 * kSecond;
// A frame that follows a longer gap may have been late since the one before, whose pace counts too.
constexpr Nanos kLongGap = 40 * kMillisecond;
constexpr Nanos kFramesBeforeGap = 300 * kMillisecond;

std::int32_t priority_of(std::string_view level) {
  return level == "Debug" ? 3 : level == "Error" ? 6 : level == "Fault" ? 7 : 4;
}

template <class Row>
void add_row(std::deque<Row>& rows, Row row) {
  if (rows.size() == kMostRows) rows.pop_front();
  rows.push_back(std::move(row));
}

}  // namespace

kdebug::Capture TraceWindow::Part::joined() && {
  std::vector<kdebug::Record>& records = capture.records;
  const auto time_of = [&](const kdebug::Record& record) { return capture.timebase.time(record.ticks); };
  std::size_t most = 0;
  for (const Chunk& chunk : chunks) most += chunk->size();
  records.reserve(most);
  for (const Chunk& chunk : chunks) {
    const auto from = std::ranges::lower_bound(*chunk, std::optional(capture.span.start), {}, time_of);
    if (from == chunk->end()) continue;
    const std::ptrdiff_t before = std::ssize(records);
    const std::ptrdiff_t in_order =
        std::ranges::upper_bound(records, from->ticks, {}, &kdebug::Record::ticks) - records.begin();
    records.insert(records.end(), from, chunk->end());
    std::ranges::inplace_merge(records.begin() + in_order, records.begin() + before, records.end(), {},
                               &kdebug::Record::ticks);
  }
  return std::move(capture);
}

void TraceWindow::add(const Stackshot& shot) {
  tasks_.add(shot);
  subject_.shared_cache = shot.shared_cache;
  for (const Stackshot::Task& task : shot.tasks) {
    if (task.pid != subject_.pid) continue;
    subject_.images.assign(task.images.begin(),
                           task.images.begin() + std::min(task.images.size(), kMostImages));
    if (task.shared_cache) subject_.shared_cache = task.shared_cache;
  }
}

void TraceWindow::add_image(const kdebug::Record& record) {
  std::string uuid;
  append_le(uuid, record.arguments[0], 8);
  append_le(uuid, record.arguments[1], 8);
  kdebug::Image image = kdebug::image_at(record.arguments[2], uuid);
  if (record.event() == kSharedCacheLoaded) {
    subject_.shared_cache = std::move(image);
    return;
  }
  std::erase_if(subject_.images, [&](const kdebug::Image& known) { return known.base == image.base; });
  if (subject_.images.size() < kMostImages) subject_.images.push_back(std::move(image));
}

bool TraceWindow::keeps_scheduling(kdebug::Record& record) {
  constexpr std::uint64_t kIdle = 0x80;
  const std::size_t cpu = record.cpu % in_interrupt_.size();
  switch (record.event()) {
    case kdebug::kSwitch:
    case kdebug::kHandOff: in_interrupt_.reset(cpu); return true;
    case kdebug::kDispatch:
      if ((record.arguments[2] & kIdle) == 0) return true;
      tasks_.mark_idle(record.arguments[0]);
      return false;
    case kdebug::kMadeRunnable:
      if (in_interrupt_[cpu]) record.thread = 0;
      return true;
    default: return false;
  }
}

bool TraceWindow::keeps(kdebug::Record& record) {
  if (record.subclass() == kdebug::kSwitch >> 16) return keeps_scheduling(record);
  switch (record.event()) {
    case kdebug::kInterrupt: in_interrupt_[record.cpu % in_interrupt_.size()] = record.begins(); return false;
    case kdebug::kEventsLost: in_interrupt_.reset(); return true;
    case kdebug::kSwapOnGlass:
    case kdebug::kSwapProgrammed:
    case kdebug::kSwapSubmitted:
    case kdebug::kFrameInfo:
    case kdebug::kStall:
    case kdebug::kStallDetails: return true;
    case kdebug::kCommit:
    case kdebug::kPageFault:
    case kdebug::kSample:
    case kdebug::kSampledThread:
    case kdebug::kStackHeader:
    case kdebug::kStackFrames: return is_apps(record);
    case kImageLoaded:
    case kSharedCacheLoaded:
      if (is_apps(record)) add_image(record);
      return false;
    default:
      if (KernelTasks::is_about_tasks(record)) tasks_.add(record);
      return kdebug::name_of_call(record.event()) != nullptr && is_apps(record);
  }
}

void TraceWindow::add(const std::vector<kdebug::Record>& records, Nanos now) {
  std::vector<kdebug::Record> kept;
  kept.reserve(records.size());
  for (kdebug::Record record : records) {
    if (keeps(record)) kept.push_back(record);
  }
  if (!std::ranges::is_sorted(kept, {}, &kdebug::Record::ticks))
    std::ranges::stable_sort(kept, {}, &kdebug::Record::ticks);
  const auto time_of = [&](const kdebug::Record& record) {
    return subject_.timebase.time(record.ticks).value_or(kMaxTime);
  };
  while (!kept.empty() && time_of(kept.back()) - kSecond > now) kept.pop_back();
  if (kept.empty()) return;
  for (const kdebug::Record& record : kept) {
    if (!first_ && record.event() == kdebug::kSwitch) first_ = time_of(record);
    const bool is_swap = record.event() == kdebug::kSwapOnGlass || record.event() == kdebug::kSwapProgrammed;
    if (is_swap && (swaps_.empty() || time_of(record) > swaps_.back())) add_row(swaps_, time_of(record));
  }
  newest_ = std::max(newest_, time_of(kept.back()));
  records_ += kept.size();
  chunks_.push_back(std::make_shared<const std::vector<kdebug::Record>>(kept.begin(), kept.end()));
  while (records_ > kMostRecords) forget_chunk();
}

void TraceWindow::add_signpost(const ActivityRow& row, Nanos time) {
  const std::tuple key(row.subsystem + '\n' + row.category, row.name, row.identifier,
                       row.is_of_thread ? row.thread : 0);
  if (row.type == "Begin") {
    if (begun_.size() == kMostRows) begun_.erase(begun_.begin());
    begun_[key] = {{time, time}, row.thread, row.name};
  } else if (row.type == "Event") {
    const Nanos began = row.began != 0 ? subject_.timebase.continuous_time(row.began).value_or(time) : time;
    add_row(sections_, {{std::min(began, time), time}, row.thread, row.name});
  } else if (const auto begun = begun_.extract(key); begun && begun.mapped().span.start <= time) {
    add_row(
        sections_,
        {{begun.mapped().span.start, time}, begun.mapped().thread == row.thread ? row.thread : 0, row.name});
  }
}

// What the system's frameworks write from inside the app is not the app's.
void TraceWindow::add(const ActivityRow& row) {
  const std::optional<Nanos> time = subject_.timebase.continuous_time(row.ticks);
  if (!time || row.pid != subject_.pid || row.subsystem.starts_with("com.apple.")) return;
  if (row.is_signpost) return add_signpost(row, *time);
  add_row(log_, {*time, row.thread, priority_of(row.type),
                 row.category == "Default" ? row.subsystem : row.category, row.message});
}

void TraceWindow::place_app(bool in_front, Nanos now) {
  // The news that it has left can be this old.
  constexpr Nanos kLatestNews = 300 * kMillisecond;
  std::vector<Interval>& away = subject_.away;
  const bool was_away = !away.empty() && away.back().end == kAwayStill;
  if (in_front && was_away) away.back().end = std::max(now, away.back().start);
  if (!in_front && !was_away) away.push_back({std::max<Nanos>(0, now - kLatestNews), kAwayStill});
}

void TraceWindow::forget_chunk() {
  if (first_)
    first_ = std::max(*first_, subject_.timebase.time(chunks_.front()->back().ticks).value_or(0) + 1);
  records_ -= chunks_.front()->size();
  chunks_.pop_front();
}

void TraceWindow::forget_before(Nanos time) {
  while (!chunks_.empty() && subject_.timebase.time(chunks_.front()->back().ticks) < time) forget_chunk();
  std::erase_if(subject_.away, [&](Interval away) { return away.end < time; });
  while (!swaps_.empty() && swaps_.front() < time) swaps_.pop_front();
  while (!sections_.empty() && sections_.front().span.end < time) sections_.pop_front();
  while (!log_.empty() && log_.front().time < time) log_.pop_front();
}

TraceWindow::Part TraceWindow::cut(Nanos from, Nanos until) {
  const auto next_swap = std::ranges::lower_bound(swaps_, from);
  Nanos needed_from = from;
  if (next_swap != swaps_.begin()) {
    const Nanos last_swap = *std::prev(next_swap);
    needed_from = last_swap - kFramesBeforeGap;
    if (next_swap != swaps_.end() && *next_swap - last_swap > kLongGap) from = needed_from;
  }
  forget_before(std::max(needed_from, newest_ - kLongestReach));
  Part part = {subject_, {chunks_.begin(), chunks_.end()}};
  part.capture.span = {std::max(from, first_.value_or(until)), until};
  part.capture.threads = tasks_.threads();
  part.capture.process_names = tasks_.process_names();
  part.capture.sections.assign(sections_.begin(), sections_.end());
  part.capture.log.assign(log_.begin(), log_.end());
  return part;
}

}  // namespace frameowl::devices::ios
