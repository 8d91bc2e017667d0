#pragma once

#include <cstddef>
#include <string_view>

#include "model/run.h"
#include "os/window_source.h"

namespace frameowl::perfetto {

// The tracing service's own limit.
constexpr std::size_t kMaxPacketBytes = std::size_t{256} << 20;
// Compressed packets inside compressed packets; real traces have one level.
constexpr int kMaxCompressedNesting = 2;

// A trace whose build fingerprint starts like this is marked as simulated.
constexpr std::string_view kSimulatedFingerprintPrefix = "frameowl/simulated";

// Whether a file that starts with `head` (a few KB) is a Perfetto trace.
bool looks_like_trace(std::string_view head);

struct ReadOptions {
  unsigned threads = 1;
  // How much a thread takes at a time. The result does not depend on it.
  std::size_t chunk_bytes = std::size_t{512} << 10;
  bool keeps_idle_states = true;
};

// A cut or damaged trace gives what was whole, with a Loss; one with nothing whole is an Error.
Run read_trace(WindowSource& source, const ReadOptions& options);
Run read_trace(ByteSource& source, const ReadOptions& options);

}  // namespace frameowl::perfetto
