#pragma once

#include <mutex>
#include <string_view>
#include <vector>

#include "sim/app/scenario.h"

namespace frameowl::sim {

constexpr std::string_view kAppId = "com.example.owl";
constexpr std::string_view kAppName = "Owl";

// A stretch of time in which nothing changes.
struct Phase {
  Nanos start = 0;
  Conditions conditions;
  AppState state = AppState::kStopped;
  // Of the running process, or else of the last one.
  int pid = 0;
  Nanos launched = 0;

  bool app_alive() const { return state < AppState::kStopped; }
};

// What the app used within some time.
struct Usage {
  double cpu_seconds = 0;
  // The part of that on a game's own thread.
  double game_seconds = 0;
  double renderer_seconds = 0;
  double tiler_seconds = 0;
  double disk_bytes = 0;
  double network_bytes = 0;
  // By the whole phone; `battery_joules` leaves out the time on a cable.
  double joules = 0;
  double battery_joules = 0;
};

// The truth about a simulated phone's one app. Every service reports from it, so frames, GPU, CPU and battery
// agree, and a test can ask it for the right answer. Times count from the phone's start. Safe in any thread.
class AppModel {
 public:
  explicit AppModel(Scenario scenario);

  Phase at(Nanos time) const;
  // When each frame reached the screen.
  std::vector<Nanos> frames(Interval window) const;
  Usage usage(Interval window) const;
  double memory_bytes(Nanos time) const;
  // The phases that begin in the window with the app in another state than before.
  std::vector<Phase> state_changes(Interval window) const;

  // What a launch or a signal does. It holds until the scenario next names a state.
  void set_state(Nanos time, AppState state);
  // For an app that runs code of its own: its loads from `time` until the scenario's next step, and its next
  // frame. After the first such frame, there are no others.
  void set_conditions(Nanos time, const Conditions& conditions);
  void show_frame(Nanos time);

 private:
  void build_phases();
  template <class Visit>
  void for_each_part(Interval window, const Visit& visit) const;

  mutable std::mutex mutex_;
  Scenario steps_;
  std::vector<Phase> phases_;
  std::vector<Nanos> shown_;
};

}  // namespace frameowl::sim
