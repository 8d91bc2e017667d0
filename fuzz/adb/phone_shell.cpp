#include <cstdint>

#include "sim/android/sh/expansion.h"
#include "sim/android/sh/syntax.h"

namespace sh = frameowl::sim::android::sh;

namespace {

void expand_all(const sh::Command& command) {
  const sh::Lookups lookups{[](const std::string&) { return "7 x"; }, [](std::string_view) { return "a\n"; },
                            [](const std::string&) { return std::vector<std::string>(); }};
  for (const std::string& word : command.words) sh::expand(word, lookups);
  for (const sh::Command& part : command.parts) expand_all(part);
}

}  // namespace

// Parses and expands a script of the simulated phone's shell. It runs none, as a script may never end.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  try {
    for (std::string_view text(reinterpret_cast<const char*>(data), size); !text.empty();)
      expand_all(sh::take_line(text));
  } catch (const sh::SyntaxError&) {
    return 0;
  }
  return 0;
}
