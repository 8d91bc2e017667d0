#include "os/temporary_folder.h"

#include <unistd.h>

#include <cstdlib>

#include "os/system_reason.h"

namespace frameowl {

TemporaryFolder::TemporaryFolder() {
  std::error_code failure;
  path_ = std::filesystem::temp_directory_path(failure) / "frameowl-XXXXXX";
  if (!failure && mkdtemp(path_.data()) != nullptr) return;
  throw Error(Error::Kind::kOutput,
              say("needs a temporary folder: {}", failure ? system_reason(failure) : system_reason()),
              say("Set TMPDIR to a folder that you may write to."));
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

}  // namespace frameowl
