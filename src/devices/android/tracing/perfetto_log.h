#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/message.h"

namespace frameowl::devices::android {

struct WrittenTrace {
  std::string path;
  // 0 for a trace that the service streamed into its file, whose size is not told.
  std::uint64_t bytes = 0;
};

// What `perfetto` said on standard error. Its exit status is 0 even when the service refused the config.
struct PerfettoLog {
  // Reads whole lines. `path` is that of its -o.
  static PerfettoLog parse(std::string_view text, const std::string& path);

  // For an error.
  Message last_words() const;

  bool connected = false;
  bool refused = false;
  // The file itself and its snapshots, once each is whole. Empty files are left out.
  std::vector<WrittenTrace> written;
  // Every other line, without its colours and source position.
  std::vector<std::string> remarks;
};

}  // namespace frameowl::devices::android
