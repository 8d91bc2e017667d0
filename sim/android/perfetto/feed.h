#pragma once

#include <memory>
#include <set>
#include <string>
#include <vector>

#include "capture_config/document.h"
#include "sim/android/perfetto/ftrace_setup.h"
#include "sim/android/phone.h"
#include "sim/traces/running_scene.h"

namespace frameowl::sim::android {

// What the service writes, again and again, for a config with write_into_file. Busy CPUs hand their events
// over at once, all else waits for a flush, and FrameTimeline tells of a frame only after the next.
class TraceFeed {
 public:
  // Times are the phone's own count.
  TraceFeed(Phone& phone, const config::Node& root, Nanos start);

  Nanos next_write() const { return next_write_; }
  // The write that is due then.
  std::string write();
  // The last one, after a flush.
  std::string end(Nanos time);
  // Of the app's present process, on the boot clock.
  const std::vector<PlantedJank>& planted() const { return scene_->planted(); }

 private:
  void run_until(Nanos time);
  void sort_in(std::string_view packet);
  std::string rewritten(std::string_view packet);
  void flush(Nanos time);
  void add_service_event(std::string& to, std::uint32_t field, Nanos time) const;

  Phone& phone_;
  const FtraceSetup ftrace_;
  const perfetto::writer::Config config_;
  const Nanos write_period_;
  const Nanos flush_period_;
  Nanos next_write_;
  Nanos ran_until_;
  std::unique_ptr<RunningScene> scene_;
  // What the scene was begun for, and up to when it knows the app's frames.
  Phase phase_;
  Nanos cued_until_ = 0;
  bool has_begun_ = false;
  std::set<std::uint32_t> writers_;
  // Packets with their framing: in the service's buffers, with their writers, and of the last frame.
  std::string buffered_;
  std::string unflushed_;
  std::string last_frame_;
};

}  // namespace frameowl::sim::android
