#include "app/gates/load_runs.h"

#include <fmt/format.h>

#include <filesystem>
#include <set>

#include "analysis/analyze.h"
#include "app/gates/query_values.h"
#include "base/error.h"
#include "base/parallel.h"
#include "gate/compare/numbers.h"
#include "gate/compare/runs_of.h"
#include "import/open_run.h"
#include "os/real_path.h"

namespace frameowl::compare {
namespace {

std::string identity_of(const std::string& file) { return real_path(file).value_or(file).string(); }

std::vector<Trial> runs_in(const std::string& file, const Selection& selection, unsigned threads) {
  const Run run =
      open_run(file, threads, {.build = selection.are_before ? Build::kBefore : Build::kUnderTest});
  try {
    const AnalysisOptions options = {.app = selection.app,
                                     .from = selection.from,
                                     .to = selection.to,
                                     .threads = threads,
                                     .list_frames = false,
                                     .target_fps = selection.target_fps};
    const Analysis analysis = analyze(run, options);
    std::vector<Trial> trials = runs_of(run, analysis, file, selection.with_scenes);
    add_query_values(run, analysis, selection.queries, trials);
    return trials;
  } catch (const Error& error) {
    throw Error(error.kind(), say("{}: {}", file, error.cause()), error.next_step());
  }
}

}  // namespace

std::vector<Trial> load_runs(const Selection& selection, unsigned threads) {
  std::vector<std::string> files;
  std::set<std::string> seen;
  std::ranges::copy_if(selection.files, std::back_inserter(files),
                       [&](const std::string& file) { return seen.insert(identity_of(file)).second; });
  std::vector<std::vector<Trial>> by_file(files.size());
  parallel_for(files.size(), threads, [&](std::size_t index) {
    by_file[index] =
        runs_in(files[index], selection, std::max(1U, threads / static_cast<unsigned>(files.size())));
  });
  std::vector<Trial> runs;
  for (std::vector<Trial>& some : by_file) std::ranges::move(some, std::back_inserter(runs));
  return runs;
}

Trials all_of(const std::vector<Trial>& runs) {
  Trials pointers(runs.size());
  std::ranges::transform(runs, pointers.begin(), [](const Trial& run) { return &run; });
  return pointers;
}

Trials of_scene(const std::vector<Trial>& runs, const std::string& pattern) {
  Trials chosen;
  std::set<std::string_view> files;
  for (const Trial& run : runs) {
    if (run.scene.empty() || !matches(pattern, run.scene)) continue;
    chosen.push_back(&run);
    files.insert(run.file);
  }
  // Benchmarks may lie in several files, so one of them will do.
  const auto lacking = std::ranges::find_if(runs, [&](const Trial& run) {
    return chosen.empty() || (run.scene.empty() && !files.contains(run.file));
  });
  if (lacking == runs.end()) return chosen;
  std::set<std::string_view> scenes;
  for (const Trial& run : runs) {
    if (run.file == lacking->file && !run.scene.empty()) scenes.insert(run.scene);
  }
  throw Error(
      Error::Kind::kUsage, say("{} has no scene \"{}\"", lacking->file, pattern),
      scenes.empty()
          ? say("It has no scenes. Start one with frameowl mark while recording, or use --from and --to.")
          : say("Give one of \"{}\".", fmt::format("{}", fmt::join(scenes, R"(", ")"))));
}

bool share_a_file(const std::vector<std::string>& one, const std::vector<std::string>& other) {
  std::set<std::string> identities;
  for (const std::string& file : one) identities.insert(identity_of(file));
  return std::ranges::any_of(other,
                             [&](const std::string& file) { return identities.contains(identity_of(file)); });
}

}  // namespace frameowl::compare
