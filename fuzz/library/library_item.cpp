#include <cstdlib>

#include "app/library/item.h"

// Whatever can be read is written and read again.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace frameowl::library;
  const std::string bytes(reinterpret_cast<const char*>(data), size);
  for (const std::string& json : {bytes, R"({"headline": {}, )" + bytes + "}"}) {
    const std::optional<Item> item = parse_item(json);
    if (item && !parse_item(to_json(*item))) std::abort();
  }
  return 0;
}
