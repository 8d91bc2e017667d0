#pragma once

#include <sys/types.h>

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace frameowl {

struct ChildOptions {
  // Added to this process's environment.
  std::map<std::string, std::string> environment;
  // Descriptors for its standard input, output and error.
  int input = 0;
  int output = 1;
  int errors = 2;
  // In a group of its own it gets no Ctrl-C from the terminal, and signal() also reaches its children.
  bool own_group = false;
};

// A program found on PATH. No shell sees the arguments. One that still runs is killed on destruction.
class ChildProcess {
 public:
  explicit ChildProcess(const std::vector<std::string>& command, const ChildOptions& options = {});
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  ~ChildProcess();

  pid_t pid() const { return pid_; }
  void signal(int number) const;
  // The exit code, or minus the signal that ended it. poll() is empty while it runs.
  std::optional<int> poll();
  int wait();

 private:
  void reap(int flags);

  pid_t pid_ = 0;
  bool own_group_;
  std::optional<int> result_;
};

}  // namespace frameowl
