#include <cstddef>
#include <cstdint>

#include "analysis/analyze.h"
#include "base/error.h"
#include "import/open_run.h"

// Any bytes give an analysis or an Error.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace frameowl;
  try {
    analyze(read_any_trace(open_memory({reinterpret_cast<const char*>(data), size}), "input", 1), {});
  } catch (const Error&) {
    return 0;
  }
  return 0;
}
