#include <cstdlib>

#include "devices/ios/codec/activity.h"
#include "devices/wire/fault.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view bytes(reinterpret_cast<const char*>(data), size);
  try {
    frameowl::devices::ios::ActivityDecoder in_halves;
    const std::size_t first = in_halves.feed(bytes.substr(0, size / 2)).size();
    const std::size_t second = in_halves.feed(bytes.substr(size / 2)).size();
    if (frameowl::devices::ios::ActivityDecoder().feed(bytes).size() != first + second) std::abort();
  } catch (const frameowl::LinkError&) {
    return 0;
  }
  return 0;
}
