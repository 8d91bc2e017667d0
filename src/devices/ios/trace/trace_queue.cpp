#include "devices/ios/trace/trace_queue.h"

#include <chrono>
#include <cstdlib>

#include "devices/ios/link/faults.h"
#include "import/kdebug/reader.h"

namespace frameowl::devices::ios {
namespace {

// Records of different cores can come this much out of order.
constexpr Nanos kRecordDisorder = 50 * kMillisecond;
// After finish(), the connection hands over the rest within this time, if it is still there.
constexpr Nanos kLongestHandOver = 3 * kSecond;
constexpr std::size_t kMostTraces = 4;

}  // namespace

void TraceQueue::read_clock(const ClockReading& reading) {
  constexpr Nanos kDrift = 10'000;
  const std::scoped_lock lock(mutex_);
  const std::optional<Nanos> now = reading.timebase.time(reading.ticks);
  if (!now) return;
  timebase_ = reading.timebase;
  const Nanos error = reading.host.length() / 2;
  const Nanos offset = reading.host.start + error - *now;
  const Nanos old_error = read_at_ ? error_ + (reading.host.end - *read_at_) / kDrift : 0;
  if (read_at_ && error >= old_error && std::abs(offset - offset_) <= error + old_error) return;
  offset_ = offset;
  error_ = error;
  read_at_ = reading.host.end;
  if (!traces_.empty() && !traces_.back().has_ended) traces_.back().offset = offset;
}

void TraceQueue::begin(kdebug::Capture subject) {
  end();
  const std::scoped_lock lock(mutex_);
  subject.timebase = timebase_;
  // The first may have been given in part, and must still be given as the last of its trace.
  if (traces_.size() == kMostTraces) traces_.pop_back();
  traces_.push_back({TraceWindow(std::move(subject)), offset_});
}

void TraceQueue::feed(const std::function<void(TraceWindow&, Nanos)>& add) {
  const Nanos now = clock_();
  const std::scoped_lock lock(mutex_);
  if (traces_.empty() || traces_.back().has_ended) return;
  add(traces_.back().window, now - offset_);
  if (has_news()) changed_.notify_all();
}

void TraceQueue::end() {
  const std::scoped_lock lock(mutex_);
  if (!traces_.empty()) traces_.back().has_ended = true;
  changed_.notify_all();
}

void TraceQueue::close() {
  end();
  const std::scoped_lock lock(mutex_);
  is_closed_ = true;
  changed_.notify_all();
}

void TraceQueue::refuse(const Message& why) {
  std::unique_lock lock(mutex_);
  refusal_ = why;
  lock.unlock();
  close();
}

std::optional<Message> TraceQueue::refusal() {
  const std::scoped_lock lock(mutex_);
  return refusal_;
}

void TraceQueue::finish() {
  const std::scoped_lock lock(mutex_);
  if (!finished_at_) finished_at_ = steady_now();
}

bool TraceQueue::has_news() const {
  if (traces_.empty()) return is_closed_;
  const Trace& trace = traces_.front();
  return trace.has_ended || trace.window.newest() - kRecordDisorder >= trace.given_until + kSecond;
}

std::optional<Stretch> TraceQueue::next(Nanos keep_from) {
  std::unique_lock lock(mutex_);
  while (!changed_.wait_for(lock, std::chrono::milliseconds(100), [this] { return has_news(); })) {
    if (!finished_at_ || steady_now() - *finished_at_ < kLongestHandOver) continue;
    is_closed_ = true;
    if (!traces_.empty()) traces_.back().has_ended = true;
  }
  if (traces_.empty()) {
    if (refusal_) throw LinkError(kTraceRefused, *refusal_);
    return std::nullopt;
  }
  Trace& trace = traces_.front();
  Stretch stretch = {.offset = trace.offset, .is_last = trace.has_ended};
  trace.given_until = trace.window.newest() + (trace.has_ended ? 1 : -kRecordDisorder);
  TraceWindow::Part part = trace.window.cut(keep_from, trace.given_until);
  if (trace.has_ended) traces_.pop_front();
  lock.unlock();

  if (part.capture.span.empty()) return stretch;
  const auto capture = std::make_shared<const kdebug::Capture>(std::move(part).joined());
  stretch.run = kdebug::run_of(*capture);
  stretch.whole = capture->span;
  stretch.excerpt = [capture](Interval span) { return kdebug::write_capture(*capture, span); };
  return stretch;
}

}  // namespace frameowl::devices::ios
