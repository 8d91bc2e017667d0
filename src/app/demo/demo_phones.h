#pragma once

#include <filesystem>
#include <list>
#include <optional>
#include <string>
#include <vector>

#include "app/phones/phones.h"
#include "devices/android/adb/private_server.h"
#include "os/child_process.h"

namespace frameowl::demo {

// A simulated iPhone and Android phone, for as long as this lives. No real phone is looked for.
class DemoPhones {
 public:
  // `simulator` is the path of frameowl-sim.
  explicit DemoPhones(std::filesystem::path simulator);

  phones::Platforms platforms() const;
  // Why there is no Android phone, if there is none.
  const std::vector<Message>& notes() const { return notes_; }

 private:
  // Returns its address.
  std::string start(const std::string& platform);

  std::filesystem::path simulator_;
  std::list<std::optional<ChildProcess>> running_;
  std::string usbmuxd_;
  std::optional<devices::android::PrivateServer> adb_;
  std::vector<Message> notes_;
  std::optional<Watchdog> watchdog_;
};

}  // namespace frameowl::demo
