#include "app/batch/find_files.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <filesystem>

#include "app/batch/batch.h"
#include "base/error.h"
#include "import/export_folder.h"

namespace frameowl::batch {
namespace {

namespace fs = std::filesystem;

bool is_side_file(const fs::path& file) {
  const std::string path = file.string();
  return std::ranges::any_of(
      std::array<std::string_view, 3>{"-wal", "-shm", "-live"}, [&](std::string_view suffix) {
        return path.ends_with(suffix) && fs::exists(path.substr(0, path.size() - suffix.size()));
      });
}

// Instruments saves a trace as a folder, and its exports are one run too.
bool is_plain_folder(const fs::path& path) {
  std::error_code ignored;
  return fs::is_directory(path, ignored) && path.extension() != ".trace" && !is_export_folder(path.string());
}

void add_folder(const fs::path& folder, const fs::path& output_folder, std::vector<std::string>& files) {
  std::error_code ignored;
  const bool has_tables =
      fs::equivalent(folder, output_folder, ignored) || fs::exists(folder / kJournalName, ignored);
  std::error_code failure;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, failure)) {
    const std::string name = entry.path().filename().string();
    if (name.starts_with('.') || is_side_file(entry) ||
        (has_tables && std::ranges::count(kTableNames, name) > 0)) {
      continue;
    }
    // A linked folder could lead in a circle, and a pipe would never end.
    if (!is_plain_folder(entry)) {
      if (!entry.is_other(ignored)) files.push_back(entry.path().string());
    } else if (!entry.is_symlink(ignored)) {
      add_folder(entry, output_folder, files);
    }
  }
  // It gets a row with its error.
  if (failure) files.push_back(folder.string());
}

}  // namespace

std::vector<std::string> find_files(const std::vector<std::string>& paths, const std::string& output_folder) {
  std::vector<std::string> files;
  for (const std::string& path : paths) {
    if (is_plain_folder(path)) {
      add_folder(path, output_folder, files);
    } else {
      files.push_back(path);
    }
  }
  std::error_code ignored;
  if (std::ranges::none_of(files, [&](const std::string& file) { return fs::exists(file, ignored); })) {
    throw Error(Error::Kind::kInput, say("there is no file in {}", say_joined({paths.begin(), paths.end()})),
                say("Give traces and recordings, or folders that hold them."));
  }
  std::ranges::sort(files);
  files.erase(std::unique(files.begin(), files.end()), files.end());
  return files;
}

}  // namespace frameowl::batch
