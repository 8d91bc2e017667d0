#include <cstdint>

#include "devices/android/adb/facts.h"
#include "devices/android/tracing/perfetto_log.h"
#include "devices/android/tracing/workspace.h"
#include "devices/wire/fault.h"
#include "import/perfetto/run_notes.h"

// All that the adb server and a phone's own tools answer.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  namespace adb = frameowl::devices::android;
  std::string bytes(reinterpret_cast<const char*>(data), size);
  adb::parse_attachments(bytes);
  adb::parse_properties(bytes);
  adb::PerfettoLog::parse(bytes, "/p");
  adb::WorkspaceName::of_file(bytes);
  frameowl::perfetto::find_triggers(bytes);
  try {
    while (adb::take_shell_packet(bytes)) {
    }
  } catch (const frameowl::LinkError&) {
    return 0;
  }
  return 0;
}
