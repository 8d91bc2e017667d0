#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>

#include "os/host_calls.h"

namespace frameowl {

bool host::names_a_stream(const std::filesystem::path& path) {
  std::error_code ignored;
  const std::string folder = std::filesystem::canonical(path.parent_path() / ".", ignored);
  return folder == "/dev/fd" || folder.starts_with("/proc/");
}

std::FILE* host::open_for_writing(const std::string& path) {
  const int number = open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
  return number >= 0 ? fdopen(number, "wb") : nullptr;
}

std::FILE* host::open_nameless([[maybe_unused]] const std::filesystem::path& folder) {
#ifdef O_TMPFILE
  const int number =
      access("/proc/self/fd", X_OK) == 0 ? open(folder.c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666) : -1;
  if (number >= 0) return fdopen(number, "wb");
#endif
  return nullptr;
}

bool host::give_name(std::FILE* nameless, const std::string& path) {
  const std::string self = fmt::format("/proc/self/fd/{}", fileno(nameless));
  return linkat(AT_FDCWD, self.c_str(), AT_FDCWD, path.c_str(), AT_SYMLINK_FOLLOW) == 0;
}

void host::set_permissions(std::FILE* file, std::filesystem::perms permissions) {
  fchmod(fileno(file), static_cast<mode_t>(permissions));
}

// A file that is mounted into a container cannot be replaced, but it can be filled.
bool host::replace_file(const std::string& draft, const std::string& target) {
  if (std::rename(draft.c_str(), target.c_str()) == 0) return true;
  std::error_code failure;
  std::filesystem::copy_file(draft, target, std::filesystem::copy_options::overwrite_existing, failure);
  errno = failure.value();
  return !failure;
}

bool host::make_private_folder(const std::string& path) { return mkdir(path.c_str(), S_IRWXU) == 0; }

}  // namespace frameowl
