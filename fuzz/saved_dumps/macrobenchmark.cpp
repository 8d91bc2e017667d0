#include <cstddef>
#include <cstdint>

#include "analysis/analyze.h"
#include "base/error.h"
#include "import/macrobenchmark/reader.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace frameowl;
  const std::string_view text(reinterpret_cast<const char*>(data), size);
  try {
    macrobenchmark::looks_like_results(text);
    analyze(macrobenchmark::read_trace(*open_memory(text)), {});
  } catch (const Error&) {
    return 0;
  }
  return 0;
}
