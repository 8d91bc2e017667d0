#include "devices/ios/codec/stackshot.h"
#include "devices/wire/fault.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view bytes(reinterpret_cast<const char*>(data), size);
  try {
    frameowl::devices::ios::read_stackshot(bytes);
  } catch (const frameowl::LinkError&) {
    return 0;
  }
  return 0;
}
