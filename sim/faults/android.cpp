#include <fmt/core.h>

#include <span>

#include "model/live/android_events.h"
#include "sim/faults/script.h"

namespace frameowl::faults {
namespace {

// The phone's clock at the run's start.
constexpr Nanos kUptime = 900 * kSecond;
constexpr Nanos kPollPeriod = 500 * kMillisecond;
constexpr Nanos kAnswerTime = 20 * kMillisecond;
constexpr std::size_t kRing = 127;

// It is polled, and keeps only its last frames.
class ScriptedAndroid {
 public:
  ScriptedAndroid(const Script& script, Nanos start) : script_(script), start_(start) {}

  std::vector<RawEvent> run(Nanos end) && {
    read_latency(-kPollPeriod / 2, -kPollPeriod / 2, 0);
    connect(0);
    Nanos now = 0;
    while (now < end) now = poll(now, end);
    const Fault* const fault = fault_at(script_, end);
    if (fault == nullptr || fault->kind == Fault::Kind::kPause) {
      const Nanos last = fault == nullptr ? end + kAnswerTime : fault->span.end;
      read_frames(last, last, last + kAnswerTime);
      if (script_.phone == Script::Phone::kAndroidViews && script_.freeze.contains(last))
        send(android_events::kMainThread, last, last + kAnswerTime, "Failure while dumping\n");
    }
    return std::move(events_);
  }

 private:
  // Returns the time of the next one.
  Nanos poll(Nanos asked, Nanos end) {
    const Fault* const fault = fault_at(script_, asked);
    if (fault != nullptr && fault->kind == Fault::Kind::kUnplug) {
      send(android_events::kLink, asked, asked, "", RawValue::dictionary({{"error", "the cable was pulled"}}),
           android_events::kDisconnected);
      if (fault->span.end < end) connect(fault->span.end);
      return fault->span.end;
    }
    const Nanos arrival = (fault != nullptr ? fault->span.end : asked) + kAnswerTime;
    if (arrival > end) return end;
    // A paused host reads an old answer, and a hung phone gives a late one.
    const Nanos read =
        fault != nullptr && fault->kind == Fault::Kind::kPause ? asked : arrival - kAnswerTime / 2;
    read_frames(asked, read, arrival);
    send(
        android_events::kKernelFiles, arrival, arrival,
        fmt::format("/proc/uptime:{:.2f} 0\n/proc/7/stat:7 (owl) S 1 1 0 0 -1 0 0 0 0 0 {} 0 0 0 0 0 3 0 5\n",
                    to_seconds(kUptime + arrival), script_.cpu_time(arrival) / (10 * kMillisecond)));
    return std::max(asked + kPollPeriod, arrival);
  }

  void send(std::string_view source, Nanos asked, Nanos arrival, const std::string& text,
            RawValue value = RawValue::dictionary(), std::string_view selector = "") {
    value.add("text", text);
    value.add("asked", start_ + asked);
    events_.push_back({.source = std::string(source),
                       .selector = std::string(selector),
                       .arrival = start_ + arrival,
                       .value = std::move(value)});
  }

  void connect(Nanos now) {
    send(android_events::kLink, now, now, "", RawValue::dictionary({{"uid", 10234}}),
         android_events::kConnected);
    send(android_events::kProcesses, now, now, fmt::format("PID UID NAME\n7 10234 {}\n", kApp));
    send(android_events::kActivity, now, now,
         fmt::format("  mResumedActivity: ActivityRecord{{1 u0 {}/.Main t1}}\n", kApp));
  }

  std::span<const Nanos> ring_at(Nanos now) const {
    const auto end = std::ranges::upper_bound(presents_, now);
    return {end - std::min<std::ptrdiff_t>(kRing, end - presents_.begin()), end};
  }

  void read_frames(Nanos asked, Nanos read, Nanos arrival) {
    const std::span<const Nanos> ring = ring_at(read);
    Nanos before = newest_;
    bool has_long_interval = false;
    for (const Nanos time : ring) {
      has_long_interval |= time - before > android_events::kLongInterval;
      before = std::max(before, time);
    }
    if (script_.phone == Script::Phone::kAndroidViews && has_long_interval)
      send(android_events::kFramestats, asked, arrival, framestats(ring));
    read_latency(asked, read, arrival);
  }

  void read_latency(Nanos asked, Nanos read, Nanos arrival) {
    std::string text = std::to_string(kRefreshPeriod) + '\n';
    for (const Nanos time : ring_at(read)) text += "1\t" + std::to_string(kUptime + time) + "\t0\n";
    newest_ = ring_at(read).back();
    const std::string layer = script_.phone == Script::Phone::kAndroidGame
                                  ? fmt::format("SurfaceView[{0}/{0}.Main](BLAST)#1", kApp)
                                  : fmt::format("{0}/{0}.Main#1", kApp);
    send(android_events::kLatency, asked, arrival, text,
         RawValue::dictionary({{"layer", layer}, {"read", start_ + (asked < 0 ? asked : arrival)}}));
  }

  // A frame is begun before the one before it is shown, unless nothing was due then.
  std::string framestats(std::span<const Nanos> ring) const {
    std::string text = fmt::format(
        "** Graphics info for pid 7 [{}] **\n---PROFILEDATA---\nFlags,IntendedVsync,Vsync,OldestInputEvent,"
        "NewestInputEvent,HandleInputStart,AnimationStart,PerformTraversalsStart,DrawStart,SyncQueued,"
        "SyncStart,"
        "IssueDrawCommandsStart,SwapBuffers,FrameCompleted,\n",
        kApp);
    for (std::size_t index = 1; index < ring.size(); ++index) {
      const bool follows_rest =
          Interval{ring[index - 1], ring[index]}.overlaps(script_.rest) && !script_.rest.empty();
      const Nanos begun =
          kUptime + (follows_rest ? ring[index] - kRefreshPeriod : ring[index - 1]) - kMillisecond;
      text += fmt::format("0,{0},{0},0,0,{0},{0},{0},{0},{1},{1},{1},{1},{1},\n", begun,
                          kUptime + ring[index] - kRefreshPeriod / 2);
    }
    return text + "---PROFILEDATA---\n";
  }

  const Script& script_;
  const Nanos start_;
  const std::vector<Nanos> presents_ = script_.presents();
  std::vector<RawEvent> events_;
  Nanos newest_ = 0;
};

}  // namespace

std::vector<RawEvent> android_events_of(const Script& script, Nanos start, Nanos end) {
  return ScriptedAndroid(script, start).run(end);
}

}  // namespace frameowl::faults
