#include "sim/android/simulator.h"

#include "sim/android/adbd/transport.h"

namespace frameowl::sim::android {

Simulator::Simulator(const Settings& settings) : phone_(settings), listener_(settings.port) {
  workers_.start([this] {
    for (bool first = true;;) {
      Descriptor socket = listener_.accept({kMaxTime, stop_});
      if (!socket) continue;
      auto wire = std::make_shared<Wire>(phone_, std::move(socket));
      workers_.start([this, wire, first] { serve_transport(phone_, wire, stop_, first); });
      first = false;
    }
  });
}

Simulator::~Simulator() {
  stop_->cancel();
  workers_.join();
}

}  // namespace frameowl::sim::android
