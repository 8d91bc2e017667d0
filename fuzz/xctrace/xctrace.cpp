#include <cstddef>
#include <cstdint>

#include "analysis/analyze.h"
#include "base/error.h"
#include "import/xctrace/reader.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace frameowl;
  try {
    analyze(xctrace::read_trace(*open_memory({reinterpret_cast<const char*>(data), size})), {});
  } catch (const Error&) {
    return 0;
  }
  return 0;
}
