#pragma once

#include <map>
#include <optional>

#include "devices/android/live/app.h"
#include "devices/android/live/target.h"

namespace frameowl::devices::android {

// Passes on what the system has written down about the app, each thing once, also across a lost link. For one
// thread at a time.
class AppWatch {
 public:
  // What is written down already is not of this run.
  AppWatch(Target& target, Shell& shell, int sdk);

  void send_events(Shell& shell);
  // Why main processes have ended. With `all`, it does not wait to see them gone. Returns whether a reason is
  // still to come.
  bool send_exits(Shell& shell, bool all = false);
  // If LiveOptions::log is set.
  void send_own_log(Shell& shell);

 private:
  Reply ask_events(Shell& shell);

  Target& target_;
  int sdk_;
  EventLog events_;
  // How many more times the end of each main process is asked about.
  std::map<std::int64_t, int> tries_left_;
  // On the phone's clock, since 1970.
  Nanos log_from_ = 0;
};

}  // namespace frameowl::devices::android
