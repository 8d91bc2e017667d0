#include "views/export/export.h"

#include <filesystem>
#include <memory>

#include "base/output_file.h"
#include "cli/commands.h"
#include "cli/draft_cleanup.h"
#include "cli/outputs.h"
#include "workflows/unpacked_recording.h"

namespace frameowl::cli {
namespace {

struct Arguments {
  std::string file;
  std::string format;
  std::string output;
  int attachment = 0;
};

ExitCode run(const Arguments& arguments) {
  check_outputs({arguments.file}, {arguments.output});
  const UnpackedRecording file(arguments.file);
  const recording::Reader reader(file.path());
  const DraftCleanup cleanup({arguments.output});
  if (arguments.attachment != 0) {
    write_output(arguments.output, reader.attachment_bytes(arguments.attachment));
    return ExitCode::kDone;
  }
  const exports::Format& format = exports::format_named(
      arguments.format.empty() ? std::filesystem::path(arguments.output).extension().string()
                               : arguments.format);
  OutputFile output(arguments.output);
  format.write(reader, [&](std::string_view bytes) { output.write(bytes); });
  output.close();
  if (reader.info().subject.simulated) std::fputs("frameowl: this recording is simulated\n", stderr);
  if (reader.info().state != RecordingInfo::State::kFinished) {
    std::fputs("frameowl: this recording is partial: it was interrupted, or is still running\n", stderr);
  }
  return ExitCode::kDone;
}

}  // namespace

Command export_command() {
  const auto arguments = std::make_shared<Arguments>();
  return {"export",
          "Write a recording's values for other tools",
          {
              {"FILE", &arguments->file, "", "The recording", true},
              {"--format", &arguments->format, "csv|jsonl|xlsx|perfetto",
               "By default, as the output's name ends"},
              {"--attachment", &arguments->attachment, "N",
               "Write this trace or screenshot instead; `frameowl analyze` gives its number"},
              {"-o,--output", &arguments->output, "FILE", "Where to write; - for standard output", true},
          },
          [arguments] { return run(*arguments); }};
}

}  // namespace frameowl::cli
