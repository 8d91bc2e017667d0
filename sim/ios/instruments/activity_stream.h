#pragma once

#include <string>

#include "sim/ios/iphone.h"

// The bytes of a simulated iPhone's activity trace.
namespace frameowl::sim {

struct ActivityFilter {
  bool core_animation = false;
  // Of the process whose signposts are wanted, or 0.
  int pid = 0;
  bool logs = false;
};

// The tables, and the words that the rows share.
std::string activity_opening();
std::string activity_rows_of(Iphone& phone, Interval window, const ActivityFilter& filter);

}  // namespace frameowl::sim
