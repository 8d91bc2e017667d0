#include "os/temporary_folder.h"

#include <fmt/core.h>

#include <random>

#include "os/host_calls.h"
#include "os/program.h"
#include "os/system_reason.h"

namespace frameowl {

TemporaryFolder::TemporaryFolder() {
  std::error_code failure;
  // Windows has other names for it, but one name keeps the advice true everywhere.
  std::filesystem::path parent = environment_variable("TMPDIR");
  if (parent.empty()) parent = std::filesystem::temp_directory_path(failure);
  std::random_device random;
  path_ = (parent / fmt::format("frameowl-{:08x}{:04x}", random(), random() & 0xFFFF)).string();
  if (!failure && host::make_private_folder(path_)) return;
  throw Error(Error::Kind::kOutput,
              say("needs a temporary folder: {}", failure ? system_reason(failure) : system_reason()),
              say("Set TMPDIR to a folder that you may write to."));
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

}  // namespace frameowl
