#include "sim/perfetto_writer/packet_log.h"

#include <libdeflate.h>
#include <zstd.h>

#include <memory>
#include <random>
#include <set>

namespace frameowl::perfetto::writer {
namespace {

constexpr std::uint32_t kTracePacket = 1;
constexpr std::int64_t kServiceUid = 9999;
constexpr int kCompressionLevel = 3;

std::string zlib(std::string_view bytes) {
  const std::unique_ptr<libdeflate_compressor, void (*)(libdeflate_compressor*)> compressor(
      libdeflate_alloc_compressor(kCompressionLevel), libdeflate_free_compressor);
  std::string out(libdeflate_zlib_compress_bound(compressor.get(), bytes.size()), 0);
  out.resize(libdeflate_zlib_compress(compressor.get(), bytes.data(), bytes.size(), out.data(), out.size()));
  return out;
}

std::string zstd(std::string_view bytes) {
  std::string out(ZSTD_compressBound(bytes.size()), 0);
  out.resize(ZSTD_compress(out.data(), out.size(), bytes.data(), bytes.size(), kCompressionLevel));
  return out;
}

void intern_new_symbols(const Packet& from, std::set<std::int64_t>& known, Message& fields) {
  enum { kKernelSymbols = 26, kIid = 1, kText = 2 };
  const bool first = known.empty();
  Message interned = fields.child();
  for (const auto& [iid, symbol] : from.kernel_symbols) {
    if (!known.insert(iid).second) continue;
    interned.message(kKernelSymbols, fields.child().number(kIid, iid).text(kText, symbol));
  }
  if (interned.bytes().empty()) return;
  fields.message(packet::kInternedData, interned);
  if (first) fields.number(packet::kSequenceFlags, packet::kStateCleared);
}

}  // namespace

Message compressed(Message packet, std::string_view packets, Compression compression) {
  enum { kZlibPackets = 50, kZstdPackets = 133 };
  return compression == Compression::kZlib ? packet.text(kZlibPackets, zlib(packets))
                                           : packet.text(kZstdPackets, zstd(packets));
}

std::vector<std::pair<Lane, const Packet*>> PacketLog::interleaved() const {
  std::vector<std::pair<Lane, std::span<const Packet>>> waiting(lanes_.begin(), lanes_.end());
  std::vector<std::pair<Lane, const Packet*>> order;
  std::mt19937_64 random(encoding_.packet_order.value_or(0));
  while (!waiting.empty()) {
    auto lane = waiting.begin();
    std::size_t count = 1;
    if (encoding_.packet_order) {
      lane += random() % waiting.size();
      // Long runs too: whole buffers follow each other in real files.
      if (random() % 4 == 0) count += random() % lane->second.size();
    } else {
      for (auto other = lane; other != waiting.end(); ++other) {
        if (other->second[0].time < lane->second[0].time) lane = other;
      }
    }
    for (const Packet& next : lane->second.first(count)) order.emplace_back(lane->first, &next);
    lane->second = lane->second.subspan(count);
    if (lane->second.empty()) waiting.erase(lane);
  }
  return order;
}

std::vector<Message> PacketLog::stamped() const {
  std::vector<Message> packets;
  std::set<std::uint32_t> started;
  std::set<std::int64_t> known_symbols;
  for (const auto& [lane, next] : interleaved()) {
    Message& fields = packets.emplace_back(next->fields);
    if (!next->kernel_symbols.empty()) intern_new_symbols(*next, known_symbols, fields);
    fields.number(packet::kTrustedUid, kServiceUid).number(packet::kSequenceId, lane.sequence);
    if (started.insert(lane.sequence).second) {
      fields.number(packet::kPreviousDropped, 1).number(packet::kFirstOnSequence, 1);
    }
  }
  return packets;
}

std::string PacketLog::bytes() const {
  const std::vector<Message> packets = stamped();
  Message file = message();
  if (encoding_.compression == Compression::kNone) {
    for (const Message& next : packets) file.message(kTracePacket, next);
    return file.bytes();
  }
  for (std::span<const Message> rest = packets; !rest.empty();) {
    const std::size_t count = std::clamp<std::size_t>(encoding_.packets_per_compressed, 1, rest.size());
    Message group = message();
    for (const Message& next : rest.first(count)) group.message(kTracePacket, next);
    file.message(kTracePacket, compressed(message(), group.bytes(), encoding_.compression));
    rest = rest.subspan(count);
  }
  return file.bytes();
}

}  // namespace frameowl::perfetto::writer
