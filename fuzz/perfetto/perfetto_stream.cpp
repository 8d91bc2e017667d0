#include <cstddef>
#include <cstdint>

#include "analysis/recording/incident_finder.h"
#include "base/error.h"
#include "import/perfetto/trace_window.h"

// Any bytes of a stream give incidents and excerpts, or an Error.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace frameowl;
  constexpr std::size_t kWrite = 1000;
  perfetto::TraceWindow window;
  IncidentFinder finder({.app = "com.example.owl"});
  const auto take_all = [&] {
    while (std::optional<Stretch> stretch = window.take(finder.keep_from())) {
      finder.take(*stretch);
      stretch->excerpt(stretch->whole);
    }
  };
  try {
    const std::string_view bytes(reinterpret_cast<const char*>(data), size);
    for (std::size_t at = 0; at < size; at += kWrite) {
      window.add(bytes.substr(at, kWrite));
      take_all();
    }
    window.end(true);
    take_all();
  } catch (const Error&) {
    return 0;
  }
  return 0;
}
