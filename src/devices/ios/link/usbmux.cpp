#include "devices/ios/link/usbmux.h"

#include "devices/ios/codec/frames.h"
#include "devices/ios/codec/plist.h"
#include "devices/ios/link/faults.h"
#include "os/sockets.h"

namespace frameowl::devices::ios {
namespace {

constexpr std::int64_t kBadDevice = 2;

Attachment to_attachment(const RawValue& record) {
  const RawValue& properties = record["Properties"];
  std::string udid = properties["SerialNumber"].text();
  const std::optional<std::int64_t> id = record["DeviceID"].integer();
  if (udid.empty() || !id) throw LinkError(kBadData, say("usbmuxd listed a phone without an id"));
  // Older Linux daemons give the USB serial number, which lacks the dash of a newer phone's UDID.
  if (udid.size() == 24 && udid.find('-') == std::string::npos) udid.insert(8, "-");
  const bool wifi = properties["ConnectionType"].text() == "Network";
  return {udid, wifi ? Attachment::Route::kWifi : Attachment::Route::kUsb, *id};
}

void require_success(const RawValue& reply, const Message& action) {
  const std::optional<std::int64_t> number = reply["Number"].integer();
  if (number == 0) return;
  if (number == kBadDevice) throw LinkError(kDisconnected, say("the phone is no longer attached"));
  throw LinkError(kRefused, say("usbmuxd could not {} (result {})", action, number.value_or(-1)));
}

}  // namespace

Stream Usbmux::open() const {
  try {
    return {connect_endpoint(options_.usbmuxd, options_.wait_limit.deadline()), "usbmuxd"};
  } catch (const LinkError& error) {
    if (!error.is(kUnreachable)) throw;
    throw LinkError(kNoDaemon, say("usbmuxd is not running: {}", error.cause()));
  }
}

RawValue Usbmux::ask(Stream& stream, std::string_view type, RawValue request) const {
  request.add("MessageType", type);
  request.add("ClientVersionString", "frameowl");
  request.add("ProgName", "frameowl");
  request.add("kLibUSBMuxVersion", 3);
  options_.note("usbmuxd", Direction::kSent, request);
  const Deadline deadline = options_.wait_limit.deadline();
  stream.write(encode_mux_frame({1, std::move(request)}), deadline);
  RawValue reply = read_mux_frame(stream, deadline).body;
  options_.note("usbmuxd", Direction::kReceived, reply);
  return reply;
}

std::vector<Attachment> Usbmux::list() const {
  Stream stream = open();
  const RawValue reply = ask(stream, "ListDevices");
  if (!reply["DeviceList"].is_list()) throw LinkError(kBadData, say("usbmuxd sent no list of phones"));
  std::vector<Attachment> phones;
  for (const RawValue& record : reply["DeviceList"].items()) phones.push_back(to_attachment(record));
  return phones;
}

Stream Usbmux::connect(const Attachment& phone, std::uint16_t port, const Message& peer) const {
  Stream stream = open();
  const int swapped_port = (port & 0xFF) << 8 | port >> 8;
  require_success(ask(stream, "Connect",
                      RawValue::dictionary({{"DeviceID", phone.mux_id}, {"PortNumber", swapped_port}})),
                  say("connect to {}", peer));
  stream.rename(peer);
  return stream;
}

std::optional<RawValue> Usbmux::read_pair_record(const std::string& udid) const {
  Stream stream = open();
  const RawValue reply = ask(stream, "ReadPairRecord", RawValue::dictionary({{"PairRecordID", udid}}));
  const std::string& bytes = reply["PairRecordData"].bytes();
  return bytes.empty() ? std::nullopt : std::optional(read_plist(bytes));
}

void Usbmux::save_pair_record(const Attachment& phone, const RawValue& record) const {
  Stream stream = open();
  require_success(ask(stream, "SavePairRecord",
                      RawValue::dictionary({{"PairRecordID", phone.udid},
                                            {"PairRecordData", RawValue::data(write_xml_plist(record))},
                                            {"DeviceID", phone.mux_id}})),
                  say("save the pair record"));
}

std::string Usbmux::system_id() const {
  Stream stream = open();
  return ask(stream, "ReadBUID")["BUID"].text();
}

}  // namespace frameowl::devices::ios
