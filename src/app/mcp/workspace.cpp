#include "app/mcp/workspace.h"

#include <algorithm>

#include "analysis/analyze.h"
#include "base/error.h"
#include "import/open_run.h"
#include "os/real_path.h"

namespace frameowl::mcp {

namespace fs = std::filesystem;

Workspace::Workspace(const std::vector<std::string>& folders, unsigned threads) : threads_(threads) {
  for (const std::string& folder : folders) {
    std::error_code failure;
    if (!fs::is_directory(folder, failure))
      throw Error(Error::Kind::kUsage, say("{} is not a folder", folder),
                  say("Give the folders whose files an agent may read."));
    folders_.push_back(real_path(folder).value_or(fs::absolute(folder)));
  }
}

bool Workspace::holds(const fs::path& path) const {
  const std::optional<fs::path> real = real_path(path);
  return real && std::ranges::any_of(folders_, [&](const fs::path& folder) {
           return std::mismatch(folder.begin(), folder.end(), real->begin(), real->end()).first ==
                  folder.end();
         });
}

std::string Workspace::resolve(const std::string& path) const {
  for (const fs::path& folder : folders_) {
    const fs::path whole = folder / path;
    if (path.find('\0') != std::string::npos || !holds(whole)) continue;
    // A pipe or a device would never end.
    if (fs::is_regular_file(whole)) return fs::canonical(whole).string();
    const auto is_inside = [&](const fs::directory_entry& entry) {
      // Of every entry, since MinGW tells no link from what it names.
      return holds(entry) && !(entry.is_symlink() && entry.is_directory());
    };
    if (fs::is_directory(whole) && std::all_of(fs::recursive_directory_iterator(whole), {}, is_inside))
      return fs::canonical(whole).string();
  }
  // The same words for both, so that they tell nothing of what lies outside.
  std::vector<Message> names(folders_.size());
  std::ranges::transform(folders_, names.begin(), [](const fs::path& folder) { return folder.string(); });
  throw Error(Error::Kind::kUsage, say("{} is not a file in the folders that may be read", path),
              say("Give a file in {}.", say_list(names)));
}

std::shared_ptr<const OpenFile> Workspace::open(const std::string& path) {
  constexpr std::size_t kMostKept = 4;
  Kept wanted = {resolve(path)};
  wanted.written = fs::last_write_time(wanted.path);
  if (const auto found = std::ranges::find(kept_, wanted.path, &Kept::path); found != kept_.end()) {
    if (found->written == wanted.written) wanted.file = found->file;
    kept_.erase(found);
  }
  if (!wanted.file) {
    const auto file = std::make_shared<OpenFile>(OpenFile{open_run(wanted.path, threads_)});
    file->analysis = analyze(file->run, {.threads = threads_});
    wanted.file = file;
  }
  kept_.push_front(std::move(wanted));
  kept_.resize(std::min(kept_.size(), kMostKept));
  return kept_.front().file;
}

}  // namespace frameowl::mcp
