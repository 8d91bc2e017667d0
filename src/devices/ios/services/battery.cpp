#include "devices/ios/services/battery.h"

#include "devices/ios/link/faults.h"
#include "devices/ios/services/service_names.h"

namespace frameowl::devices::ios {

Battery::Battery(Phone& phone)
    : service_(phone.open_service(std::string(kBattery.channel))), clock_(phone.options().clock) {}

RawEvent Battery::read() {
  const RawValue reply =
      service_.ask(RawValue::dictionary({{"Request", "IORegistry"}, {"EntryClass", "IOPMPowerSource"}}));
  const RawValue& gauges = reply["Diagnostics"]["IORegistry"];
  if (!gauges.has_keys()) {
    throw LinkError(kServiceMissing,
                    say("the phone does not report its battery ({})", reply["Status"].text()));
  }
  return {std::string(kBattery.source), 0, "IORegistry", ++sequence_, clock_(), gauges};
}

void Battery::close() { service_.ask(RawValue::dictionary({{"Request", "Goodbye"}})); }

}  // namespace frameowl::devices::ios
