#include "app/record/replay.h"

#include <memory>

#include "app/record/record_views.h"
#include "cli/commands.h"
#include "cli/outputs.h"
#include "import/unpacked_recording.h"

namespace frameowl::cli {

Command replay_command() {
  struct Arguments {
    std::string file;
    std::string json;
  };
  const auto arguments = std::make_shared<Arguments>();
  return {"replay",
          say("Derive a recording again from its raw events, and say whether it is the same"),
          {
              {"FILE", &arguments->file, "", say("The recording"), true},
              json_argument(arguments->json),
          },
          [arguments] {
            check_outputs({arguments->file}, {arguments->json});
            recorder::Replay result = recorder::replay(UnpackedRecording(arguments->file).path());
            result.path = arguments->file;
            write_reports([&] { return recorder::to_text(result); },
                          {{arguments->json, [&] { return recorder::to_json(result); }}});
            return result.differences == 0 ? ExitCode::kDone : ExitCode::kGateFailed;
          }};
}

}  // namespace frameowl::cli
