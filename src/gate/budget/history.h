#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "gate/budget/trend.h"

namespace frameowl::compare {

// How an app's numbers went from build to build.
struct History {
  // Only runs of one app, device and kind of file belong on one line.
  struct Subject {
    std::string app;
    std::string device;
    std::string format;

    auto operator<=>(const Subject&) const = default;
  };

  // A run that is partial or failed, and so counts in no median.
  struct Spoilt {
    std::string item;
    std::string name;
    bool failed = false;
    Message why;
  };
  struct Build {
    std::string name;
    // Of its first run.
    std::int64_t date_ms = 0;
    // Their ids in the library.
    std::vector<std::string> items;
    // With the older ones, which are not read.
    std::size_t files = 0;
    std::vector<Spoilt> spoilt;
  };

  // All of the library's, the latest first, and the one that the rest is of.
  std::vector<Subject> subjects;
  Subject subject;
  // The same for its scenes or benchmarks; an empty name is the whole run.
  std::vector<std::string> scenes;
  std::string scene;
  bool simulated = false;
  // The oldest first.
  std::vector<Build> builds;
  // All that some run has.
  std::vector<Number> numbers;
  std::vector<Trend> trends;
  // A file that could not be read, or a budget that could not.
  std::vector<Message> warnings;
  // Limits of the budget that judge none of these runs.
  std::vector<Message> idle_limits;
};

}  // namespace frameowl::compare
