#pragma once

#include <gtest/gtest.h>

#include "devices/ios/link/phone.h"
#include "devices/ios/services/instruments.h"
#include "devices/wire/fault.h"
#include "sim/ios/simulator.h"

namespace frameowl::devices::ios {

// A simulated phone whose time moves only when the test says so.
class SimulatedLink {
 public:
  explicit SimulatedLink(const std::string& os, std::string_view scenario = "",
                         std::optional<std::vector<sim::ScriptedMessage>> graphics = {})
      : simulator({.versions = {os},
                   .scenario = sim::parse_scenario(scenario, "the test", sim::iphone_states()),
                   .graphics = std::move(graphics),
                   .clock = [this] { return time.load(); }}),
        options(simulator.link_options()) {
    options.wait_limit.timeout = 60 * kSecond;
  }

  Phone& phone() { return phone_ ? *phone_ : phone_.emplace(list_phones(options).at(0), options); }
  Instruments& instruments() {
    return instruments_ ? *instruments_ : instruments_.emplace(phone().open_instruments(), options);
  }
  sim::AppModel& truth() { return simulator.phone().app(); }
  int calls(const std::string& selector) { return simulator.phone().memory()->calls[selector]; }

  // The next event that is not a tap's own message.
  RawEvent next(const Service& service, std::string_view selector = "") {
    while (true) {
      RawEvent event = instruments().next_event(options.wait_limit.timeout).value();
      if (event.source == service.source && event.selector == selector && event.value.class_name().empty())
        return event;
    }
  }

  std::atomic<Nanos> time = 0;
  sim::IphoneSimulator simulator;
  LinkOptions options;

 private:
  std::optional<Phone> phone_;
  std::optional<Instruments> instruments_;
};

// The id of the fault that `action` throws, or "none".
inline std::string fault_of(const std::function<void()>& action) {
  try {
    action();
    return "none";
  } catch (const LinkError& error) {
    return std::string(error.id());
  }
}

}  // namespace frameowl::devices::ios
