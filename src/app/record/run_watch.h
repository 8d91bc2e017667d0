#pragma once

#include <set>
#include <string>
#include <vector>

#include "base/message.h"
#include "model/live/recording.h"

namespace frameowl::recorder {

// Tells from a run's ticks whether it got what it was started for.
class RunWatch {
 public:
  void see(const Tick& tick);
  // As RecordedRun::shortfalls.
  std::vector<Message> shortfalls(const RecordingInfo& info) const;

 private:
  std::set<std::string> measured_;
  // The metrics that were ever missing because the app was not running.
  std::set<std::string> of_absent_app_;
  // An Android app was in front, and its frames could not be read.
  bool lacked_frame_source_ = false;
  bool saw_frames_ = false;
  bool phone_is_away_ = false;
};

}  // namespace frameowl::recorder
