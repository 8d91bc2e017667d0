#include "sim/perfetto_writer/ftrace_log.h"

#include <algorithm>

namespace frameowl::perfetto::writer {
namespace {

enum BundleField { kCpu = 1, kEvent = 2, kLostEvents = 3, kCompactSched = 4 };
constexpr std::uint32_t kFtraceEventsPayload = 1;

std::int64_t index_in(std::vector<std::string>& table, std::string_view text) {
  const auto index = std::find(table.begin(), table.end(), text) - table.begin();
  if (index == std::ssize(table)) table.emplace_back(text);
  return index;
}

// Entries of one time keep their order.
std::vector<const FtraceEntry*> by_time(const std::vector<FtraceEntry>& entries) {
  std::vector<const FtraceEntry*> sorted;
  sorted.reserve(entries.size());
  for (const FtraceEntry& entry : entries) sorted.push_back(&entry);
  const auto earlier = [](const FtraceEntry* a, const FtraceEntry* b) {
    return a->time != b->time ? a->time < b->time : a < b;
  };
  if (!std::is_sorted(sorted.begin(), sorted.end(), earlier))
    std::sort(sorted.begin(), sorted.end(), earlier);
  return sorted;
}

struct Columns {
  Nanos last = 0;
  std::vector<std::int64_t> deltas, tids, details, names, flags;

  void add(const FtraceEntry& entry, std::int64_t name) {
    deltas.push_back(entry.time - std::exchange(last, entry.time));
    tids.push_back(entry.tid);
    details.push_back(entry.detail);
    names.push_back(name);
    flags.push_back(entry.flags);
  }
  std::vector<std::int64_t> priorities() const { return std::vector(tids.size(), kDefaultPriority); }
};

class CompactSched {
 public:
  void add(const FtraceEntry& entry) {
    Columns& columns = entry.kind == FtraceEntry::Kind::kSwitch ? switches_ : wakings_;
    const auto [name, is_new] = name_indices_.try_emplace(entry.name, names_.size());
    if (is_new) names_.push_back(entry.name);
    columns.add(entry, name->second);
  }

  void write(Message& bundle) const {
    enum { kSwitchTime = 1, kPrevState, kNextPid, kNextPrio, kInternTable, kNextComm };
    enum { kWakingTime = 7, kWakingPid, kTargetCpu, kWakingPrio, kWakingComm, kWakingFlags };
    if (names_.empty()) return;
    Message out = bundle.child();
    for (const std::string_view name : names_) out.text(kInternTable, name);
    out.packed(kSwitchTime, switches_.deltas).packed(kPrevState, switches_.details);
    out.packed(kNextPid, switches_.tids).packed(kNextPrio, switches_.priorities());
    out.packed(kNextComm, switches_.names);
    out.packed(kWakingTime, wakings_.deltas).packed(kWakingPid, wakings_.tids);
    out.packed(kTargetCpu, wakings_.details).packed(kWakingPrio, wakings_.priorities());
    out.packed(kWakingComm, wakings_.names).packed(kWakingFlags, wakings_.flags);
    bundle.message(kCompactSched, out);
  }

 private:
  std::vector<std::string_view> names_;
  std::map<std::string_view, std::int64_t> name_indices_;
  Columns switches_;
  Columns wakings_;
};

}  // namespace

std::int64_t FtraceLog::intern_symbol(std::string_view symbol) { return index_in(symbols_, symbol) + 1; }

Packet FtraceLog::bundle(Message header, std::span<const FtraceEntry* const> entries) const {
  Packet out{entries.back()->time, Message(encoding_)};
  CompactSched compact;
  for (const FtraceEntry* entry : entries) {
    if (entry->kind == FtraceEntry::Kind::kEncoded) {
      header.message(kEvent, *entry->event);
    } else if (entry->kind == FtraceEntry::Kind::kLoss) {
      header.number(kLostEvents, 1);
    } else {
      compact.add(*entry);
    }
    if (entry->symbol != 0) out.kernel_symbols[entry->symbol] = symbols_[entry->symbol - 1];
  }
  compact.write(header);
  out.fields.message(kFtraceEventsPayload, header);
  return out;
}

void FtraceLog::write_bundles(std::uint32_t sequence, PacketLog& packets) const {
  for (const auto& [cpu, entries] : cpus_) {
    const std::vector<const FtraceEntry*> sorted = by_time(entries);
    for (std::span<const FtraceEntry* const> rest = sorted; !rest.empty();) {
      std::size_t count = 1;
      const std::size_t markers = rest[0]->kind == FtraceEntry::Kind::kLoss ? 1 : 0;
      const std::size_t most = std::min(encoding_.events_per_bundle + markers, rest.size());
      while (count < most && rest[count]->kind != FtraceEntry::Kind::kLoss) ++count;
      packets.add({sequence, cpu}, bundle(packets.message().number(kCpu, cpu), rest.first(count)));
      rest = rest.subspan(count);
    }
  }
}

}  // namespace frameowl::perfetto::writer
