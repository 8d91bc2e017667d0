#include <cmath>

#include "sim/ios/handlers.h"

namespace frameowl::sim {
namespace {

constexpr int kMillivolts = 3900;
constexpr int kCapacityMah = 3000;
constexpr int kChargingMilliamps = 500;
constexpr std::string_view kTicket = "simulated ticket";

RawValue battery(Iphone& phone) {
  const Nanos now = phone.now();
  const Conditions conditions = phone.app().at(now).conditions;
  const Interval recent{std::max<Nanos>(0, now - kSecond), std::max(now, kSecond)};
  const double milliamps = phone.app().usage(recent).joules / kMillivolts * 1e6;
  const double used_mah = phone.app().usage({0, now}).battery_joules / kMillivolts * 1e6 / 3600;
  const double left_mah = std::max(0.0, 0.8 * kCapacityMah - used_mah);
  const bool on_cable = conditions.link == Link::kUsb;
  const std::int64_t current = on_cable ? kChargingMilliamps : -std::llround(milliamps);
  return RawValue::dictionary({{"Voltage", kMillivolts},
                               {"InstantAmperage", current},
                               {"Amperage", current},
                               {"Temperature", std::llround(3000 + 400 * conditions.thermal)},
                               {"CurrentCapacity", std::llround(100 * left_mah / kCapacityMah)},
                               {"AppleRawCurrentCapacity", std::llround(left_mah)},
                               {"AppleRawMaxCapacity", kCapacityMah},
                               {"NominalChargeCapacity", kCapacityMah},
                               {"DesignCapacity", kCapacityMah},
                               {"CycleCount", 42},
                               {"Serial", "SIMULATEDBATTERY"},
                               {"IsCharging", on_cable},
                               {"ExternalConnected", on_cable}});
}

RawValue status(const char* name) { return RawValue::dictionary({{"Status", name}}); }

RawValue failure(const char* name, const char* detail) {
  return RawValue::dictionary({{"Error", name}, {"DetailedError", detail}});
}

// A simulated image is any file; its signature or trust cache must begin with "simulated".
RawValue mount(Iphone& phone, const RawValue& request, bool uploaded) {
  const bool personalized = phone.version() >= ios::kFirstWithTunnel;
  const bool signed_well = request["ImageSignature"].bytes().starts_with("simulated") &&
                           (!personalized || request["ImageTrustCache"].bytes().starts_with("simulated"));
  if (!uploaded || !signed_well ||
      request["ImageType"].text() != (personalized ? "Personalized" : "Developer")) {
    return failure("ImageMountFailed", "The image's signature could not be verified");
  }
  phone.memory()->image_mounted = true;
  return status("Complete");
}

}  // namespace

void serve_diagnostics(Peer& peer) {
  while (true) {
    const RawValue request = peer.receive_plist();
    const std::string& type = request["Request"].text();
    RawValue reply = status(type == "IORegistry" || type == "Goodbye" ? "Success" : "UnknownRequest");
    if (request["EntryClass"].text() == "IOPMPowerSource" ||
        request["EntryName"].text() == "AppleSmartBattery") {
      reply.add("Diagnostics", RawValue::dictionary({{"IORegistry", battery(peer.phone())}}));
    }
    peer.send_plist(reply);
    if (type == "Goodbye") return;
  }
}

void serve_image_mounter(Peer& peer) {
  for (bool uploaded = false;;) {
    const RawValue request = peer.receive_plist();
    const std::string& command = request["Command"].text();
    RawValue reply = status("Complete");
    if (command == "LookupImage") {
      // iOS 27 gives no signature for an image that is mounted.
      const bool mounted = peer.phone().has_developer_services() && peer.phone().version().release < 27;
      reply.add("ImageSignature",
                mounted ? RawValue::array({RawValue::data(std::string(kTicket))}) : RawValue::array());
    } else if (command == "CopyDevices") {
      RawValue entries = RawValue::array();
      const char* const type = peer.phone().version() >= ios::kFirstWithTunnel ? "Personalized" : "Developer";
      if (peer.phone().has_developer_services())
        entries.push(RawValue::dictionary({{"DiskImageType", type}, {"IsMounted", true}}));
      reply.add("EntryList", entries);
    } else if (command == "QueryPersonalizationManifest") {
      reply.add("ImageSignature", RawValue::data(std::string(kTicket)));
    } else if (command == "ReceiveBytes") {
      peer.send_plist(status("ReceiveBytesAck"));
      peer.stream().read(std::clamp<std::int64_t>(request["ImageSize"].integer().value_or(0), 0, 256 << 20),
                         peer.within());
      uploaded = true;
    } else if (command == "MountImage") {
      reply = mount(peer.phone(), request, uploaded);
    } else if (command != "Hangup") {
      reply = failure("UnknownCommand", "The simulator does not know this command");
    }
    peer.send_plist(reply);
  }
}

void serve_developer_mode(Peer& peer) {
  const bool reveal = peer.receive_plist()["action"].integer() == 0;
  if (reveal) ++peer.phone().memory()->calls["reveal-developer-mode"];
  peer.send_plist(reveal ? RawValue::dictionary({{"success", true}})
                         : failure("Device has a passcode set", ""));
}

void serve_heartbeat(Peer& peer) {
  constexpr int kIntervalSeconds = 10;
  while (true) {
    peer.send_plist(RawValue::dictionary({{"Command", "Marco"}, {"Interval", kIntervalSeconds}}));
    const std::string answer = peer.receive_plist()["Command"].text();
    ++peer.phone().memory()->calls[answer];
    if (peer.stream().wait_readable(peer.within(kIntervalSeconds * kSecond))) return;
  }
}

}  // namespace frameowl::sim
