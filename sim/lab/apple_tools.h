#pragma once

#include <string>
#include <vector>

namespace frameowl::sim {

// Stand-ins for two programs of a Mac, with their arguments. They reach a SimulatedLab through
// USBMUXD_SOCKET_ADDRESS, and keep its time.
void run_xctrace(const std::vector<std::string>& arguments);
void run_notifyutil(const std::vector<std::string>& arguments);

}  // namespace frameowl::sim
