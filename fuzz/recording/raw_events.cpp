#include <cstdint>
#include <cstdlib>

#include "recording/event_codec.h"

// Whatever can be read is written and read again unchanged.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace frameowl;
  recording::for_each_event({reinterpret_cast<const char*>(data), size}, [](const RawEvent& event) {
    std::string again;
    recording::append_event(event, again);
    const bool whole = recording::for_each_event(again, [&](const RawEvent& copy) {
      if (!(copy.value == event.value)) std::abort();
    });
    if (!whole) std::abort();
  });
  return 0;
}
