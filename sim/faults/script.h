#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/units.h"
#include "model/raw_event.h"

// Runs whose truth is known, and what goes wrong while they are recorded. Times count from the run's start.
namespace frameowl::faults {

constexpr Nanos kLength = 10 * kSecond;
constexpr Nanos kRefreshPeriod = kSecond / 60;
constexpr const char* kApp = "com.example.owl";

struct Fault {
  // The host stops; the phone stops answering; the cable is pulled; the recorder is killed or told to stop.
  enum class Kind { kPause, kHang, kUnplug, kKill, kCancel };

  Kind kind = Kind::kPause;
  // The last two have only a start. The others may outlast the run.
  Interval span;
  // What an iPhone could not send in that time is lost, and not just late.
  bool loses_events = false;
};

struct Script {
  // A game draws on a SurfaceView, and never rests.
  enum class Phone { kIphone, kAndroidGame, kAndroidViews };

  Phone phone = Phone::kIphone;
  // In refresh periods.
  int pace = 1;
  double cpu_percent = 40;
  // No frame is shown in these. All are in order of time, and none touches another.
  std::vector<Interval> janks;
  Interval freeze;
  // Nothing is due, so it is no fault.
  Interval rest;
  // A deadlock leaves the CPU idle, and an endless loop does not.
  bool freeze_is_idle = false;

  std::vector<Fault> faults;
  // The share of the file that is left.
  double kept = 1;

  bool has_faults() const { return !faults.empty() || kept < 1 || !freeze.empty(); }
  // Of the frames from a few seconds before the run to its end.
  std::vector<Nanos> presents() const;
  // The time that the app has run on a CPU since before the run.
  Nanos cpu_time(Nanos now) const;
  // For a report of a failure.
  std::string text() const;
};

// The same seed gives the same script.
Script draw_script(std::uint64_t seed);

// What a script's run was really like, worked out from the script alone.
struct Truth {
  // A freeze is one of them.
  double janks = 0;
  double longest_ms = 0;
  // Over the time in which frames were due.
  double fps = 0;
};
Truth truth_of(const Script& script);

// What the host would hear from the phone, in order of arrival on a clock that starts at `start`. Those after
// `end` are the answers to its last questions.
std::vector<RawEvent> iphone_events(const Script& script, Nanos start, Nanos end);
std::vector<RawEvent> android_events_of(const Script& script, Nanos start, Nanos end);

// The fault of the link that holds at that time, or null.
const Fault* fault_at(const Script& script, Nanos time);

}  // namespace frameowl::faults
