#include "sim/app/screenshot.h"

#include "sim/ios/instruments/service.h"

namespace frameowl::sim {

void offer_screenshot(Service& service) {
  service.on("takeScreenshot",
             [&](const RawValue&) { return RawValue::data(screenshot_png(service.phone().now())); });
}

}  // namespace frameowl::sim
