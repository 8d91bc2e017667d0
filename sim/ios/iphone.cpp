#include "sim/ios/iphone.h"

#include <fmt/core.h>

#include "base/error.h"
#include "base/wall_clock.h"
#include "devices/ios/codec/plist.h"
#include "devices/ios/link/pairing.h"
#include "sim/ios/peer.h"
#include "sim/ios/public_key.h"

namespace frameowl::sim {
namespace {

constexpr Nanos kUptimeAtStart = 5000 * kSecond;
constexpr int kMaxPhones = 100;

std::string checked_version(const std::string& text) {
  const int release = ios::OsVersion::parse(text).release;
  if (release < 13 || release > 99 || text.find_first_not_of("0123456789.") != std::string::npos ||
      text.ends_with('.')) {
    throw Error(Error::Kind::kUsage, "\"" + text + "\" is not an iOS version that can be simulated",
                "Give 13 or later, such as --os 16 or --os 17.4.");
  }
  return text.find('.') == std::string::npos ? text + ".0" : text;
}

RawValue lockdown_values(int number, const std::string& udid, const std::string& os) {
  static const std::string public_key = public_key_of(Iphone::private_key());
  return RawValue::dictionary(
      {{"DeviceName", number == 0 ? "Owl's iPhone" : fmt::format("Owl's iPhone {}", number + 1)},
       {"DeviceClass", "iPhone"},
       {"ProductName", "iPhone OS"},
       {"ProductType", "iPhone12,1"},
       {"ProductVersion", os},
       {"BuildVersion", "00A000"},
       {"CPUArchitecture", "arm64e"},
       {"UniqueDeviceID", udid},
       {"UniqueChipID", 7340032001 + number},
       {"SerialNumber", fmt::format("SIMULATED{:03}", number + 1)},
       {"WiFiAddress", fmt::format("02:00:00:00:00:{:02x}", number + 1)},
       {"DevicePublicKey", RawValue::data(public_key)},
       {"FrameowlSimulated", true}});
}

// One key serves as the phone's, the root's and the host's, since making keys is most of the time to start.
const RawValue& ready_made_record() {
  static const RawValue record = [] {
    const std::string& key = Iphone::private_key();
    RawValue made = ios::make_pair_record(public_key_of(key), std::string(kSystemId), key, key);
    made.add("EscrowBag", RawValue::data("simulated escrow bag"));
    made.add("WiFiMACAddress", "02:00:00:00:00:01");
    return made;
  }();
  return record;
}

}  // namespace

const std::string& Iphone::private_key() {
  static const std::string key = ios::new_private_key();
  return key;
}

Iphone::Iphone(int number, const IphoneSettings& settings)
    : settings_(settings),
      udid_(fmt::format("00008030-{:016X}", 0x5EED00000001 + number)),
      os_(checked_version(settings.versions.at(number))),
      values_(lockdown_values(number, udid_, os_)),
      app_(settings.scenario) {
  const RawValue& record = ready_made_record();
  const std::string state = app_.at(0).conditions.state;
  if (state != "new" && state != "untrusted" && state != "trust-denied" && state != "managed") {
    memory_.stored_pair_record = ios::write_xml_plist(record);
    memory_.trusted[record["HostID"].text()] = ios::public_part(record);
  }
  memory_.plug.mux_id = number + 1 - kMaxPhones;
  memory_.plug.pulled->cancel();
  start_ = settings.clock();
  start_unix_seconds_ = to_seconds(unix_now());
}

Iphone::~Iphone() {
  switch_off();
  workers_.join();
}

void Iphone::switch_off() {
  off_->cancel();
  memory()->pulled_for_good = true;
  plug();
}

std::int64_t Iphone::ticks(Nanos time) { return (kUptimeAtStart + time) * kTickDenominator / kTickNumerator; }

bool Iphone::has_developer_services() {
  return !is("developer-mode-off") && (!is("no-disk-image") || memory()->image_mounted);
}

Plug Iphone::plug() {
  const Memory locked = memory();
  const Link link = locked->pulled_for_good ? Link::kUnplugged : app_.at(now()).conditions.link;
  Plug& current = locked->plug;
  if (link == current.link) return current;
  current.pulled->cancel();
  current.link = link;
  locked->started.clear();
  if (link != Link::kUnplugged) current = {link, current.mux_id + kMaxPhones};
  return current;
}

void Iphone::serve(Descriptor socket, Handler handler, bool over_wifi) {
  auto peer =
      std::make_shared<Peer>(*this, devices::Stream(std::move(socket), "the client"), plug(), over_wifi);
  workers_.start([peer, handler = std::move(handler)] { handler(*peer); });
}

std::uint16_t Iphone::listen(Handler handler, bool over_wifi) {
  auto listener = std::make_shared<LoopbackListener>(0);
  workers_.start([this, listener, handler = std::move(handler), over_wifi] {
    while (true) {
      if (Descriptor socket = listener->accept({kForever, off_}))
        serve(std::move(socket), handler, over_wifi);
    }
  });
  return listener->address().port;
}

}  // namespace frameowl::sim
