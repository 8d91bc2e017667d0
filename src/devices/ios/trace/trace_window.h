#pragma once

#include <bitset>
#include <deque>
#include <map>
#include <memory>
#include <tuple>

#include "devices/ios/codec/activity.h"
#include "devices/ios/trace/kernel_tasks.h"

namespace frameowl::devices::ios {

// The last seconds of one kernel trace and of the app's signposts and log, in bounded memory. Of other
// processes it keeps only when their threads ran. Times are on the phone's clock.
class TraceWindow {
 public:
  using Chunk = std::shared_ptr<const std::vector<kdebug::Record>>;
  // The records still lie in chunks, which are shared and never change.
  struct Part {
    kdebug::Capture capture;
    std::vector<Chunk> chunks;

    kdebug::Capture joined() &&;
  };

  static constexpr std::size_t kMostRecords = 1'500'000;

  // `subject` has all that is known before the first record.
  explicit TraceWindow(kdebug::Capture subject) : subject_(std::move(subject)) {}

  void add(const std::vector<KdebugDecoder::ListedThread>& threads) { tasks_.add(threads); }
  void add(const Stackshot& shot);
  // Records of a time well after `now` are damaged, and are dropped.
  void add(const std::vector<kdebug::Record>& records, Nanos now);
  void add(const ActivityRow& row);
  void place_app(bool in_front, Nanos now);

  // Of the newest record; 0 until one about scheduling has come.
  Nanos newest() const { return first_ ? newest_ : 0; }
  // From `from`, or from before a long frame that ends after it, up to `until`. Forgets what is older.
  Part cut(Nanos from, Nanos until);

 private:
  bool keeps(kdebug::Record& record);
  bool keeps_scheduling(kdebug::Record& record);
  bool is_apps(const kdebug::Record& record) const { return tasks_.pid_of(record.thread) == subject_.pid; }
  void add_image(const kdebug::Record& record);
  void add_signpost(const ActivityRow& row, Nanos time);
  void forget_before(Nanos time);
  void forget_chunk();

  kdebug::Capture subject_;
  KernelTasks tasks_;
  std::deque<Chunk> chunks_;
  std::size_t records_ = 0;
  std::optional<Nanos> first_;
  Nanos newest_ = 0;
  std::deque<Nanos> swaps_;
  std::bitset<64> in_interrupt_;
  std::deque<kdebug::Section> sections_;
  std::deque<kdebug::LoggedLine> log_;
  // By subsystem and category, name, identifier, and the thread if the signpost is its own.
  std::map<std::tuple<std::string, std::string, std::uint64_t, std::uint64_t>, kdebug::Section> begun_;
};

}  // namespace frameowl::devices::ios
