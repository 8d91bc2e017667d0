#pragma once

#include <atomic>
#include <condition_variable>
#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <string>

#include "sim/ios/simulator.h"
#include "sim/lab/fixture_phone.h"

namespace frameowl::sim {

// A simulated iPhone with Fixture Lab, on a clock that moves only when a client asks it to.
// lab/simulator_link.h has the messages.
class SimulatedLab {
 public:
  // `fault` is empty, or one of sim/lab/faults.h.
  SimulatedLab(const std::string& os, const std::string& fault, std::uint16_t port = 0);
  ~SimulatedLab();

  IphoneSimulator& simulator() { return *simulator_; }

 private:
  RawValue answer(const RawValue& request);
  RawValue advance(Nanos length);

  const std::string fault_;
  std::atomic<Nanos> now_ = 0;
  std::mutex mutex_;
  std::condition_variable changed_;
  // What each waiting tool waits for, by its pid.
  std::map<std::int64_t, std::function<bool()>> awaited_;
  std::set<std::string> notices_;
  bool closing_ = false;
  std::optional<FixturePhone> app_;
  // Last, so that its threads end first.
  std::optional<IphoneSimulator> simulator_;
};

}  // namespace frameowl::sim
