#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "devices/android/adb/shell.h"

namespace frameowl::devices::android {

// Everything that one run of ours has on a phone bears its name: frameowl-PID-RANDOM. PID is that of a shell
// which lives as long as our connection, so any later run can tell what a dead one left.
struct WorkspaceName {
  // From the name of one of its files.
  static std::optional<WorkspaceName> of_file(std::string_view file);

  std::string text;
  std::string owner_pid;
};

// Our place on a phone for tracing, for one thread. Destroying it ends our recordings and removes our files,
// but for the traces that are kept.
class Workspace {
 public:
  // First removes what dead runs left, and what `predecessor` did: over Wi-Fi, a shell can outlive its link.
  // Turns the tracing service on for as long as needed where it is off, as on Android 10.
  Workspace(Phone phone, int sdk, const std::string& predecessor = {});
  Workspace(const Workspace&) = delete;
  Workspace& operator=(const Workspace&) = delete;
  ~Workspace();

  const Phone& phone() const { return phone_; }
  const std::string& name() const { return name_; }
  Shell& shell() { return shell_; }
  // How many dead runs it cleaned up after.
  int leftovers() const { return leftovers_; }
  // The traces that earlier runs kept.
  const std::vector<std::string>& unsaved() const { return unsaved_; }

  std::string new_trace_path();
  // The beginning of the paths of a stream's pieces. It needs no quotes.
  std::string new_spool();
  // From now until discard(), neither this run nor a later one removes that trace: it is saved nowhere else.
  void keep(const std::string& path);
  void discard(const std::string& path);

 private:
  void remove_leftovers(const std::string& predecessor);
  void start_service(int sdk);

  Phone phone_;
  Shell shell_;
  std::string name_;
  int leftovers_ = 0;
  std::vector<std::string> unsaved_;
  int paths_ = 0;
};

}  // namespace frameowl::devices::android
