#include "output/export/export.h"

#include <filesystem>
#include <memory>

#include "analysis/health_check.h"
#include "base/utf8.h"
#include "catalog/language.h"
#include "cli/commands.h"
#include "cli/outputs.h"
#include "cli/tell.h"
#include "import/unpacked_recording.h"
#include "model/live/recorded_run.h"
#include "os/draft_cleanup.h"
#include "os/input_file.h"
#include "os/output_file.h"

namespace frameowl::cli {
namespace {

struct Arguments {
  std::string file;
  std::string format;
  std::string output;
  int attachment = 0;
  bool force = false;
};

// A trace that the recording holds too is not lost.
void require_replaceable(const std::string& output, const recording::Reader& reader) {
  constexpr std::size_t kHeadBytes = 4096;
  if (!would_lose_measurements(output) || exports::looks_exported(open_file(output)->peek(kHeadBytes)))
    return;
  const std::uintmax_t size = std::filesystem::file_size(output);
  for (const Attachment& attachment : reader.attachments()) {
    if (attachment.size == size &&
        reader.attachment_bytes(attachment.id) == open_file(output)->read_all(size))
      return;
  }
  throw Error(Error::Kind::kUsage,
              say("writing {} would overwrite a binary file, or one that holds measurements", output),
              say("Give another name, or --force to replace it."));
}

ExitCode run(const Arguments& arguments) {
  check_outputs({arguments.file}, {}, arguments.output);
  const UnpackedRecording file(arguments.file);
  const recording::Reader reader(file.path());
  if (!arguments.force) require_replaceable(arguments.output, reader);
  const DraftCleanup cleanup({arguments.output});
  if (arguments.attachment != 0) {
    write_output(arguments.output, reader.attachment_bytes(arguments.attachment));
    return ExitCode::kDone;
  }
  const exports::Format& format = exports::format_named(
      arguments.format.empty() ? std::filesystem::path(arguments.output).extension().string()
                               : arguments.format);
  OutputFile output(arguments.output);
  exports::Part part(reader);
  part.for_spreadsheets = arguments.output != "-";
  format.write(part, [&](std::string_view bytes) { output.write(bytes); });
  output.close();
  if (reader.info().subject.simulated) warn(say("this recording is simulated"));
  for (const Problem& problem : caveats_of(run_of(reader.read_all())))
    warn(printable(catalog::spelled(
        problem.makes_partial ? say("this recording is partial. {}", problem.message) : problem.message)));
  return ExitCode::kDone;
}

}  // namespace

Command export_command() {
  const auto arguments = std::make_shared<Arguments>();
  return {"export",
          say("Write a recording's values for other tools"),
          {
              {"FILE", &arguments->file, "", say("The recording"), true},
              {"--format", &arguments->format, "csv|jsonl|xlsx|perfetto|sqlite",
               say("By default, as the output's name ends")},
              {"--attachment", &arguments->attachment, "N",
               say("Write this trace or screenshot instead; `frameowl analyze` gives its number")},
              {"-o,--output", &arguments->output, "FILE", say("Where to write; - for standard output"), true},
              {"--force", &arguments->force, "",
               say("Replace even a trace, or a binary file that is no earlier export")},
          },
          [arguments] { return run(*arguments); }};
}

}  // namespace frameowl::cli
