#pragma once

#include <optional>
#include <set>
#include <vector>

#include "import/dumpsys/app_status.h"
#include "live/android/readings.h"

namespace frameowl::metrics::android {

// Follows the app through its processes, and marks what happens to it.
class AppFollower {
 public:
  AppFollower(Readings& readings, const std::string& app_id);

  void connect(std::int64_t uid);
  void read_processes(const Answer& answer);
  void read_activity(const Answer& answer);
  void read_log(const Answer& answer);
  void read_exits(const Answer& answer);
  void read_own_log(const Answer& answer);
  void read_main_thread(const Answer& answer);
  void note_launch() { awaits_launch_time_ = true; }
  // The process's files are gone.
  void note_ended(Nanos time, std::int64_t pid);

  const std::vector<dumpsys::AppProcess>& processes() const { return processes_; }
  // Of the process named as the app is; 0 if there is none.
  std::int64_t main_pid() const { return main_pid_; }
  std::int64_t generation() const { return generation_; }
  // Why an app without a layer has none.
  std::string_view why_no_frames() const;

 private:
  void set_processes(Nanos time, std::vector<dumpsys::AppProcess> processes);
  Measured state() const;

  Readings& readings_;
  dumpsys::Package package_;
  std::vector<dumpsys::AppProcess> processes_;
  std::int64_t main_pid_ = 0;
  std::set<std::int64_t> main_pids_;
  // A list of processes can be older than the news that one has ended.
  std::int64_t ended_pid_ = 0;
  std::int64_t generation_ = 0;
  bool listed_ = false;
  bool awaits_launch_time_ = false;
  // The events log has told of a crash, an ANR or a memory kill that no exit has been put down to yet.
  bool has_told_failure_ = false;
  std::optional<bool> in_front_;
};

}  // namespace frameowl::metrics::android
