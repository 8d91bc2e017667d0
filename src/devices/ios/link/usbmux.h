#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "devices/ios/link/options.h"
#include "devices/wire/stream.h"

namespace frameowl::devices::ios {

// One way to one phone. A phone can be attached by cable and by Wi-Fi at once.
struct Attachment {
  enum class Route { kUsb, kWifi, kDirectWifi };

  std::string udid;
  Route route = Route::kUsb;
  // usbmuxd's number, new at each attach.
  std::int64_t mux_id = 0;
};

// The daemon that owns the cable, forwards connections to a phone's ports, and keeps the pair records.
class Usbmux {
 public:
  explicit Usbmux(LinkOptions options) : options_(std::move(options)) {}

  std::vector<Attachment> list() const;
  Stream connect(const Attachment& phone, std::uint16_t port, const Message& peer) const;
  std::optional<RawValue> read_pair_record(const std::string& udid) const;
  void save_pair_record(const Attachment& phone, const RawValue& record) const;
  std::string system_id() const;

 private:
  Stream open() const;
  RawValue ask(Stream& stream, std::string_view type, RawValue request = RawValue::dictionary()) const;

  LinkOptions options_;
};

}  // namespace frameowl::devices::ios
