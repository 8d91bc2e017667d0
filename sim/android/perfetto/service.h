#pragma once

#include <list>
#include <map>
#include <mutex>
#include <optional>

#include "capture_config/document.h"
#include "sim/android/phone.h"

namespace frameowl::sim::android {

constexpr std::string_view kCommandLineProducer = "perfetto_cmd_producer";

// Of a field that counts milliseconds, which the phone keeps in 32 bits.
inline Nanos milliseconds_of(const config::Node& block, std::string_view field) {
  return static_cast<std::uint32_t>(block.number(field).value_or(0)) * kMillisecond;
}

struct ReceivedTrigger {
  std::string name;
  std::string producer;
  Nanos time = 0;
  Nanos stop_delay = 0;
};

// What `traced` keeps for all recordings: which of them run, and the triggers of the last day.
class TracingService {
 public:
  // A recording, for as long as it lives.
  class Session {
   public:
    Session(TracingService& service, const config::Node& config);
    Session(const Session&) = delete;
    ~Session();

    // Why the service refused it, if it did.
    const std::optional<std::string>& refusal() const { return refusal_; }
    // Those that it accepted since the last call.
    std::vector<ReceivedTrigger> take_triggers();

   private:
    friend class TracingService;

    TracingService& service_;
    const config::Node& config_;
    std::optional<std::string> refusal_;
    std::vector<ReceivedTrigger> triggers_;
  };

  explicit TracingService(Phone& phone) : phone_(phone) {}

  void activate(const std::string& name, std::string_view producer);
  // For how long, all told, anything was being recorded.
  Nanos busy_time();

 private:
  void deliver(const std::string& name, std::string_view producer, Nanos time);
  void catch_up();

  Phone& phone_;
  std::mutex mutex_;
  std::list<Session*> sessions_;
  std::map<std::string, std::vector<Nanos>> accepted_;
  Nanos caught_up_ = 0;
  Nanos busy_ = 0;
};

}  // namespace frameowl::sim::android
