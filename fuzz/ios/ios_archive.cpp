#include "devices/ios/codec/archive.h"
#include "devices/ios/codec/plist.h"
#include "devices/wire/fault.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  namespace ios = frameowl::devices::ios;
  const std::string_view bytes(reinterpret_cast<const char*>(data), size);
  try {
    ios::read_plist(bytes);
    ios::archive(ios::unarchive(bytes));
  } catch (const frameowl::LinkError&) {
    return 0;
  }
  return 0;
}
