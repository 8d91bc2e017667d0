#pragma once

#include "sim/android/perfetto/service.h"

namespace frameowl::sim::android {

// Writes a line of perfetto's log to standard error.
void log_line(const Call& call, std::string_view message);

// `perfetto` once it has its config, until its recording is over. `output` is a path, or "-".
int run_recording(Call& call, TracingService& service, const config::Node& root, const std::string& output);

}  // namespace frameowl::sim::android
