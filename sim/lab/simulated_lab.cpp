#include "sim/lab/simulated_lab.h"

#include <fmt/format.h>

#include <algorithm>

#include "app/lab/simulator_link.h"
#include "base/error.h"
#include "sim/ios/peer.h"
#include "sim/lab/faults.h"

namespace frameowl::sim {
namespace {

constexpr Nanos kLongestAdvance = 86400 * kSecond;

std::string known_fault(const std::string& fault) {
  if (fault.empty() || std::ranges::count(lab_fault::kAll, fault) > 0) return fault;
  throw Error(Error::Kind::kUsage, "\"" + fault + "\" is not a fault that can be simulated",
              fmt::format("Choose one of: {}.", fmt::join(lab_fault::kAll, ", ")));
}

}  // namespace

SimulatedLab::SimulatedLab(const std::string& os, const std::string& fault, std::uint16_t port)
    : fault_(known_fault(fault)) {
  simulator_.emplace(IphoneSettings{.versions = {os}, .port = port, .clock = [this] { return now_.load(); }});
  now_ = app_.emplace(simulator_->phone(), fault_).now();
  simulator_->phone().memory()->standing[lab::kSimulatorPort] = [this](Peer& peer) {
    while (true) peer.send_plist(answer(peer.receive_plist()));
  };
}

SimulatedLab::~SimulatedLab() {
  const std::scoped_lock lock(mutex_);
  closing_ = true;
  changed_.notify_all();
}

RawValue SimulatedLab::answer(const RawValue& request) {
  std::unique_lock lock(mutex_);
  const std::string& type = request["Request"].text();
  const std::string& notice = request["Notice"].text();
  const auto number = [&](const char* key) { return request[key].integer().value_or(0); };
  RawValue reply = RawValue::dictionary();
  if (type == "Hello") {
    reply = RawValue::dictionary({{"App", kAppId}, {"Fault", fault_}});
  } else if (type == "Advance") {
    reply.add("Asleep", advance(std::clamp<Nanos>(number("By"), 0, kLongestAdvance)));
  } else if (type == "Post") {
    notices_.insert(notice);
    changed_.notify_all();
  } else if (type == "Sleep" || type == "Listen") {
    const auto has_come = [&] {
      return closing_ || (type == "Sleep" ? now_ >= number("Until") : notices_.contains(notice));
    };
    awaited_[number("Pid")] = has_come;
    changed_.wait(lock, has_come);
    awaited_.erase(number("Pid"));
  } else if (type == "Display") {
    const std::vector<Nanos> frames =
        app_->display({number("Start"), std::max(number("Start"), number("End"))});
    reply.add("Frames", RawValue::array({frames.begin(), frames.end()}));
    reply.add("Uptime", FixturePhone::uptime_at_start());
  }
  reply.add("Now", now_.load());
  return reply;
}

// The app goes first, so that the services never report a time that it has not lived through.
RawValue SimulatedLab::advance(Nanos length) {
  app_->run_until(now_ + length);
  now_ += length;
  changed_.notify_all();
  RawValue asleep = RawValue::array();
  for (const auto& [pid, has_come] : awaited_) {
    if (!has_come()) asleep.push(pid);
  }
  return asleep;
}

}  // namespace frameowl::sim
