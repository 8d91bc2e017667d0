#pragma once

#include "devices/android/tracing/perfetto_log.h"
#include "devices/android/tracing/workspace.h"
#include "devices/wire/fault.h"

namespace frameowl::devices::android {

inline const Fault kPerfettoFailed{
    "perfetto-failed", say("Check the config with `frameowl config lint --android N`. `adb logcat -s "
                           "perfetto` may tell more.")};

// One run of `perfetto`. It stays in the foreground, where its errors are heard and adbd hangs up on it when
// our connection ends.
class TraceSession {
 public:
  // Returns once it has reached the tracing service.
  TraceSession(Workspace& workspace, const std::string& config);

  // Listens to it for that long, or until it ends. Throws if it failed, or the link is lost.
  void follow(Nanos length);
  bool ended() const { return process_.ended(); }
  // Has it write what it has, and waits for that.
  void stop();
  // The traces that have become whole since the last call.
  std::vector<WrittenTrace> take_written();
  const std::string& path() const { return path_; }
  // Its last words, for an error.
  Message remarks() const { return log_.last_words(); }

 private:
  bool read(const Deadline& deadline);

  Workspace& workspace_;
  std::string path_;
  Process process_;
  PerfettoLog log_;
  std::size_t taken_ = 0;
};

}  // namespace frameowl::devices::android
