#include "app/demo/demo_phones.h"

#include "app/phones/android_phones.h"
#include "app/phones/iphones.h"
#include "devices/wire/stream.h"
#include "os/sockets.h"

namespace frameowl::demo {
namespace {

constexpr Nanos kStartTime = 30 * kSecond;

}  // namespace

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
  for (const ChildProcess& phone : running_) pids.push_back(phone.pid());
  watchdog_.emplace(pids);
}

std::string DemoPhones::start(const std::string& platform) {
  auto [ours, theirs] = socket_pair();
  // In its own group it outlives Ctrl-C, until the recordings are finished.
  running_.emplace_back(std::vector<std::string>{simulator_, platform},
                        ChildOptions{.output = theirs.number(), .own_group = true});
  theirs = Descriptor();
  devices::Stream output(std::move(ours), "frameowl-sim");
  const Deadline deadline(kStartTime, nullptr);
  std::string line;
  while (!line.ends_with('\n')) line += output.read(1, deadline);
  line.pop_back();
  return line;
}

phones::Platforms DemoPhones::platforms() const {
  phones::Platforms platforms;
  platforms.push_back(std::make_unique<phones::Iphones>(devices::ios::LinkOptions{.usbmuxd = usbmuxd_}));
  if (adb_) platforms.push_back(std::make_unique<phones::AndroidPhones>(adb_->options()));
  return platforms;
}

}  // namespace frameowl::demo
