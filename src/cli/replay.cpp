#include "workflows/record/replay.h"

#include <memory>

#include "base/output_file.h"
#include "cli/commands.h"
#include "cli/outputs.h"
#include "views/record/record_views.h"

namespace frameowl::cli {

Command replay_command() {
  struct Arguments {
    std::string file;
    std::string json;
  };
  const auto arguments = std::make_shared<Arguments>();
  return {"replay",
          "Derive a recording again from its raw events, and say whether it is the same",
          {
              {"FILE", &arguments->file, "", "The recording", true},
              {"--json", &arguments->json, "FILE", "Write the result as JSON; - for standard output"},
          },
          [arguments] {
            check_outputs({arguments->file}, {arguments->json});
            const record::Replay result = record::replay(arguments->file);
            if (arguments->json != "-") write_output("-", record::to_text(result));
            if (!arguments->json.empty()) write_output(arguments->json, record::to_json(result));
            return result.differences == 0 ? ExitCode::kDone : ExitCode::kGateFailed;
          }};
}

}  // namespace frameowl::cli
