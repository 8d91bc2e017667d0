#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "devices/ios/link/heartbeat.h"
#include "devices/ios/link/lockdown.h"
#include "devices/ios/link/os_version.h"
#include "devices/ios/link/tunnel.h"
#include "devices/ios/link/usbmux.h"

namespace frameowl::devices::ios {

// Each attached phone once, by its cable if it has one.
std::vector<Attachment> list_phones(const LinkOptions& options);

// Empty where the phone has not told.
struct PhoneFacts {
  std::string udid;
  std::string name;
  std::string model;
  std::string os;
  std::string build;
  bool simulated = false;
};

// One iPhone, and the way to each of its services. For one thread. It must outlive the streams that it
// opens. After a LinkError that is not a refusal, make a new one: nothing of a dead link is worth keeping.
class Phone {
 public:
  Phone(Attachment attachment, LinkOptions options);

  const PhoneFacts& facts() const { return facts_; }
  OsVersion version() const { return OsVersion::parse(facts_.os); }
  const LinkOptions& options() const { return options_; }

  // Throws unless the phone trusts this computer. Everything below calls it.
  void start_session();
  // Shows the Trust dialog, calls `waiting` once, and waits for the answer until the deadline.
  void pair(const std::function<void()>& waiting);

  // Its calendar clock, in seconds since 1970.
  double unix_seconds();
  PlistService open_service(const std::string& name);
  void require_developer_mode();
  // For iOS 17 and later. Opened at the first call.
  Tunnel& tunnel();
  // The address of another program's tunnel, or nothing where Frameowl opens its own. Throws if neither.
  std::optional<HostPort> external_tunnel() const;
  // The connection that speaks DTX. If there is none, the error names the first thing that is missing.
  Stream open_instruments();

 private:
  enum class Tls { kThroughout, kHandshakeOnly };

  Stream connect(std::uint16_t port, const Message& peer) const;
  void connect_lockdown();
  void read_facts();
  RawValue load_pair_record() const;
  Stream open_stream(const std::string& service, Tls tls = Tls::kThroughout);

  Attachment attachment_;
  LinkOptions options_;
  PhoneFacts facts_;
  RawValue pair_record_;
  std::optional<Lockdown> lockdown_;
  bool in_session_ = false;
  Nanos lockdown_used_ = 0;
  std::unique_ptr<Heartbeat> heartbeat_;
  std::optional<Tunnel> tunnel_;
};

// The error for a phone whose developer disk image is not mounted.
[[noreturn]] void throw_no_disk_image(OsVersion version);

}  // namespace frameowl::devices::ios
