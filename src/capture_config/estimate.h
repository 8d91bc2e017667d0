#pragma once

#include "capture_config/write_rates.h"

namespace frameowl::config {

// From best to worst: a sum is only as good as its worst part.
enum class Basis { kMeasured, kAssumed, kUnknown };

struct SourceRate {
  std::string name;
  std::size_t buffer = 0;
  Measured mib_per_s;
  Basis basis = Basis::kUnknown;
};

// One buffer on the way from the kernel to the file.
struct Stage {
  enum class Layer { kKernel, kSharedMemory, kCentral };

  Layer layer = Layer::kCentral;
  // Which of the config's buffers, and whether it is a ring, for the central layer.
  std::size_t index = 0;
  bool ring = true;
  double mib = 0;
  Measured mib_per_s;
  Basis basis = Basis::kUnknown;
  Measured seconds_kept;
  // How long it must hold its data, and until what; missing where the recording has no set end.
  Measured seconds_needed;
  Message needed_for;
  // Of a ring that waits for a trigger.
  Measured seconds_before_trigger = Measured::missing("no-trigger");

  // How many times over it holds what it must. Below 1, data is lost.
  Measured headroom() const;
};

struct Estimate {
  std::vector<SourceRate> sources;
  std::vector<Stage> stages;
  // The stage that loses data first as rates rise, if any rate is known.
  std::optional<std::size_t> weakest;
  std::vector<Message> notes;
};

// `root` is a config without errors. Sources that `measured` lacks get an assumed rate.
Estimate estimate(const Node& root, const WriteRates& measured);

}  // namespace frameowl::config
