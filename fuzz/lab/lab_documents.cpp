// Any bytes are refused as a request and as a plan, or mean the same once written again.
#include <cstdint>
#include <cstdlib>

#include "app/lab/plan.h"
#include "fixture/logic/protocol.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace frameowl;
  const std::string_view text(reinterpret_cast<const char*>(data), size);
  const std::optional<fixture::Request> request = fixture::decode_request(text);
  if (request && encode(*request).size() <= fixture::kMaxRequestBytes &&
      fixture::decode_request(encode(*request)) != request)
    std::abort();
  std::string written;
  try {
    written = to_toml(lab::parse_plan(text, "the input"));
  } catch (const Error&) {
    return 0;
  }
  if (to_toml(lab::parse_plan(written, "the output")) != written) std::abort();
  return 0;
}
