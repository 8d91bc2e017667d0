#include <memory>

#include "app/record/recorder.h"
#include "cli/commands.h"
#include "os/program.h"

namespace frameowl::cli {

Command mark_command() {
  struct Arguments {
    std::string name;
    bool moment = false;
    std::string recording;
  };
  const auto arguments = std::make_shared<Arguments>();
  arguments->recording = environment_variable("FRAMEOWL_RECORDING");
  return {"mark",
          say("Start a scene in the running recording"),
          {
              {"NAME", &arguments->name, "", say("The scene, which lasts until the next"), true},
              {"--moment", &arguments->moment, "", say("Only mark this moment, and let the scene go on")},
              {"--recording", &arguments->recording, "FILE",
               say("Only this recording; else all that are running")},
          },
          [arguments] {
            recorder::mark_running(arguments->recording, arguments->moment ? Mark::kMarker : Mark::kScene,
                                   arguments->name);
            return ExitCode::kDone;
          }};
}

}  // namespace frameowl::cli
