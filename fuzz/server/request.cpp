#include <cstdint>

#include "server/body.h"

// The first line is a request's target, and the rest its body.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace frameowl;
  const std::string_view input(reinterpret_cast<const char*>(data), size);
  const std::size_t line = std::min(input.find('\n'), size);
  try {
    server::Request request("POST", input.substr(0, line));
    request.range({0, kSecond}, kMicrosecond);
    request.width("buckets");
    const auto bytes = open_memory(input.substr(line));
    request.body = bytes.get();
    const server::Body body(request, {"name", "tags", "duration"});
    body.text("name");
    body.named_texts("tags", 3);
    body.seconds("duration", 1, 60);
  } catch (const Error&) {
    return 0;
  }
  return 0;
}
