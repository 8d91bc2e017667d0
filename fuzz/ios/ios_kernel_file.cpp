#include "base/error.h"
#include "import/kdebug/reader.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view bytes(reinterpret_cast<const char*>(data), size);
  try {
    frameowl::kdebug::run_of(frameowl::kdebug::read_capture(bytes));
  } catch (const frameowl::Error&) {
    return 0;
  }
  return 0;
}
