#include "model/capture.h"

#include <array>

namespace frameowl {

std::string_view name_of(Loss::Kind kind) {
  constexpr auto kNames = std::to_array<std::string_view>(
      {"kernel-buffer-overrun", "shared-memory-loss", "central-buffer-full", "ring-buffer-wrapped",
       "central-buffer-overrun", "flush-failed", "stack-samples-lost", "heap-profile-incomplete", "cut-file",
       "damaged-data", "failed-poll", "polls-apart"});
  return kNames[static_cast<std::size_t>(kind)];
}

}  // namespace frameowl
