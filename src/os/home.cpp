#include "os/home.h"

#include <cstdlib>
#include <utility>

#include "base/error.h"

namespace frameowl {

std::filesystem::path home_folder() {
  constexpr std::pair<const char*, const char*> kPlaces[] = {
      {"FRAMEOWL_HOME", ""}, {"XDG_DATA_HOME", "frameowl"}, {"HOME", ".local/share/frameowl"}};
  for (const auto& [variable, below] : kPlaces) {
    const char* const value = std::getenv(variable);
    if (value != nullptr && *value != '\0') return std::filesystem::absolute(value) / below;
  }
  throw Error(Error::Kind::kUsage, "there is no home folder", "Set FRAMEOWL_HOME to a folder of your own.");
}

}  // namespace frameowl
