#include "app/demo/demo_phones.h"

#include "app/phones/android_phones.h"
#include "app/phones/iphones.h"
#include "os/link_error.h"

namespace frameowl::demo {

DemoPhones::DemoPhones(std::filesystem::path simulator) : simulator_(std::move(simulator)) {
  usbmuxd_ = start("ios");
  try {
    adb_.emplace();
    adb_->connect(start("android"));
  } catch (const LinkError& error) {
    adb_.reset();
    notes_.push_back(say("The demo has no Android phone: {}. {}", error.cause(), error.next_step()));
  }
  std::vector<int> pids;
  if (adb_) pids.push_back(adb_->pid());
  for (const auto& phone : running_) pids.push_back(phone->pid());
  watchdog_.emplace(pids);
}

std::string DemoPhones::start(const std::string& platform) {
  // In its own group it outlives Ctrl-C, until the recordings are finished.
  std::string address = start_for_first_line(running_.emplace_back(), {simulator_.string(), platform});
  if (!address.empty()) return address;
  throw Error(Error::Kind::kDevice, say("the simulated phone did not start"),
              say("Run `frameowl-sim {}` to see why.", platform));
}

phones::Platforms DemoPhones::platforms() const {
  phones::Platforms platforms;
  platforms.push_back(std::make_unique<phones::Iphones>(devices::ios::LinkOptions{.usbmuxd = usbmuxd_}));
  if (adb_) platforms.push_back(std::make_unique<phones::AndroidPhones>(adb_->options()));
  return platforms;
}

}  // namespace frameowl::demo
