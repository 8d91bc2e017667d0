#include "sim/ios/handlers.h"

namespace frameowl::sim {
namespace {

constexpr int kFirstServicePort = 49152;

struct Offer {
  Handler handler;
  bool plain_after_handshake = false;
};

Offer find_offer(Iphone& phone, const std::string& name) {
  const ios::OsVersion version = phone.version();
  if (name == "com.apple.mobile.diagnostics_relay") return {serve_diagnostics};
  if (name == "com.apple.mobile.house_arrest") return {serve_house_arrest};
  if (name == "com.apple.mobile.mobile_image_mounter") return {serve_image_mounter};
  if (name == "com.apple.crashreportmover") return {serve_report_mover};
  if (name == "com.apple.crashreportcopymobile") return {serve_reports};
  if (name == "com.apple.mobile.heartbeat") return {serve_heartbeat};
  if (name == "com.apple.amfi.lockdown" && version >= ios::kFirstWithDeveloperMode)
    return {serve_developer_mode};
  if (name == "com.apple.internal.devicecompute.CoreDeviceProxy") {
    return version >= ios::kFirstWithTunnelService && !phone.is("no-tunnel") ? Offer{serve_tunnel} : Offer{};
  }
  if (version >= ios::kFirstWithTunnel || !phone.has_developer_services()) return {};
  const bool old = version < ios::kFirstWithInstrumentsTls;
  if (name == (old ? "com.apple.instruments.remoteserver"
                   : "com.apple.instruments.remoteserver.DVTSecureSocketProxy")) {
    return {serve_instruments, old};
  }
  return {};
}

// Clients whose TLS reads ahead would lose plain bytes that came right behind the handshake.
void leave_tls(Peer& peer) {
  peer.stream().drop_tls();
  peer.stream().wait_readable(peer.within(kSecond));
}

RawValue error(const char* name) { return RawValue::dictionary({{"Error", name}}); }

class Lockdown {
 public:
  explicit Lockdown(Peer& peer) : peer_(peer), phone_(peer.phone()) {}

  void serve() {
    while (true) {
      const RawValue request = peer_.receive_plist();
      const bool was_in_session = in_session();
      RawValue reply = answer(request["Request"].text(), request);
      reply.add("Request", request["Request"]);
      peer_.send_plist(reply);
      if (in_session() && !was_in_session) {
        // Some phones that have forgotten a computer grant its session, and then drop the handshake.
        if (phone_.is("hangs-up") && !phone_.memory()->has_paired) return;
        peer_.start_tls(record_);
      }
      if (was_in_session && !in_session()) peer_.stream().end_tls(peer_.within());
    }
  }

 private:
  bool in_session() const { return !record_.is_null(); }

  RawValue answer(const std::string& type, const RawValue& request) {
    if (type == "QueryType") return RawValue::dictionary({{"Type", "com.apple.mobile.lockdown"}});
    if (type == "GetValue") return get_value(request);
    if (type == "Pair") return pair(request["PairRecord"]);
    if (type == "StartSession") return start_session(request["HostID"].text());
    if (type == "StartService") return start_service(request["Service"].text());
    if (type == "Unpair") {
      phone_.memory()->trusted.erase(request["PairRecord"]["HostID"].text());
    } else if (type == "StopSession") {
      record_ = {};
    } else if (type != "Goodbye") {
      return error("InvalidRequest");
    }
    return RawValue::dictionary();
  }

  RawValue domain_values(const std::string& domain) {
    if (domain == "com.apple.security.mac.amfi" && phone_.version() >= ios::kFirstWithDeveloperMode) {
      return RawValue::dictionary({{"DeveloperModeStatus", !phone_.is("developer-mode-off")}});
    }
    if (!domain.empty()) return RawValue::dictionary();
    RawValue values = phone_.values();
    if (in_session()) values.add("TimeIntervalSince1970", phone_.unix_seconds(phone_.now()));
    return values;
  }

  RawValue get_value(const RawValue& request) {
    if (!in_session() && (peer_.direct() || !request["Domain"].text().empty())) return error("GetProhibited");
    const RawValue values = domain_values(request["Domain"].text());
    const std::string& key = request["Key"].text();
    const RawValue& value = key.empty() ? values : values[key];
    if (value.is_null()) return error("MissingValue");
    return RawValue::dictionary({{"Domain", request["Domain"]}, {"Key", request["Key"]}, {"Value", value}});
  }

  RawValue pair(const RawValue& record) {
    if (peer_.over_wifi()) return error("PairingProhibitedOverThisConnection");
    if (phone_.is("locked")) return error("PasswordProtected");
    if (phone_.is("managed")) return error("MCProtected");
    if (phone_.is("trust-denied")) return error("UserDeniedPairing");
    // On a new phone, somebody taps Trust once the dialog has been shown.
    const bool first = !std::exchange(phone_.memory()->trust_dialog_shown, true);
    if (phone_.is("untrusted") || phone_.is("trust-reset") || (phone_.is("new") && first)) {
      return error("PairingDialogResponsePending");
    }
    if (record["HostID"].text().empty() || record["DeviceCertificate"].bytes().empty())
      return error("InvalidPairRecord");
    phone_.memory()->has_paired = true;
    phone_.memory()->trusted[record["HostID"].text()] = record;
    return RawValue::dictionary({{"EscrowBag", RawValue::data("simulated escrow bag")}});
  }

  RawValue start_session(const std::string& host_id) {
    if (in_session()) return error("SessionActive");
    const Iphone::Memory memory = phone_.memory();
    if (phone_.is("trust-reset") || !memory->trusted.contains(host_id)) return error("InvalidHostID");
    record_ = memory->trusted.at(host_id);
    return RawValue::dictionary({{"SessionID", kSystemId}, {"EnableSessionSSL", true}});
  }

  RawValue start_service(const std::string& name) {
    if (!in_session()) return error("SessionInactive");
    if (phone_.is("locked")) return error("PasswordProtected");
    const Offer offer = find_offer(phone_, name);
    if (!offer.handler) return error("InvalidService");
    const Handler secured = [offer, record = record_](Peer& peer) {
      peer.start_tls(record, offer.plain_after_handshake);
      if (offer.plain_after_handshake) leave_tls(peer);
      offer.handler(peer);
    };
    return RawValue::dictionary(
        {{"Port", publish(name, secured)}, {"Service", name}, {"EnableServiceSSL", true}});
  }

  std::uint16_t publish(const std::string& name, const Handler& handler) {
    const Iphone::Memory memory = phone_.memory();
    if (peer_.direct()) {
      std::uint16_t& port = memory->wifi_ports[name + record_["HostID"].text()];
      if (port == 0) port = phone_.listen(handler, true);
      return port;
    }
    const std::uint16_t port = kFirstServicePort + ++memory->last_port % 10'000;
    memory->started[port] = handler;
    return port;
  }

  Peer& peer_;
  Iphone& phone_;
  // Of the host in session.
  RawValue record_;
};

}  // namespace

void serve_lockdown(Peer& peer) { Lockdown(peer).serve(); }

}  // namespace frameowl::sim
