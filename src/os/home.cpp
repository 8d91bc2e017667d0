#include "os/home.h"

#include <algorithm>
#include <string_view>
#include <utility>

#include "base/error.h"
#include "os/host.h"
#include "os/program.h"

namespace frameowl {

namespace {

namespace fs = std::filesystem;

constexpr std::string_view kOwnFolders[] = {"budgets", "lab", "library", "running"};

// Whoever then cannot write there says so.
void make_private(const fs::path& folder) {
  std::error_code ignored;
  fs::create_directories(folder, ignored);
  if (fs::is_directory(folder, ignored))
    fs::permissions(folder, fs::perms::group_all | fs::perms::others_all, fs::perm_options::remove, ignored);
}

// FRAMEOWL_HOME may name a folder that others need, such as /tmp.
fs::path made_private(const fs::path& home) {
  std::error_code ignored;
  bool is_shared = fs::exists(home, ignored) &&
                   (fs::status(home, ignored).permissions() & fs::perms::sticky_bit) != fs::perms::none;
  for (const fs::directory_entry& entry : fs::directory_iterator(home, ignored))
    is_shared = is_shared || std::ranges::count(kOwnFolders, entry.path().filename().string()) == 0;
  if (is_shared) {
    for (const std::string_view name : kOwnFolders) make_private(home / name);
  } else {
    make_private(home);
  }
  return home;
}

}  // namespace

std::filesystem::path home_folder() {
  constexpr std::pair<const char*, const char*> kPlaces[] = {
      {"FRAMEOWL_HOME", ""},
      {kHost == Host::kWindows ? "LOCALAPPDATA" : "XDG_DATA_HOME", "frameowl"},
      {"HOME", ".local/share/frameowl"}};
  for (const auto& [variable, below] : kPlaces) {
    const std::string value = environment_variable(variable);
    if (!value.empty()) return made_private(fs::absolute(value) / below);
  }
  throw Error(Error::Kind::kUsage, say("there is no home folder"),
              say("Set FRAMEOWL_HOME to a folder of your own."));
}

}  // namespace frameowl
