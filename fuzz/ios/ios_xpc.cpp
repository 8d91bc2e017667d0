#include "devices/ios/codec/xpc.h"
#include "devices/wire/fault.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  namespace ios = frameowl::devices::ios;
  const std::string_view bytes(reinterpret_cast<const char*>(data), size);
  try {
    std::string buffer(bytes);
    while (ios::take_xpc(buffer)) {
    }
  } catch (const frameowl::LinkError&) {
    return 0;
  }
  return 0;
}
