#include "os/program.h"

#include <unistd.h>

#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

#include <csignal>
#include <cstdlib>
#include <tuple>

#include "base/error.h"
#include "base/text.h"
#include "os/file.h"

namespace frameowl {

std::vector<std::string> begin_program(int argc, char** argv) { return {argv + 1, argv + argc}; }
bool has_own_window() { return false; }

void report_file_faults(std::string notice) {
  static std::string last_words;
  last_words = std::move(notice);
  std::signal(SIGXFSZ, SIG_IGN);
  std::signal(SIGBUS, [](int) {
    std::ignore = write(STDERR_FILENO, last_words.data(), last_words.size());
    _exit(static_cast<int>(ExitCode::kBadInput));
  });
}

int process_id() { return getpid(); }

std::filesystem::path program_folder() {
  char path[4096] = "/proc/self/exe";
#ifdef __APPLE__
  std::uint32_t size = sizeof path;
  _NSGetExecutablePath(path, &size);
#endif
  return std::filesystem::canonical(path).parent_path();
}

std::string environment_variable(const char* name) {
  const char* const value = std::getenv(name);
  return value != nullptr ? value : "";
}

std::string user_folder() { return environment_variable("HOME"); }

std::optional<std::string> find_program(const std::string& name, const std::vector<std::string>& folders) {
  const std::string path = environment_variable("PATH");
  std::vector<std::string_view> all = split(path, ":");
  all.insert(all.end(), folders.begin(), folders.end());
  if (contains(name, "/")) all = {""};
  for (const std::string_view folder : all) {
    std::filesystem::path program = std::filesystem::path(folder) / name;
    std::error_code ignored;
    if (is_regular_file(program, ignored) && may_run(program)) return program;
  }
  return std::nullopt;
}

}  // namespace frameowl
