#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "devices/android/live/app_watch.h"
#include "devices/android/live/target.h"

namespace frameowl::devices::android {

// Each reply holds only the app's lines.
Reply ask_processes(const Target& target, Shell& shell);
Reply ask_activity(const Target& target, Shell& shell);
Reply ask_traffic(const Target& target, Shell& shell, int sdk);
// Returns how long it took; nothing if the app has no process. From Android 12 it thaws all cached apps.
std::optional<Nanos> send_meminfo(Target& target, Shell& shell, std::string_view source);

// The dumps that can take long, for one connection. They run on a shell of their own.
class DumpPoller {
 public:
  DumpPoller(Target& target, AppWatch& watch, Phone phone, int sdk);

  // Runs one of those that are due. False if there is none.
  bool poll(Shell& shell);

 private:
  struct Job {
    // Returns the time until its next run.
    std::function<Nanos(Shell&)> run;
    // It is run at once when the app changes.
    bool follows_app = false;
    Nanos due = 0;
  };

  void add_plain(std::string_view source, const std::string& command);
  Nanos find_processes(Shell& shell);
  Nanos read_activity(Shell& shell);
  Nanos read_log(Shell& shell);
  Nanos read_exits(Shell& shell);
  Nanos read_own_log(Shell& shell);
  Nanos read_gpu_work(Shell& shell);
  Nanos read_memory(Shell& shell);
  Nanos read_gpu_memory(Shell& shell);
  Nanos read_traffic(Shell& shell);
  Nanos take_screenshot();

  Target& target_;
  AppWatch& watch_;
  Phone phone_;
  int sdk_;
  std::vector<Job> jobs_;
  Nanos last_change_ = 0;
};

}  // namespace frameowl::devices::android
