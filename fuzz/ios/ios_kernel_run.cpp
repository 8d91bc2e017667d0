#include "fuzz/ios/kernel_records.h"
#include "import/kdebug/reader.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view bytes(reinterpret_cast<const char*>(data), size);
  frameowl::kdebug::run_of(frameowl::devices::ios::capture_from_any(bytes));
  return 0;
}
