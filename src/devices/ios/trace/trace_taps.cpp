#include "devices/ios/trace/trace_taps.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "devices/ios/link/pairing.h"
#include "devices/ios/services/taps.h"

namespace frameowl::devices::ios {
namespace {

// The kernel filters by whole subclasses, which are written so.
constexpr std::uint32_t whole_subclass(std::uint32_t subclass) { return subclass << 16 | 0xFFFC; }

// Core Animation, and the start and the names of threads.
constexpr std::uint32_t kSubclassesForFrames[] = {0x31CA, 0x0700, 0x0701, 0x0702};
// Scheduling, interrupts, Mach traps, page faults, system calls, images and samples.
constexpr std::uint32_t kSubclassesForCauses[] = {0x0140, 0x0105, 0x010C, 0x0130, 0x040C,
                                                  0x1F05, 0x2500, 0x2501, 0x2502};

RawValue triggers_for(const TraceTapOptions& options) {
  constexpr int kByTimer = 1;
  constexpr int kByEvent = 3;
  RawValue ids = RawValue::set({kdebug::kSwapOnGlass, kdebug::kSwapProgrammed});
  for (const std::uint32_t subclass : kSubclassesForFrames) ids.push(whole_subclass(subclass));
  if (!options.causes)
    return RawValue::array({RawValue::dictionary({{"tk", kByEvent}, {"uuid", new_uuid()}, {"kdf2", ids}})});
  for (const std::uint32_t subclass : kSubclassesForCauses) ids.push(whole_subclass(subclass));
  // The actions say whose thread it is, and take its stack outside the kernel. On the first trigger they
  // would run at every event.
  const RawValue actions =
      RawValue::array({RawValue::array({0}), RawValue::array({2}), RawValue::array({1, 1, 0})});
  return RawValue::array({RawValue::dictionary({{"tk", kByEvent}, {"uuid", new_uuid()}, {"kdf2", ids}}),
                          RawValue::dictionary({{"tk", kByTimer},
                                                {"uuid", new_uuid()},
                                                {"si", kStackSamplePeriod},
                                                {"csd", 128},
                                                {"pf", RawValue::array({options.pid()})},
                                                {"ta", actions}})});
}

// Picks the records that a recording keeps.
class DisplayRecords {
 public:
  explicit DisplayRecords(TraceTapOptions options) : options_(std::move(options)) {}

  RawValue operator()(std::string_view bytes) {
    if (is_stackshot(bytes)) {
      if (options_.causes) hand_on_stackshot(bytes);
      return {};
    }
    const std::vector<kdebug::Record> records = decoder_.feed(bytes);
    const std::vector<KdebugDecoder::ListedThread> listed = decoder_.take_threads();
    tasks_.add(listed);
    if (options_.causes) {
      options_.causes->feed([&](TraceWindow& window, Nanos now) {
        window.add(listed);
        window.add(records, now);
      });
    }
    std::vector<kdebug::Record> kept;
    const std::int64_t pid = options_.pid();
    for (const kdebug::Record& record : records) {
      if (KernelTasks::is_about_tasks(record)) tasks_.add(record);
      if (keeps(record, pid)) kept.push_back(record);
    }
    std::ranges::stable_sort(kept, {}, &kdebug::Record::ticks);
    kept.erase(std::unique(kept.begin(), kept.end()), kept.end());
    RawValue values = RawValue::array();
    for (const kdebug::Record& record : kept) values.push(kdebug::value_of(record));
    return values;
  }

 private:
  // Without it, stacks have addresses but no images, which is no reason to lose frames.
  void hand_on_stackshot(std::string_view bytes) const {
    try {
      const Stackshot shot = read_stackshot(bytes);
      options_.causes->feed([&](TraceWindow& window, Nanos) { window.add(shot); });
    } catch (const LinkError&) {  // NOLINT(bugprone-empty-catch)
    }
  }

  bool follows_gap(std::uint64_t& last, std::uint64_t ticks) const {
    constexpr std::uint64_t kGapsInASecond = 28;
    return ticks - std::exchange(last, ticks) > decoder_.ticks_per_second() / kGapsInASecond;
  }

  // While frames come steadily, Core Animation's word on each is of no use, and one commit a second will do.
  bool keeps(const kdebug::Record& record, std::int64_t pid) {
    switch (record.event()) {
      case kdebug::kSwapOnGlass: has_glass_ = true; return true;
      case kdebug::kSwapProgrammed: return !has_glass_;
      case kdebug::kEventsLost:
      case kdebug::kStall:
      case kdebug::kStallDetails: return true;
      case kdebug::kFrameInfo: return follows_gap(last_frame_info_, record.ticks);
      case kdebug::kCommit:
        if (!record.begins() || pid == 0 || tasks_.pid_of(record.thread) != pid) return false;
        if (!follows_gap(last_commit_, record.ticks) &&
            record.ticks - kept_commit_ < decoder_.ticks_per_second())
          return false;
        kept_commit_ = record.ticks;
        return true;
      default: return false;
    }
  }

  TraceTapOptions options_;
  KdebugDecoder decoder_;
  KernelTasks tasks_;
  bool has_glass_ = false;
  std::uint64_t last_frame_info_ = 0;
  std::uint64_t last_commit_ = 0;
  std::uint64_t kept_commit_ = 0;
};

// A long frame is told a second time, in a category of its own.
bool ends_frame(const ActivityRow& row) {
  return row.name == "FrameLifetime" && row.subsystem == "com.apple.coreanimation" &&
         !row.category.ends_with(".Stalls") && row.type != "Begin";
}

}  // namespace

Channel::RawDecoder kernel_trace_decoder(const TraceTapOptions& options) { return DisplayRecords(options); }

Channel start_kernel_trace(Instruments& instruments, const TraceTapOptions& options) {
  Channel channel(instruments, kKernelTrace);
  channel.decode_raw_with(kernel_trace_decoder(options));
  start_tap(
      channel,
      RawValue::dictionary(
          {{"rp", 10}, {"bm", 0}, {"ur", options.period / kMillisecond}, {"tc", triggers_for(options)}}));
  return channel;
}

// No category is switched on, since that would change the phone's settings.
Channel start_activity_trace(Instruments& instruments, const kdebug::Timebase& timebase,
                             const TraceTapOptions& options) {
  constexpr int kAllProcesses = -3;
  std::string predicate = "(subsystem == 'com.apple.coreanimation' AND category == 'IOMFBServer')";
  if (options.causes) predicate += fmt::format(" OR processIdentifier == {}", options.pid());
  Channel channel(instruments, kActivityTrace);
  channel.decode_raw_with(
      [decoder = ActivityDecoder(), causes = options.causes](std::string_view bytes) mutable {
        const std::vector<ActivityRow> rows = decoder.feed(bytes);
        if (causes) {
          causes->feed([&](TraceWindow& window, Nanos) {
            for (const ActivityRow& row : rows) window.add(row);
          });
        }
        RawValue frames = RawValue::array();
        for (const ActivityRow& row : rows) {
          if (ends_frame(row)) frames.push(row.ticks);
        }
        return frames;
      });
  start_tap(channel, RawValue::dictionary({{"bm", 0},
                                           {"ur", options.period / kMillisecond},
                                           {"machTimebaseNumer", timebase.numerator},
                                           {"machTimebaseDenom", timebase.denominator},
                                           {"onlySignposts", options.causes == nullptr},
                                           {"signpostsAndLogs", options.causes != nullptr},
                                           {"excludeDebug", true},
                                           {"predicate", predicate},
                                           {"targetPID", kAllProcesses}}));
  return channel;
}

}  // namespace frameowl::devices::ios
