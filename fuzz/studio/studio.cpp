#include <cstddef>
#include <cstdint>

#include "analysis/analyze.h"
#include "import/open_run.h"

// The input is what follows the signature of an ART method trace, in each form, or of a simpleperf trace.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace frameowl;
  using namespace std::string_literals;
  for (std::string file : {"*version\n"s, "SLOW\xF3\0"s, "SIMPLEPERF\1\0"s}) {
    file.append(reinterpret_cast<const char*>(data), size);
    try {
      analyze(read_any_trace(open_memory(file), "input", 1), {});
    } catch (const Error&) {
      continue;
    }
  }
  return 0;
}
