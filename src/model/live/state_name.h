#pragma once

#include <string_view>

#include "model/live/recording.h"

namespace frameowl {

constexpr std::string_view state_name(RecordingInfo::State state) {
  using enum RecordingInfo::State;
  return state == kRunning ? "running" : state == kFinished ? "finished" : "interrupted";
}

}  // namespace frameowl
