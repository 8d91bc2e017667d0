#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

namespace frameowl::perfetto::writer {

enum class Compression { kNone, kZlib, kZstd };

// The ways in which the format lets the same events be written. None may change what a reader finds.
struct Encoding {
  bool compact_sched = true;
  std::size_t events_per_bundle = 256;
  // Lengths as four-byte varints, as phones write them.
  bool padded_lengths = false;
  bool unknown_fields = false;
  // With a seed, the fields of each message are shuffled.
  std::optional<std::uint64_t> field_order;
  // With a seed, packets come in any order that keeps each sequence's and each CPU's. Else by time.
  std::optional<std::uint64_t> packet_order;
  Compression compression = Compression::kNone;
  std::size_t packets_per_compressed = 64;
};

}  // namespace frameowl::perfetto::writer
