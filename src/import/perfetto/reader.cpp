#include "import/perfetto/reader.h"

#include <deque>

#include "base/error.h"
#include "base/ordered_pipeline.h"
#include "base/unpack.h"
#include "import/formats.h"
#include "import/perfetto/decompress.h"
#include "import/perfetto/framing.h"
#include "import/perfetto/packet_router.h"

namespace frameowl::perfetto {
namespace {

// Decodes a chunk's ftrace bundles, which are most of a trace, and passes the other packets on in order.
class ChunkWorker {
 public:
  ChunkWorker(ChunkReader& chunks, PacketRouter& router, const ReadOptions& options)
      : chunks_(chunks), router_(router) {
    batch_.keeps_idle_states = options.keeps_idle_states;
  }

  bool fetch() { return chunks_.next(chunk_); }

  void decode() {
    for (const std::string_view bytes : chunk_.packets) {
      packed_bytes_ += bytes.size();
      decode_packet(bytes, 0);
    }
  }

  void commit() {
    router_.route(decoded_, batch_);
    router_.note_damage(std::exchange(damaged_, 0));
    if (has_remote_) router_.note_remote_machine();
    decoded_.clear();
    unpacked_.clear();
  }

 private:
  void decode_packet(std::string_view bytes, int nesting) {
    try {
      const Packet packet = Packet::parse(bytes);
      if (packet.kind == Payload::kZlibPackets || packet.kind == Payload::kZstdPackets) {
        decode_compressed(packet, nesting + 1);
      } else if (!packet.remote) {
        decoded_.push_back({packet, packet.kind == Payload::kFtrace ? bundles_.decode(packet.payload, batch_)
                                                                    : BundleInfo()});
      } else {
        has_remote_ = true;
      }
    } catch (const protozero::exception&) {
      batch_.end_run(0);
      ++damaged_;
    }
  }

  void decode_compressed(const Packet& packet, int nesting) {
    if (nesting > kMaxCompressedNesting) {
      throw Error(Error::Kind::kInput,
                  say("has compressed packets nested deeper than the limit of {}", kMaxCompressedNesting),
                  say("Perfetto writes no such packets. Record the trace again."));
    }
    std::optional<std::string> inside = decompress(packet);
    if (!inside) {
      ++damaged_;
      return;
    }
    check_unpacked_size(packed_bytes_, unpacked_bytes_ += inside->size());
    for_each_field(unpacked_.emplace_back(std::move(*inside)), 1,
                   [&](const Field& field) { decode_packet(field.bytes, nesting); });
  }

  ChunkReader& chunks_;
  PacketRouter& router_;
  Chunk chunk_;
  // Packets point into these as well as into the chunk.
  std::deque<std::string> unpacked_;
  std::vector<DecodedPacket> decoded_;
  BundleDecoder bundles_;
  EventBatch batch_;
  bool has_remote_ = false;
  std::uint64_t damaged_ = 0;
  std::uint64_t packed_bytes_ = 0;
  std::uint64_t unpacked_bytes_ = 0;
};

}  // namespace

Run read_trace(ByteSource& source, const ReadOptions& options) {
  return read_trace(*copy_windows(source), options);
}

Run read_trace(WindowSource& source, const ReadOptions& options) {
  ChunkReader chunks(source, options.chunk_bytes);
  PacketRouter router;
  run_ordered_pipeline(options.threads, [&] { return ChunkWorker(chunks, router, options); });
  if (!router.has_packets()) {
    throw Error(Error::Kind::kInput,
                chunks.whole_bytes() == 0 ? say("is cut off before the end of its first packet")
                                          : say("is corrupt: none of its packets can be decoded"),
                say("Copy it from the phone again once the recording has ended, or record it again."));
  }
  return router.finish(chunks.was_cut(), options.threads);
}

}  // namespace frameowl::perfetto

namespace frameowl {

extern const FormatReader kPerfettoReader = {
    .recognises = perfetto::looks_like_trace,
    .read = [](ByteSource& source, unsigned threads) { return perfetto::read_trace(source, {threads}); }};

}  // namespace frameowl
