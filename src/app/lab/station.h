#pragma once

#include <atomic>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "devices/ios/link/phone.h"
#include "os/child_process.h"

namespace frameowl::lab {

namespace ios = devices::ios;

// The chosen iPhone, the clock, and the Mac's tools. A simulated iPhone brings its own clock and tools; that
// clock moves only in sleep(), and only while every tool waits for it. For one thread at a time.
class Station {
 public:
  // An empty `device` takes the only iPhone. `simulator` is the program that stands in for the tools.
  Station(ios::LinkOptions link, const std::string& device, std::string simulator);
  Station(const Station&) = delete;
  Station& operator=(const Station&) = delete;

  const ios::LinkOptions& link() const { return link_; }
  const ios::PhoneFacts& phone() const { return phone_; }
  ios::Attachment attachment() const;
  // The id under which a simulated phone has Fixture Lab.
  const std::string& simulated_app() const { return simulated_app_; }

  Nanos now() const { return link_.clock(); }
  // Throws once the link's cancellation is cancelled.
  void sleep(Nanos length);

  // `words` begin with "xctrace" or "notifyutil".
  std::shared_ptr<ChildProcess> start(std::vector<std::string> words, int output, int errors);

 private:
  void join_simulator();
  RawValue advance(Nanos length);
  void await_tools();

  ios::LinkOptions link_;
  ios::PhoneFacts phone_;
  std::string simulator_;
  std::string simulated_app_;
  std::optional<ios::PlistService> simulator_link_;
  std::atomic<Nanos> simulated_now_ = 0;
  std::vector<std::weak_ptr<ChildProcess>> tools_;
};

// Such as "9f2c41d07be3a685".
std::string new_nonce();

}  // namespace frameowl::lab
