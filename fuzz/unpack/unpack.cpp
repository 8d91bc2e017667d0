#include "base/unpack.h"

#include <cstddef>
#include <cstdint>

#include "base/archives.h"
#include "base/error.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace frameowl;
  for (const auto open : {unpack, open_zip, open_tar, open_zstd}) {
    try {
      open(open_memory({reinterpret_cast<const char*>(data), size}))->read_all(std::size_t{1} << 20);
    } catch (const Error&) {
      continue;
    }
  }
  return 0;
}
