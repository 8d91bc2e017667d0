#pragma once

#include <string>
#include <utility>
#include <vector>

#include "sim/app/app_model.h"

namespace frameowl::sim {

// What `xctrace export` would write of the app's first `duration` under the template Animation Hitches: the
// table of contents, named "toc", and then each table by its schema. They are marked as simulated.
std::vector<std::pair<std::string, std::string>> instruments_exports(const AppModel& app, Nanos duration);

}  // namespace frameowl::sim
