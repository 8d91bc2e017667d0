#include <cstdlib>

#include "devices/ios/codec/kdebug.h"
#include "devices/wire/fault.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  namespace ios = frameowl::devices::ios;
  const std::string_view bytes(reinterpret_cast<const char*>(data), size);
  try {
    ios::KdebugDecoder in_halves;
    const std::size_t first = in_halves.feed(bytes.substr(0, size / 2)).size();
    const std::size_t second = in_halves.feed(bytes.substr(size / 2)).size();
    if (ios::KdebugDecoder().feed(bytes).size() != first + second) std::abort();
  } catch (const frameowl::LinkError&) {
    return 0;
  }
  return 0;
}
