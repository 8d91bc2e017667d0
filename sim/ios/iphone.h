#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>

#include "devices/ios/link/os_version.h"
#include "devices/wire/stream.h"
#include "os/sockets.h"
#include "sim/app/app_model.h"
#include "sim/app/workers.h"
#include "sim/ios/settings.h"

namespace frameowl::sim {

namespace ios = devices::ios;

class Peer;
using Handler = std::function<void(Peer&)>;

constexpr int kCores = 6;
constexpr int kPageSize = 16384;
// A mach tick lasts 125 / 3 ns.
constexpr int kTickNumerator = 125;
constexpr int kTickDenominator = 3;
// The phone has slept, so its continuous clock is this far ahead.
constexpr std::int64_t kSleptTicks = 16'800'000'000;
constexpr std::string_view kSystemId = "5EED0000-0000-4000-8000-000000000001";

// How the phone is attached now. Every connection ends with the plug that it came through.
struct Plug {
  Link link = Link::kUnplugged;
  int mux_id = 0;
  std::shared_ptr<Cancellation> pulled = std::make_shared<Cancellation>();
};

// What connections change.
struct IphoneMemory {
  // usbmuxd's copy, and the phone's own by HostID.
  std::string stored_pair_record;
  std::map<std::string, RawValue> trusted;
  bool trust_dialog_shown = false;
  bool image_mounted = false;
  bool has_paired = false;
  int refused_launches = 0;
  bool pulled_for_good = false;
  // Ports that lockdown has handed out and nobody has used yet.
  std::map<std::uint16_t, Handler> started;
  std::uint16_t last_port = 0;
  // Ports that take any number of connections.
  std::map<std::uint16_t, Handler> standing;
  std::map<std::string, std::uint16_t> wifi_ports;
  // A folder has no content.
  std::map<std::string, std::optional<std::string>> files{{"/", std::nullopt}, {"/Documents", std::nullopt}};
  std::map<std::string, std::optional<std::string>> reports{{"/", std::nullopt}};
  std::size_t disk_size = 64 << 20;
  std::size_t messages_sent = 0;
  int open_channels = 0;
  // What the kernel trace uses, in percent of one core.
  double tracing_cpu = 0;
  // How often each Instruments method or other request came.
  std::map<std::string, int> calls;
  Plug plug;
};

// One simulated iPhone: who it is, its clock, its app, and what it remembers.
class Iphone {
 public:
  // Holds the lock for as long as it lives.
  struct Memory {
    std::unique_lock<std::mutex> lock;
    IphoneMemory* content;
    IphoneMemory* operator->() const { return content; }
  };

  Iphone(int number, const IphoneSettings& settings);
  ~Iphone();

  const std::string& udid() const { return udid_; }
  const std::string& os() const { return os_; }
  ios::OsVersion version() const { return ios::OsVersion::parse(os_); }
  // Lockdown's values.
  const RawValue& values() const { return values_; }
  static const std::string& private_key();
  const IphoneSettings& settings() const { return settings_; }

  Nanos now() const { return settings_.clock() - start_; }
  static std::int64_t ticks(Nanos time);
  double unix_seconds(Nanos time) const { return start_unix_seconds_ + to_seconds(time); }

  AppModel& app() { return app_; }
  Memory memory() { return {std::unique_lock(mutex_), &memory_}; }
  bool is(std::string_view state) const { return app_.at(now()).conditions.state == state; }
  bool has_developer_services();
  // Follows the scenario: a change of link pulls the old plug.
  Plug plug();

  // Serves a connection on a thread of its own.
  void serve(Descriptor socket, Handler handler, bool over_wifi = false);
  // Serves every connection to a new loopback port, which stands for one at the phone's own address.
  std::uint16_t listen(Handler handler, bool over_wifi = false);
  void switch_off();

 private:
  const IphoneSettings& settings_;
  const std::string udid_;
  const std::string os_;
  const RawValue values_;
  AppModel app_;
  std::mutex mutex_;
  IphoneMemory memory_;
  Nanos start_ = 0;
  double start_unix_seconds_ = 0;
  std::shared_ptr<Cancellation> off_ = std::make_shared<Cancellation>();
  Workers workers_;
};

}  // namespace frameowl::sim
