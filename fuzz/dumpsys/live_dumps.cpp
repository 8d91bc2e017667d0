#include <cstddef>
#include <cstdint>
#include <cstdlib>

#include "fuzz/dumpsys/parse_live_dumps.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  if (!frameowl::dumpsys::parse_live_dumps({reinterpret_cast<const char*>(data), size})) std::abort();
  return 0;
}
