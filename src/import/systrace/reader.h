#pragma once

#include <cstddef>
#include <string_view>

#include "base/byte_source.h"
#include "model/run.h"

namespace frameowl::systrace {

// Enough of a file's start to recognise it below a shell prompt and atrace's progress messages.
constexpr std::size_t kHeadBytes = std::size_t{16} << 10;

// Whether UTF-8 text that starts with `head` is ftrace text, atrace output or a systrace page.
bool looks_like_trace(std::string_view head);

struct ReadOptions {
  unsigned threads = 1;
  // How much a thread takes at a time.
  std::size_t chunk_bytes = std::size_t{256} << 10;
};

// A cut or damaged trace gives what was whole, with a Loss; one without any event is an Error.
Run read_trace(ByteSource& source, const ReadOptions& options);

}  // namespace frameowl::systrace
