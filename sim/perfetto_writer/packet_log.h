#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "base/units.h"
#include "sim/perfetto_writer/message.h"

namespace frameowl::perfetto::writer {

enum class Clock { kRealtime = 1, kMonotonic = 3, kMonotonicCoarse = 4, kBoot = 6 };

// The fields of TracePacket that are not a payload.
namespace packet {
enum : std::uint32_t {
  kTrustedUid = 3,
  kTimestamp = 8,
  kSequenceId = 10,
  kInternedData = 12,
  kSequenceFlags = 13,
  kPreviousDropped = 42,
  kClockId = 58,
  kDefaults = 59,
  kFirstOnSequence = 87,
};
enum SequenceFlag { kStateCleared = 1, kNeedsState = 2 };
}  // namespace packet

// Packets that keep their order in the file. CPUs share one sequence, but not one order.
struct Lane {
  std::uint32_t sequence = 0;
  std::uint32_t cpu = 0;

  auto operator<=>(const Lane&) const = default;
};

struct Packet {
  // Its place in a file that is ordered by time.
  Nanos time = 0;
  Message fields;
  // Those that it refers to, by interning id. Each is written with its first use in the file.
  std::map<std::int64_t, std::string> kernel_symbols;
};

// `packet` with the framed `packets` as its payload.
Message compressed(Message packet, std::string_view packets, Compression compression);

// Collects packets, and does what the tracing service does: interleaves, stamps and compresses them.
class PacketLog {
 public:
  explicit PacketLog(const Encoding& encoding) : encoding_(encoding) {}

  Message message() const { return Message(encoding_); }
  void add(Lane lane, Packet packet) { lanes_[lane].push_back(std::move(packet)); }
  std::string bytes() const;
  void clear() { lanes_.clear(); }

 private:
  std::vector<std::pair<Lane, const Packet*>> interleaved() const;
  std::vector<Message> stamped() const;

  const Encoding& encoding_;
  std::map<Lane, std::vector<Packet>> lanes_;
};

}  // namespace frameowl::perfetto::writer
