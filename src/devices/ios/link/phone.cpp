#include "devices/ios/link/phone.h"

#include <algorithm>

#include "devices/ios/codec/plist.h"
#include "devices/ios/link/faults.h"
#include "devices/ios/link/pairing.h"
#include "devices/ios/link/tunnel_daemon.h"
#include "os/input_file.h"

namespace frameowl::devices::ios {
namespace {

// A phone hangs up on a lockdown connection that stays idle.
constexpr Nanos kLockdownIdleLimit = 10 * kSecond;
constexpr Nanos kPairingPoll = 250 * kMillisecond;

RawValue read_pair_record_file(const std::string& path) {
  const std::string bytes = read_whole_file(path, 1 << 20);
  try {
    RawValue record = read_plist(bytes);
    if (!record["HostID"].is_null()) return record;
  } catch (const LinkError&) {  // NOLINT(bugprone-empty-catch): it is the file's fault, not a phone's.
  }
  throw Error(
      Error::Kind::kInput, say("{} is not a pair record", path),
      say("Records are named UDID.plist, in /var/lib/lockdown on Linux and /var/db/lockdown on macOS."));
}

}  // namespace

std::vector<Attachment> list_phones(const LinkOptions& options) {
  std::vector<Attachment> phones;
  for (Attachment& found : Usbmux(options).list()) {
    const auto same = std::find_if(phones.begin(), phones.end(),
                                   [&](const Attachment& phone) { return phone.udid == found.udid; });
    if (same == phones.end()) {
      phones.push_back(std::move(found));
    } else if (found.route == Attachment::Route::kUsb) {
      *same = std::move(found);
    }
  }
  return phones;
}

void throw_no_disk_image(OsVersion version) {
  throw LinkError(version >= kFirstWithTunnel ? kNoSignedImage : kNoDiskImage,
                  say("the developer disk image is not mounted"));
}

Phone::Phone(Attachment attachment, LinkOptions options)
    : attachment_(std::move(attachment)), options_(std::move(options)), facts_{.udid = attachment_.udid} {
  connect_lockdown();
  read_facts();
}

Stream Phone::connect(std::uint16_t port, const Message& peer) const {
  if (attachment_.route != Attachment::Route::kDirectWifi)
    return Usbmux(options_).connect(attachment_, port, peer);
  HostPort address = parse_host_port(options_.wifi_address, kLockdownPort);
  if (port != kLockdownPort) address.port = port;
  return {connect_tcp(address, options_.wait_limit.deadline()), peer};
}

void Phone::connect_lockdown() {
  in_session_ = false;
  lockdown_used_ = steady_now();
  lockdown_ = Lockdown(connect(kLockdownPort, say("the phone")), options_);
}

void Phone::read_facts() {
  const RawValue values = lockdown_->value();
  facts_ = {facts_.udid.empty() ? values["UniqueDeviceID"].text() : facts_.udid,
            values["DeviceName"].text(),
            values["ProductType"].text(),
            values["ProductVersion"].text(),
            values["BuildVersion"].text(),
            values["FrameowlSimulated"].is_true()};
}

RawValue Phone::load_pair_record() const {
  if (!options_.pair_record_file.empty()) return read_pair_record_file(options_.pair_record_file);
  if (facts_.udid.empty()) {
    throw Error(Error::Kind::kUsage, say("a phone on Wi-Fi does not say which one it is"),
                say("Add --device UDID, or --pair-record FILE."));
  }
  std::optional<RawValue> record = Usbmux(options_).read_pair_record(facts_.udid);
  if (!record) throw LinkError(kNotPaired, say("the phone does not trust this computer yet"));
  return std::move(*record);
}

void Phone::start_session() {
  if (steady_now() - lockdown_used_ > kLockdownIdleLimit) connect_lockdown();
  lockdown_used_ = steady_now();
  if (in_session_) return;
  if (pair_record_.is_null()) pair_record_ = load_pair_record();
  try {
    lockdown_->start_session(pair_record_);
    read_facts();  // In TLS 1.3, only the first answer shows that the phone took the certificate.
  } catch (const LinkError& error) {
    if (!error.is(kDisconnected)) throw;
    // A phone that is still there has hung up on a certificate that it no longer knows.
    connect_lockdown();
    throw LinkError(kTrustReset,
                    say("the phone no longer trusts this computer: it was erased, or its trust was reset"));
  }
  in_session_ = true;
  if (version().release <= 0) bad_data(say("no iOS version"));
  if (attachment_.route == Attachment::Route::kDirectWifi && !heartbeat_) {
    heartbeat_ = std::make_unique<Heartbeat>(open_stream("com.apple.mobile.heartbeat"));
  }
}

double Phone::unix_seconds() {
  start_session();
  const double seconds = lockdown_->value("TimeIntervalSince1970").number().value_or(-1);
  if (!(seconds >= 0 && seconds < to_seconds(kMaxTime))) bad_data(say("no time of day"));
  return seconds;
}

void Phone::pair(const std::function<void()>& waiting) {
  if (attachment_.route != Attachment::Route::kUsb)
    throw LinkError(kNeedsCable, say("a phone cannot be paired over Wi-Fi"));
  const Usbmux usbmux(options_);
  const std::string root_key = new_private_key();
  const std::string host_key = new_private_key();
  connect_lockdown();
  RawValue record =
      make_pair_record(lockdown_->value("DevicePublicKey").bytes(), usbmux.system_id(), root_key, host_key);
  record.add("WiFiMACAddress", lockdown_->value("WiFiAddress"));
  // A person has to unlock, tap and type a passcode, which takes longer than any step of the phone's.
  const bool is_default = options_.wait_limit.timeout == WaitLimit().timeout;
  const Deadline deadline =
      options_.wait_limit.within(is_default ? 60 * kSecond : options_.wait_limit.timeout);
  for (bool first = true;; first = false) {
    try {
      record.add("EscrowBag", lockdown_->pair(record));
      break;
    } catch (const LinkError& error) {
      if (!error.is(kNotPaired) || deadline.passed()) throw;
    }
    if (first) waiting();
    options_.wait_limit.within(kPairingPoll).sleep();
  }
  usbmux.save_pair_record(attachment_, record);
  pair_record_ = std::move(record);
}

Stream Phone::open_stream(const std::string& service, Tls tls) {
  start_session();
  const Lockdown::Service started = lockdown_->start_service(service);
  Stream stream = connect(started.port, say("the phone's {}", service));
  if (!started.uses_tls) return stream;
  start_paired_tls(stream, pair_record_, options_.wait_limit.deadline(), tls == Tls::kHandshakeOnly);
  if (tls == Tls::kHandshakeOnly) stream.drop_tls();
  return stream;
}

PlistService Phone::open_service(const std::string& name) { return {open_stream(name), options_}; }

void Phone::require_developer_mode() {
  start_session();
  if (version() < kFirstWithDeveloperMode) return;
  if (lockdown_->value("DeveloperModeStatus", "com.apple.security.mac.amfi") == RawValue(false)) {
    throw LinkError(kDeveloperModeOff, say("Developer Mode is off"));
  }
}

std::optional<HostPort> Phone::external_tunnel() const {
  if (!options_.tunnel_address.empty()) return parse_host_port(options_.tunnel_address);
  if (version() >= kFirstWithTunnelService) return std::nullopt;
  if (std::optional<HostPort> address = find_external_tunnel(facts_.udid, options_)) return address;
  throw LinkError(kNoTunnelDaemon,
                  say("iOS {} needs a tunnel daemon, and none has a tunnel to this phone", facts_.os));
}

Tunnel& Phone::tunnel() {
  if (tunnel_) return *tunnel_;
  start_session();
  if (const std::optional<HostPort> address = external_tunnel()) return tunnel_.emplace(*address, options_);
  try {
    return tunnel_.emplace(open_stream("com.apple.internal.devicecompute.CoreDeviceProxy"), options_);
  } catch (const LinkError& error) {
    if (!error.is(kServiceMissing) && !error.is(kRefused)) throw;
    throw LinkError(kTunnelRefused, error.cause());
  }
}

// A missing service has two causes, so Developer Mode is ruled out before the disk image is blamed.
Stream Phone::open_instruments() {
  require_developer_mode();
  try {
    if (version() >= kFirstWithTunnel) return tunnel().open("com.apple.instruments.dtservicehub");
    if (version() >= kFirstWithInstrumentsTls) {
      return open_stream("com.apple.instruments.remoteserver.DVTSecureSocketProxy");
    }
    return open_stream("com.apple.instruments.remoteserver", Tls::kHandshakeOnly);
  } catch (const LinkError& error) {
    if (!error.is(kServiceMissing)) throw;
    throw_no_disk_image(version());
  }
}

}  // namespace frameowl::devices::ios
