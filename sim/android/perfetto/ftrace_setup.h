#pragma once

#include <set>
#include <string>
#include <vector>

#include "capture_config/document.h"

namespace frameowl::sim::android {

// The lines of `atrace --list_categories`.
std::string atrace_category_list(int android_version);

// What a config's ftrace sources turn on in the simulated kernel, and what they ask for in vain.
struct FtraceSetup {
  FtraceSetup(const config::Node& root, int android_version);

  // An FtraceEventBundle without the events that are off.
  std::string filtered(std::string_view bundle) const;

  std::vector<std::string> events;
  std::vector<std::string> categories;
  std::vector<std::string> apps;
  std::vector<std::string> unknown_events;
  std::string atrace_errors;
  // By their field in FtraceEvent.
  std::set<std::uint32_t> enabled;
};

}  // namespace frameowl::sim::android
