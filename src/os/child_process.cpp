#include "os/child_process.h"

#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>

#include <cerrno>
#include <csignal>
#include <cstring>

#include "base/error.h"

extern char** environ;

namespace frameowl {
namespace {

std::vector<std::string> environment_with(const std::map<std::string, std::string>& added) {
  std::vector<std::string> entries;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    if (!added.contains(std::string(*entry, std::strcspn(*entry, "=")))) entries.emplace_back(*entry);
  }
  for (const auto& [name, value] : added) entries.push_back(fmt::format("{}={}", name, value));
  return entries;
}

std::vector<char*> pointers_to(const std::vector<std::string>& words) {
  std::vector<char*> pointers;
  pointers.reserve(words.size() + 1);
  for (const std::string& word : words) pointers.push_back(const_cast<char*>(word.c_str()));
  pointers.push_back(nullptr);
  return pointers;
}

}  // namespace

ChildProcess::ChildProcess(const std::vector<std::string>& command, const ChildOptions& options)
    : own_group_(options.own_group) {
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  const int streams[] = {options.input, options.output, options.errors};
  for (int number = 0; number < 3; ++number) {
    if (streams[number] != number) posix_spawn_file_actions_adddup2(&files, streams[number], number);
  }
  // Signals that this process holds or ignores must work as usual in the child.
  sigset_t none;
  sigset_t all;
  sigemptyset(&none);
  sigfillset(&all);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigmask(&attributes, &none);
  posix_spawnattr_setsigdefault(&attributes, &all);
  posix_spawnattr_setflags(
      &attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF | (own_group_ ? POSIX_SPAWN_SETPGROUP : 0));

  const std::vector<std::string> environment = environment_with(options.environment);
  const int failure = posix_spawnp(&pid_, command.at(0).c_str(), &files, &attributes,
                                   pointers_to(command).data(), pointers_to(environment).data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
  if (failure != 0) {
    throw Error(Error::Kind::kUsage, fmt::format("cannot start {}: {}", command[0], std::strerror(failure)),
                "Check that the program is installed, and that it is on PATH.");
  }
}

ChildProcess::~ChildProcess() {
  signal(SIGKILL);
  wait();
}

void ChildProcess::signal(int number) const {
  if (!result_) kill(own_group_ ? -pid_ : pid_, number);
}

std::optional<int> ChildProcess::poll() {
  reap(WNOHANG);
  return result_;
}

int ChildProcess::wait() {
  while (!result_) reap(0);
  return *result_;
}

void ChildProcess::reap(int flags) {
  if (result_) return;
  int status = 0;
  const pid_t ended = waitpid(pid_, &status, flags);
  if (ended == pid_) result_ = WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
  if (ended < 0 && errno != EINTR) result_ = -SIGKILL;
}

}  // namespace frameowl
