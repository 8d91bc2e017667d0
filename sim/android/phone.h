#pragma once

#include <deque>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "sim/android/file_system.h"
#include "sim/android/program.h"
#include "sim/android/settings.h"
#include "sim/app/app_model.h"
#include "sim/app/workers.h"

namespace frameowl::sim::android {

constexpr int kAppUid = 10234;
constexpr std::string_view kAppVersion = "1.4.2";
constexpr std::string_view kAppActivity = "com.example.owl.MainActivity";
// What the phone's clocks read at its time 0. They differ, as on a phone that has slept.
constexpr Nanos kMonotonicAtStart = 5'000 * kSecond;
constexpr Nanos kBoottimeAtStart = 7'200 * kSecond;

// One simulated Android phone: who it is, its clock, app, files, programs and processes. Safe in any thread.
class Phone {
 public:
  // Installs everything in parts.h.
  explicit Phone(Settings settings);
  ~Phone();

  // 16 and 36 for Android 16.
  int version() const { return version_; }
  int sdk() const { return sdk_; }
  // Since the phone's start, as AppModel counts.
  Nanos now() const { return settings_.clock() - start_; }
  Nanos unix_time_at_start() const { return unix_time_at_start_; }
  AppModel& app() { return app_; }
  Conditions conditions() const { return app_.at(now()).conditions; }
  bool is(std::string_view state) const { return conditions().state == state; }
  int user() const { return is("second-user") ? 10 : 0; }
  int app_uid() const { return user() * 100'000 + kAppUid; }
  FileSystem& files() { return files_; }
  // Pulls the cable or puts it back, besides what the scenario does.
  void set_unplugged(bool unplugged) { unplugged_ = unplugged; }
  bool unplugged() const { return unplugged_ || conditions().link == Link::kUnplugged; }

  std::map<std::string, std::string> properties() const;
  void set_property(const std::string& name, const std::string& value);

  // Only while the phone is being built. A later one replaces an earlier one of its name.
  void add_program(const std::string& name, Program program);
  // Null if there is none.
  const Program* find_program(const std::string& name) const;
  // The words of the programs that were run, oldest first; the last 10,000.
  std::vector<std::vector<std::string>> history() const;
  void note_run(const std::vector<std::string>& words);

  // Runs `work` as a new process, on a thread of its own. It must end soon after a signal.
  std::shared_ptr<Job> spawn(std::vector<std::string> words, std::function<void(Job&)> work);
  // The processes of the shell user that are alive.
  std::vector<std::shared_ptr<Job>> jobs() const;

 private:
  const Settings settings_;
  const int sdk_;
  const int version_;
  const Nanos start_;
  const Nanos unix_time_at_start_;
  AppModel app_;
  FileSystem files_;
  std::map<std::string, Program> programs_;
  std::atomic<bool> unplugged_ = false;

  mutable std::mutex mutex_;
  std::map<std::string, std::string> properties_;
  std::deque<std::vector<std::string>> history_;
  std::map<int, std::shared_ptr<Job>> jobs_;
  int last_pid_ = 20000;
  bool off_ = false;
  Workers workers_;
};

}  // namespace frameowl::sim::android
