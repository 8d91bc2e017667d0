#include "os/child_process.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstring>

#include "os/host.h"
#include "os/host_calls.h"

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

std::pair<Descriptor, Descriptor> host::open_pipe() {
  int ends[2] = {-1, -1};
  if (pipe(ends) != 0) throw std::system_error(errno, std::generic_category());
  for (const int end : ends) keep_from_children(end);
  return {Descriptor(ends[0]), Descriptor(ends[1])};
}

ChildProcess::ChildProcess(const std::vector<std::string>& command, const ChildOptions& options)
    : own_group_(options.own_group) {
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  const int streams[] = {options.input, options.output, options.errors};
  for (int number = 0; number < 3; ++number) {
    if (streams[number] == ChildOptions::kNowhere) {
      posix_spawn_file_actions_addopen(&files, number, "/dev/null", O_RDWR, 0);
    } else if (streams[number] != number) {
      posix_spawn_file_actions_adddup2(&files, streams[number], number);
    }
  }
  // Signals that this process holds or ignores must work as usual in the child.
  sigset_t none;
  sigset_t all;
  sigemptyset(&none);
  sigfillset(&all);
  for (const int fixed : {SIGKILL, SIGSTOP}) sigdelset(&all, fixed);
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
  if (failure != 0) throw host::cannot_start(command[0], failure);
}

void ChildProcess::stop(Stop how) const {
  const int number = how == Stop::kInterrupt ? SIGINT : how == Stop::kTerminate ? SIGTERM : SIGKILL;
  if (!result_) kill(own_group_ ? -pid_ : pid_, number);
}

void ChildProcess::reap(bool waits) {
  if (result_) return;
  int status = 0;
  const pid_t ended = waitpid(pid_, &status, waits ? 0 : WNOHANG);
  if (ended == pid_) result_ = WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
  if (ended < 0 && errno != EINTR) result_ = -SIGKILL;
}

// A killed program runs no destructor, but its pipes close, and a shell waits for that.
Watchdog::Watchdog(const std::vector<int>& pids) {
  std::vector<std::string> command = {"/bin/sh", "-c", R"(read -r _; kill -s KILL "$@")", "sh"};
  for (const int pid : pids) command.push_back(std::to_string(pid));
  auto [theirs, ours] = host::open_pipe();
  shell_.emplace(command, ChildOptions{.input = theirs.number(), .own_group = true});
  lifeline_ = std::move(ours);
}

// In the background, since the opener may become the browser itself.
void open_in_browser(const std::string& url) {
  const char* const opener = kHost == Host::kMacOs ? "open" : "xdg-open";
  ChildProcess({"/bin/sh", "-c", R"("$1" "$2" >/dev/null 2>&1 </dev/null &)", "sh", opener, url},
               {.own_group = true})
      .wait();
}

}  // namespace frameowl
