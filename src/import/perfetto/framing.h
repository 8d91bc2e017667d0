#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "os/window_source.h"

namespace frameowl::perfetto {

// A stretch of the file, and the whole packets in it.
struct Chunk {
  Window window;
  std::vector<std::string_view> packets;
};

// Cuts a stream into chunks between packets.
class ChunkReader {
 public:
  ChunkReader(WindowSource& source, std::size_t chunk_bytes) : source_(source), chunk_bytes_(chunk_bytes) {}

  // False at the end. Throws where something else stands in place of a packet.
  bool next(Chunk& chunk);
  // Whether the stream ended inside a packet.
  bool was_cut() const { return unused_bytes_ > 0 || source_.was_cut(); }
  std::uint64_t whole_bytes() const { return whole_bytes_; }

 private:
  std::size_t split(std::string_view bytes, std::vector<std::string_view>& packets) const;

  WindowSource& source_;
  std::size_t chunk_bytes_;
  std::size_t unused_bytes_ = 0;
  std::uint64_t whole_bytes_ = 0;
  bool ended_ = false;
};

}  // namespace frameowl::perfetto
