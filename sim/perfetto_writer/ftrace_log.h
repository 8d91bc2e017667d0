#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "sim/perfetto_writer/packet_log.h"
#include "sim/perfetto_writer/task.h"

namespace frameowl::perfetto::writer {

struct FtraceEntry {
  // kEncoded is an FtraceEvent. The next two become columns of CompactSched. kLoss ends a bundle.
  enum class Kind { kEncoded, kSwitch, kWaking, kLoss };

  Kind kind = Kind::kEncoded;
  Nanos time = 0;
  std::optional<Message> event;
  // The thread that is switched to or woken.
  std::string name;
  std::int32_t tid = 0;
  // The state that the previous thread is left in, or the CPU that the woken one is sent to.
  std::int64_t detail = 0;
  std::int64_t flags = 0;
  // The interning id of the kernel symbol that it refers to, or 0.
  std::int64_t symbol = 0;
};

// The kernel's buffers, one for each CPU. Entries may be added in any order.
class FtraceLog {
 public:
  explicit FtraceLog(const Encoding& encoding) : encoding_(encoding) {}

  const Encoding& encoding() const { return encoding_; }
  void add(std::uint32_t cpu, FtraceEntry entry) { cpus_[cpu].push_back(std::move(entry)); }
  std::int64_t intern_symbol(std::string_view symbol);
  void clear() { cpus_.clear(); }
  void write_bundles(std::uint32_t sequence, PacketLog& packets) const;

 private:
  Packet bundle(Message header, std::span<const FtraceEntry* const> entries) const;

  const Encoding& encoding_;
  std::map<std::uint32_t, std::vector<FtraceEntry>> cpus_;
  std::vector<std::string> symbols_;
};

constexpr std::int64_t kDefaultPriority = 120;

}  // namespace frameowl::perfetto::writer
