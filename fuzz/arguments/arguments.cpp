#include <algorithm>
#include <cstdlib>
#include <functional>

#include "app/gates/names.h"
#include "base/duration.h"
#include "base/error.h"
#include "os/sockets.h"

namespace {

void require_sound_or_refused(const std::function<bool()>& is_sound) {
  try {
    if (!is_sound()) std::abort();
  } catch (const frameowl::Error&) {
    return;
  }
}

}  // namespace

// What people type after a flag: a time, an address, or primary metrics.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace frameowl;
  static const compare::NumberNames names({});
  const std::string text(reinterpret_cast<const char*>(data), size);
  require_sound_or_refused([&] {
    const Nanos length = parse_duration("--duration", text);
    return length >= 0 && length <= kMaxTime;
  });
  require_sound_or_refused([&] {
    const HostPort address = parse_host_port(text, 1);
    return !address.host.empty() && address.port != 0;
  });
  for (const std::string& list : {text, "fps=" + text}) {
    require_sound_or_refused([&] {
      return std::ranges::all_of(
          compare::parse_primaries({list}, names), [](const compare::Primary& primary) {
            return !primary.tolerance ||
                   (primary.tolerance->absolute >= 0 && primary.tolerance->relative >= 0);
          });
    });
  }
  return 0;
}
