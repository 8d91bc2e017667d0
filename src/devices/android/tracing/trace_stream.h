#pragma once

#include "devices/android/tracing/session.h"

namespace frameowl::devices::android {

// The phone ends the trace once nobody has caught up with it for this long.
constexpr Nanos kLongestBacklog = 10 * kSecond;

// The command that runs `config`, and leaves its trace in files whose names begin with `spool`.
std::string streaming_command(const std::string& config, const std::string& spool);

// One run of `perfetto` whose trace is read as it is written. The tracing service writes on its main thread,
// so a full pipe would stop every recording on the phone, and at last the service. Its pipe therefore ends on
// the phone, in small files that are fetched and removed long before the kernel would write them to flash.
class TraceStream {
 public:
  // Returns once it has reached the tracing service. The config has write_into_file.
  TraceStream(Workspace& workspace, const std::string& config);

  // The next bytes, up to about a MiB. Throws if perfetto failed, or the link is lost.
  std::string read();
  // Whether the last read() gave all that there was.
  bool caught_up() const { return caught_up_; }
  // Has the service write what it has. It takes further calls of read().
  void stop();
  // All of it has been read.
  bool ended() const { return ended_; }
  // Then: it was stopped, and did not die.
  bool ended_whole() const { return !log_.written.empty(); }
  Message remarks() const { return log_.last_words(); }

 private:
  void send(std::string_view line);
  void listen(Nanos length);
  std::string path_of(std::size_t piece) const;

  Workspace& workspace_;
  std::string spool_;
  Process process_;
  PerfettoLog log_;
  std::size_t piece_ = 0;
  std::size_t offset_ = 0;
  // The first piece that is still on the phone.
  std::size_t oldest_piece_ = 0;
  bool caught_up_ = false;
  bool perfetto_is_over_ = false;
  bool ended_ = false;
};

}  // namespace frameowl::devices::android
