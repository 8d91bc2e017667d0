#include "devices/ios/link/transcript.h"

#include <algorithm>

#include "model/raw_json.h"

namespace frameowl::devices::ios {
namespace {

using Kind = RawValue::Kind;

// Keys whose values are the same on every phone of a model and system version.
// clang-format off
constexpr std::string_view kPublicKeys[] = {
    "BuildVersion", "CPUArchitecture", "Command", "ConnectionType", "DeviceClass", "Domain", "EntryClass",
    "Error", "ImageType", "Key", "MessageType", "MessagingProtocolVersion", "NSDomain", "Number", "OSVersion",
    "Port", "ProductType", "ProductVersion", "Request", "Service", "Status", "Type", "device-name", "mtu",
    "notice", "procAttrs", "sysAttrs", "ProcessesAttributes", "SystemAttributes", "selector", "serverRSDPort",
    "source", "state_description", "elevated_state_description", "type", "Amperage", "CurrentCapacity", "InstantAmperage", "Temperature", "Voltage"};
// clang-format on

bool is_public(const RawValue& key) {
  return std::find(std::begin(kPublicKeys), std::end(kPublicKeys), key.text()) != std::end(kPublicKeys);
}

bool names_a_service(std::string_view text) {
  return text.starts_with("com.apple.instruments.") || text.starts_with("com.apple.xcode.");
}

// These replies list what a model of phone can measure.
bool is_catalogue(const RawValue& message) {
  const std::string& selector = message["selector"].text();
  return selector == "sysmonProcessAttributes" || selector == "sysmonSystemAttributes" ||
         selector == "requestDeviceGPUInfo";
}

// Outside Instruments a number can be an identifier, such as the chip's.
RawValue redact(const RawValue& value, bool keep_text, bool keep_numbers) {
  if (value.kind() == Kind::kText) return keep_text || names_a_service(value.text()) ? value : "<text>";
  if (value.number()) return keep_text || keep_numbers ? value : "<number>";
  if (value.kind() == Kind::kDate) return "<date>";
  if (!value.is_list() && !value.has_keys()) return value;  // JSON shows only the size of data.
  RawValue::List items;
  for (std::size_t i = 0; i < value.items().size(); ++i) {
    items.push_back(
        redact(value.at(i), value.has_keys() ? is_public(value.keys()[i]) : keep_text, keep_numbers));
  }
  if (value.is_list()) return RawValue::array(std::move(items));
  RawValue fields = RawValue::from_columns(value.keys(), std::move(items));
  return value.kind() == Kind::kObject ? RawValue::object(value.class_name(), std::move(fields)) : fields;
}

}  // namespace

void Transcript::add(std::string_view layer, Direction direction, const RawValue& message) {
  const bool of_instruments = layer == kInstrumentsLayer;
  const std::string line = to_json(RawValue::dictionary(
      {{"at", to_seconds(steady_now() - start_)},
       {"layer", layer},
       {"from", direction == Direction::kSent ? "host" : "phone"},
       {"message",
        of_instruments && is_catalogue(message) ? message : redact(message, false, of_instruments)}}));
  const std::scoped_lock lock(mutex_);
  lines_ += line + '\n';
}

std::string Transcript::lines() const {
  const std::scoped_lock lock(mutex_);
  return lines_;
}

}  // namespace frameowl::devices::ios
