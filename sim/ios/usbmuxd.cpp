#include "sim/ios/usbmuxd.h"

#include "devices/ios/codec/frames.h"
#include "devices/ios/link/lockdown.h"
#include "sim/ios/handlers.h"

namespace frameowl::sim {
namespace {

enum Result { kMuxOk = 0, kBadCommand = 1, kBadDevice = 2, kRefused = 3 };

RawValue result(Result number) {
  return RawValue::dictionary({{"MessageType", "Result"}, {"Number", static_cast<int>(number)}});
}

RawValue attached(const Iphone& phone, const Plug& plug) {
  RawValue properties = RawValue::dictionary({{"ConnectionType", plug.link == Link::kUsb ? "USB" : "Network"},
                                              {"DeviceID", plug.mux_id},
                                              {"SerialNumber", phone.udid()}});
  if (plug.link == Link::kUsb) {
    properties.add("ConnectionSpeed", 480000000);
    properties.add("LocationID", 0);
    properties.add("ProductID", 4776);
  } else {
    // A BSD sockaddr for 127.0.0.1.
    properties.add("NetworkAddress",
                   RawValue::data(std::string("\x10\x02\0\0\x7F\0\0\x01\0\0\0\0\0\0\0\0", 16)));
  }
  return RawValue::dictionary(
      {{"MessageType", "Attached"}, {"DeviceID", plug.mux_id}, {"Properties", properties}});
}

Handler handler_at(Iphone& phone, std::uint16_t port) {
  const Iphone::Memory memory = phone.memory();
  if (const auto started = memory->started.extract(port)) return started.mapped();
  if (memory->standing.contains(port)) return memory->standing.at(port);
  return port == ios::kLockdownPort ? serve_lockdown : Handler();
}

class Usbmuxd {
 public:
  Usbmuxd(devices::Stream& stream, std::deque<Iphone>& phones, const WaitLimit& wait_limit)
      : stream_(stream), phones_(phones), wait_limit_(wait_limit) {}

  void serve() {
    while (true) {
      const auto [tag, request] = ios::read_mux_frame(stream_, wait_limit_.deadline());
      const std::string& type = request["MessageType"].text();
      if (type == "Connect") return connect(tag, request);
      if (type == "Listen") return listen(tag);
      send(tag, answer(type, request));
    }
  }

 private:
  void send(std::uint32_t tag, const RawValue& body) {
    stream_.write(ios::encode_mux_frame({tag, body}), wait_limit_.deadline());
  }

  RawValue answer(const std::string& type, const RawValue& request) {
    if (type == "ReadBUID") return RawValue::dictionary({{"BUID", kSystemId}});
    if (type == "ListDevices") return list();
    if (!type.ends_with("PairRecord")) return result(kBadCommand);
    for (Iphone& phone : phones_) {
      if (phone.udid() != request["PairRecordID"].text()) continue;
      const Iphone::Memory memory = phone.memory();
      std::string& record = memory->stored_pair_record;
      if (type == "ReadPairRecord") {
        return record.empty() ? result(kBadDevice)
                              : RawValue::dictionary({{"PairRecordData", RawValue::data(record)}});
      }
      record = request["PairRecordData"].bytes();  // Empty for DeletePairRecord.
      return result(kMuxOk);
    }
    return result(kBadDevice);
  }

  RawValue list() {
    RawValue records = RawValue::array();
    for (Iphone& phone : phones_) {
      if (const Plug plug = phone.plug(); plug.link != Link::kUnplugged) records.push(attached(phone, plug));
    }
    return RawValue::dictionary({{"DeviceList", records}});
  }

  void listen(std::uint32_t tag) {
    send(tag, result(kMuxOk));
    std::vector<int> told(phones_.size(), 0);
    std::string ignored;
    for (;; stream_.read_some(ignored, wait_limit_.within(kPlugPoll)), ignored.clear()) {
      for (std::size_t i = 0; i < phones_.size(); ++i) {
        const Plug plug = phones_[i].plug();
        const int id = plug.link == Link::kUnplugged ? 0 : plug.mux_id;
        if (id == told[i]) continue;
        if (told[i] != 0) send(0, RawValue::dictionary({{"MessageType", "Detached"}, {"DeviceID", told[i]}}));
        if (id != 0) send(0, attached(phones_[i], plug));
        told[i] = id;
      }
    }
  }

  void connect(std::uint32_t tag, const RawValue& request) {
    const std::int64_t swapped = request["PortNumber"].integer().value_or(0);
    const auto port = static_cast<std::uint16_t>((swapped & 0xFF) << 8 | (swapped >> 8 & 0xFF));
    for (Iphone& phone : phones_) {
      const Plug plug = phone.plug();
      if (plug.link == Link::kUnplugged || plug.mux_id != request["DeviceID"].integer()) continue;
      const Handler handler = handler_at(phone, port);
      if (!handler) return send(tag, result(kRefused));
      Peer peer(phone, std::move(stream_), plug, false);
      peer.send(ios::encode_mux_frame({tag, result(kMuxOk)}), kMuxFraming);
      return handler(peer);
    }
    send(tag, result(kBadDevice));
  }

  devices::Stream& stream_;
  std::deque<Iphone>& phones_;
  const WaitLimit& wait_limit_;
};

}  // namespace

void serve_usbmuxd(devices::Stream& stream, std::deque<Iphone>& phones, const WaitLimit& wait_limit) {
  Usbmuxd(stream, phones, wait_limit).serve();
}

}  // namespace frameowl::sim
