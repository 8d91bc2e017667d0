#include "devices/ios/link/lockdown.h"

#include "devices/ios/link/faults.h"
#include "devices/ios/link/pairing.h"

namespace frameowl::devices::ios {

std::uint16_t to_port(std::optional<std::int64_t> number) {
  if (!number || *number < 1 || *number > UINT16_MAX) bad_data(say("a service without a valid port"));
  return *number;
}

Lockdown::Lockdown(Stream stream, const LinkOptions& options)
    : service_(std::move(stream), options), wait_limit_(options.wait_limit) {
  if (ask("QueryType", RawValue::dictionary())["Type"].text() != "com.apple.mobile.lockdown") {
    throw LinkError(kRefused, say("the phone is not running iOS; it may be in recovery mode"));
  }
}

RawValue Lockdown::ask(std::string_view type, RawValue request) {
  request.add("Label", "frameowl");
  request.add("Request", type);
  return service_.ask(request);
}

RawValue Lockdown::value(const std::string& key, const std::string& domain) {
  RawValue request = RawValue::dictionary();
  if (!key.empty()) request.add("Key", key);
  if (!domain.empty()) request.add("Domain", domain);
  return ask("GetValue", request)["Value"];
}

RawValue Lockdown::pair(const RawValue& record) {
  const RawValue reply = ask(
      "Pair",
      RawValue::dictionary({{"PairRecord", public_part(record)},
                            {"ProtocolVersion", "2"},
                            {"PairingOptions", RawValue::dictionary({{"ExtendedPairingErrors", true}})}}));
  require_no_error(reply, say("pair"));
  return reply["EscrowBag"];
}

void Lockdown::start_session(const RawValue& record) {
  const RawValue reply =
      ask("StartSession",
          RawValue::dictionary({{"HostID", record["HostID"]}, {"SystemBUID", record["SystemBUID"]}}));
  require_no_error(reply, say("start a session"));
  if (reply["EnableSessionSSL"].is_true())
    start_paired_tls(service_.stream(), record, wait_limit_.deadline());
}

Lockdown::Service Lockdown::start_service(const std::string& name) {
  const RawValue reply = ask("StartService", RawValue::dictionary({{"Service", name}}));
  require_no_error(reply, say("start {}", name));
  return {to_port(reply["Port"].integer()), reply["EnableServiceSSL"].is_true()};
}

}  // namespace frameowl::devices::ios
