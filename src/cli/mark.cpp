#include <cstdlib>
#include <memory>

#include "app/record/recorder.h"
#include "cli/commands.h"

namespace frameowl::cli {

Command mark_command() {
  struct Arguments {
    std::string name;
    bool moment = false;
    std::string recording;
  };
  const auto arguments = std::make_shared<Arguments>();
  if (const char* const own = std::getenv("FRAMEOWL_RECORDING")) arguments->recording = own;
  return {
      "mark",
      "Start a scene in the running recording",
      {
          {"NAME", &arguments->name, "", "The scene, which lasts until the next", true},
          {"--moment", &arguments->moment, "", "Only mark this moment, and let the scene go on"},
          {"--recording", &arguments->recording, "FILE", "Only this recording; else all that are running"},
      },
      [arguments] {
        recorder::mark_running(arguments->recording, arguments->moment ? Mark::kMarker : Mark::kScene,
                               arguments->name);
        return ExitCode::kDone;
      }};
}

}  // namespace frameowl::cli
