#include <cstddef>
#include <cstdint>

#include "base/error.h"
#include "base/utf8_source.h"
#include "import/systrace/reader.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace frameowl;
  try {
    const auto text = as_utf8(open_memory({reinterpret_cast<const char*>(data), size}));
    systrace::looks_like_trace(text->peek(systrace::kHeadBytes));
    systrace::read_trace(*text, {.chunk_bytes = 300});
  } catch (const Error&) {
    return 0;
  }
  return 0;
}
