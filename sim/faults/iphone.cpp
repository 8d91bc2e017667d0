#include <map>

#include "model/live/ios_events.h"
#include "sim/faults/script.h"

namespace frameowl::faults {
namespace {

constexpr std::int64_t kSwapOnGlass = 0x31800344;
constexpr std::int64_t kRecordsLost = 0x07020008;
constexpr int kIphonePid = 7;
// The phone's clock at the run's start. A tick of it is a nanosecond.
constexpr Nanos kMachTime = 5000 * kSecond;
constexpr Nanos kBatchPeriod = 100 * kMillisecond;

// It pushes batches of swaps, and what it cannot send waits or is dropped.
class ScriptedIphone {
 public:
  ScriptedIphone(const Script& script, Nanos start) : script_(script), start_(start) {}

  std::vector<RawEvent> run(Nanos end) && {
    connect(0);
    for (Nanos now = kBatchPeriod; now <= end; now += kBatchPeriod) {
      const Fault* const fault = fault_at(script_, now);
      if (fault == nullptr && !connected_) {
        connect(now);
      } else if (fault == nullptr) {
        send_batch(now, now);
        if (now % (5 * kBatchPeriod) == 0) read_clock(now);
      } else if (fault->kind == Fault::Kind::kUnplug) {
        if (std::exchange(connected_, false))
          host(now, ios_events::kDisconnected, RawValue::dictionary({{"cause", "the cable was pulled"}}));
      } else if (fault->loses_events) {
        has_lost_ = true;
      } else if (fault->span.end <= end || fault->kind == Fault::Kind::kPause) {
        send_batch(now, fault->span.end);
      }
    }
    return std::move(events_);
  }

 private:
  void send(Nanos arrival, std::string_view source, RawValue value, std::string_view selector = "") {
    events_.push_back({std::string(source), 1, std::string(selector), ++sequences_[source], start_ + arrival,
                       std::move(value)});
  }
  void host(Nanos now, std::string_view selector, RawValue value) {
    send(now, ios_events::kHost, std::move(value), selector);
  }

  void read_clock(Nanos now) {
    send(now, ios_events::kDeviceInfo,
         RawValue::dictionary({{"sent", start_ + now}, {"reply", RawValue::array({kMachTime + now, 1, 1})}}),
         "machTimeInfo");
  }

  void connect(Nanos now) {
    connected_ = true;
    has_lost_ = false;
    sequences_.clear();
    host(now, ios_events::kConnected,
         RawValue::dictionary({{"connection", "usb"}, {"reconnects", connections_++}, {"cores", 6}}));
    read_clock(now);
    host(now, ios_events::kTarget,
         RawValue::dictionary({{"pid", kIphonePid},
                               {"generation", 1},
                               {"epoch", 1},
                               {"state", static_cast<int>(ios_events::AppState::kForeground)}}));
    host(now, ios_events::kStarted, RawValue::dictionary({{"source", ios_events::kDisplay}}));
    send(now, ios_events::kSysmon,
         RawValue::dictionary({{"procAttrs", RawValue::array({"pid", "cpuUsage"})}}), "setConfig:");
  }

  void send_batch(Nanos now, Nanos arrival) {
    RawValue records = RawValue::array();
    if (std::exchange(has_lost_, false))
      records.push(RawValue::array({kRecordsLost, kMachTime + now - kBatchPeriod}));
    for (auto time = std::ranges::lower_bound(presents_, now - kBatchPeriod);
         time != presents_.end() && *time < now; ++time)
      records.push(RawValue::array({kSwapOnGlass, kMachTime + *time}));
    if (!records.items().empty()) send(arrival, ios_events::kDisplay, std::move(records));
    if (now % kSecond != kSecond / 2) return;
    const double usage = 100 * to_seconds(script_.cpu_time(now) - script_.cpu_time(now - kSecond));
    const RawValue processes = RawValue::dictionary({{kIphonePid, RawValue::array({kIphonePid, usage})}});
    send(arrival, ios_events::kSysmon,
         RawValue::array({RawValue::dictionary({{"StartMachAbsTime", kMachTime + now - kSecond},
                                                {"EndMachAbsTime", kMachTime + now},
                                                {"Processes", processes}})}));
  }

  const Script& script_;
  const Nanos start_;
  const std::vector<Nanos> presents_ = script_.presents();
  std::vector<RawEvent> events_;
  std::map<std::string_view, std::uint64_t> sequences_;
  int connections_ = 0;
  bool connected_ = false;
  bool has_lost_ = false;
};

}  // namespace

std::vector<RawEvent> iphone_events(const Script& script, Nanos start, Nanos end) {
  return ScriptedIphone(script, start).run(end);
}

}  // namespace frameowl::faults
