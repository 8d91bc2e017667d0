#pragma once

#include <array>
#include <set>
#include <string>
#include <vector>

#include "sim/ios/iphone.h"

// The bytes of a simulated iPhone's kernel trace.
namespace frameowl::sim {

struct KernelFilter {
  // Of the classes and subclasses that were asked for, the upper half of an id.
  std::set<std::uint32_t> subclasses;
  // 0 without a timer; without pids it samples every process.
  Nanos sample_period = 0;
  std::set<std::int64_t> sampled_pids;

  bool passes(std::uint32_t id) const;
};

std::string stackshot_of(Iphone& phone);
std::string kernel_header_of(Iphone& phone);
std::string kernel_records_of(Iphone& phone, Interval window, const KernelFilter& filter);

}  // namespace frameowl::sim
