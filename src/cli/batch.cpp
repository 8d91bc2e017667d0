#include "app/batch/batch.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <memory>

#include "app/batch/batch_views.h"
#include "app/batch/find_files.h"
#include "app/library/library.h"
#include "base/parallel.h"
#include "cli/commands.h"
#include "cli/outputs.h"
#include "cli/progress_bar.h"
#include "cli/runs.h"
#include "cli/values.h"
#include "os/draft_cleanup.h"
#include "os/output_file.h"
#include "os/system_reason.h"

namespace frameowl::cli {
namespace {

struct Arguments {
  batch::Options options;
  std::string target_fps;
  std::string json;
  std::vector<std::string> tags;
  bool list = false;
  bool add_to_library = false;
  int threads = static_cast<int>(core_count());
};

void make_folder(const std::string& folder) {
  std::error_code failure;
  if (folder != "-") std::filesystem::create_directories(folder, failure);
  if (folder != "-" && !failure) return;
  throw Error(Error::Kind::kOutput,
              failure ? say("cannot make the folder {}: {}", folder, system_reason(failure))
                      : say("three tables cannot go to standard output"),
              say("Give -o a folder in which you may write."));
}

std::vector<std::string> tables_in(const std::filesystem::path& folder) {
  std::vector<std::string> tables(std::size(batch::kTableNames));
  std::ranges::transform(batch::kTableNames, tables.begin(),
                         [&](std::string_view name) { return (folder / name).string(); });
  return tables;
}

ExitCode run(const Arguments& arguments) {
  if (arguments.list && !arguments.json.empty())
    throw Error(Error::Kind::kUsage, say("--list gives no result for --json to write"),
                say("Leave out one of the two."));
  if (arguments.list) {
    for (const std::string& file : batch::find_files(arguments.options.paths, arguments.options.folder)) {
      write_output("-", file + '\0');
    }
    return ExitCode::kDone;
  }
  make_folder(arguments.options.folder);
  for (const std::string& table : tables_in(arguments.options.folder))
    check_outputs(arguments.options.paths, {arguments.json}, table);
  batch::Options options = arguments.options;
  options.threads = thread_count(arguments.threads);
  options.edition = FRAMEOWL_VERSION;
  options.tags = parse_tags(arguments.tags);
  if (const std::optional<double> target = optional_target(arguments.target_fps))
    options.tags[kTargetTag] = fmt::format("{:g}", *target);
  std::optional<library::Library> library;
  if (arguments.add_to_library) {
    options.edition += library.emplace().folder().string();
    options.also = [&](const std::string& file, const Run& trace, const Analysis& analysis) {
      const library::Item added = library->add_file(file, trace, analysis);
      if (options.tags.empty()) return;
      library->edit(added.id, [&](library::Item& item) {
        for (const auto& [key, value] : options.tags) item.set_tag(key, value);
      });
    };
  }
  auto bar = std::make_unique<ProgressBar>();
  options.progress = [&](std::size_t done, std::size_t total) { bar->show_files(done, total); };
  const batch::Summary summary = batch::run(options, [&](const batch::Summary& all, const batch::Rows& rows) {
    const DraftCleanup cleanup(tables_in(options.folder));
    batch::write_tables(options.folder, all, rows);
  });
  bar.reset();
  write_reports([&] { return batch::to_text(summary, options.folder, wants_colour(stdout)); },
                {{arguments.json, [&] { return batch::to_json(summary); }}});
  return ExitCode::kDone;
}

}  // namespace

Command batch_command() {
  const auto arguments = std::make_shared<Arguments>();
  return {"batch",
          say("Analyze many files into tables of runs, incidents and culprits"),
          {
              {"PATH", &arguments->options.paths, "", say("Traces and recordings, or folders of them"), true},
              {"-o,--output", &arguments->options.folder, "DIR",
               say("Where the tables go. A second batch resumes"), true},
              {"--app", &arguments->options.app, "NAME|PID",
               say("Judge this app, not the one that analyze puts first")},
              target_argument(arguments->target_fps),
              json_argument(arguments->json),
              {"--add-to-library", &arguments->add_to_library, "",
               say("Also copy each file to the workbench's library, for its trends")},
              {"--tag", &arguments->tags, "K=V",
               say("Label each run in the table and the library, as in build=1234; can be repeated")},
              {"--list", &arguments->list, "",
               say("Only list the files, each ended by a zero byte, as for xargs -0")},
              {"--threads", &arguments->threads, "N",
               say("Read this many files at once; one for each core by default")},
          },
          [arguments] { return run(*arguments); }};
}

}  // namespace frameowl::cli
