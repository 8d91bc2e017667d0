#include "devices/ios/codec/jetsam.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view bytes(reinterpret_cast<const char*>(data), size);
  frameowl::devices::ios::memory_kill_in(bytes, 1);
  return 0;
}
