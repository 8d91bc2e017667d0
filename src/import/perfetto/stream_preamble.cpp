#include "import/perfetto/stream_preamble.h"

#include <protozero/pbf_writer.hpp>

#include "import/perfetto/fields.h"

namespace frameowl::perfetto {
namespace {

// After each clear_period_ms the phone lists a task again when it next runs, so older listings can go.
constexpr Nanos kListingLifetime = 40 * kSecond;
constexpr Nanos kShortestClearPeriod = 5 * kSecond;
// Android's pid_max, for processes and threads.
constexpr std::size_t kMostListings = std::size_t{2} * 32768;

}  // namespace

std::string framed(std::string_view packet) {
  std::string out;
  protozero::pbf_writer(out).add_bytes(1, packet.data(), packet.size());
  return out;
}

std::string framed(Payload kind, std::string_view payload, Nanos time) {
  enum { kPacketTime = 8 };
  std::string packet;
  protozero::pbf_writer writer(packet);
  if (time != 0) writer.add_int64(kPacketTime, time);
  writer.add_string(static_cast<std::uint32_t>(kind), std::string(payload));
  return framed(packet);
}

bool StreamPreamble::take(const Packet& packet, Nanos now) {
  switch (packet.kind) {
    case Payload::kProcessTree: list_tasks(packet.payload, now); return true;
    case Payload::kTraceConfig:
    case Payload::kSystemInfo:
    case Payload::kCpuInfo:
    case Payload::kPackages: latest_[packet.kind] = framed(packet.kind, packet.payload); return true;
    default: return false;
  }
}

void StreamPreamble::list_tasks(std::string_view tree, Nanos now) {
  enum { kProcesses = 1, kThreads = 2 };
  for_each_field(tree, [&](const Field& field) {
    if ((field.number != kProcesses && field.number != kThreads) || tasks_.size() >= kMostListings) return;
    Listing& listing = tasks_[{field.number, Message<1>(field.bytes)[1].uint32()}];
    lists_tasks_again_ |= field.number == kThreads && listing.entry == field.bytes &&
                          now - listing.time >= kShortestClearPeriod;
    listing = {std::string(field.bytes), now};
  });
  if (!lists_tasks_again_ || now - swept_at_ < kShortestClearPeriod) return;
  swept_at_ = now;
  std::erase_if(tasks_, [&](const auto& task) { return now - task.second.time > kListingLifetime; });
}

std::string StreamPreamble::bytes(Nanos start) const {
  enum { kTracingStarted = 2 };
  std::string out;
  for (const auto& [kind, packet] : latest_) out += packet;
  std::string tree;
  for (const auto& [key, listing] : tasks_) protozero::pbf_writer(tree).add_string(key.first, listing.entry);
  std::string started;
  protozero::pbf_writer(started).add_bool(kTracingStarted, true);
  out += framed(Payload::kProcessTree, tree);
  out += framed(Payload::kServiceEvent, started, start);
  // Without statistics a trace counts as cut off.
  out += framed(Payload::kTraceStats, "");
  return out;
}

}  // namespace frameowl::perfetto
