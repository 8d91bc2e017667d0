#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "os/descriptor.h"

namespace frameowl {

struct ChildOptions {
  // A stream that is empty, and takes anything.
  static constexpr int kNowhere = -1;

  // Added to this process's environment.
  std::map<std::string, std::string> environment;
  // Descriptors for its standard input, output and error.
  int input = 0;
  int output = 1;
  int errors = 2;
  // In a group of its own it gets no Ctrl-C from the terminal, and stop() also reaches its children. On
  // Windows it then cannot write to the console.
  bool own_group = false;
};

// As by Ctrl-C, as by the system's shutdown, and at once. Windows has only the last.
enum class Stop { kInterrupt, kTerminate, kKill };

// A program found on PATH. No shell sees the arguments. One that still runs is killed on destruction.
// On Windows so are its children, and all of them if this program is killed.
class ChildProcess {
 public:
  explicit ChildProcess(const std::vector<std::string>& command, const ChildOptions& options = {});
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  ~ChildProcess();

  int pid() const { return pid_; }
  void stop(Stop how) const;

  // The exit code, or minus the signal that ended it. poll() is empty while it runs.
  std::optional<int> poll();
  int wait();

 private:
  void reap(bool waits);

  int pid_ = 0;
  bool own_group_;
  std::optional<int> result_;
  // Only on Windows.
  Descriptor process_;
  Descriptor job_;
};

// Kills those processes when this program ends, even if it is killed itself.
class Watchdog {
 public:
  explicit Watchdog(const std::vector<int>& pids);

 private:
  Descriptor lifeline_;
  std::optional<ChildProcess> shell_;
};

// Starts a program in a group of its own, and returns the first line that it prints, or nothing if it ends
// sooner.
std::string start_for_first_line(std::optional<ChildProcess>& child, const std::vector<std::string>& command);

// What a program prints; missing if it fails.
std::optional<std::string> output_of(const std::vector<std::string>& command);

// Shows the page in the user's browser, which outlives this program.
void open_in_browser(const std::string& url);

}  // namespace frameowl
