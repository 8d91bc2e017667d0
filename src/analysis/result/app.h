#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "analysis/result/incident.h"
#include "analysis/result/section.h"
#include "base/formulas/pacing.h"
#include "base/message.h"

namespace frameowl {

struct AppCounters;
struct Bound;
struct TimeUse;

// One step of a start-up, which lasts until the next begins.
struct StartupPhase {
  // An id of the catalog's table "startup-phases", such as "bind-application".
  std::string_view name;
  Interval span;
  // Its critical path, the largest first. Unlike an incident's, nothing is taken off its times.
  std::vector<Share> path;
  // The app's own on that path, each cut to the phase; the costliest first.
  std::vector<Section> sections;
};

struct Startup {
  enum class Kind { kCold, kWarm, kHot, kUnknown };

  Kind kind = Kind::kUnknown;
  Nanos start = 0;
  // From the launch request to the end of the first frame's drawing.
  Measured first_frame_ms;
  // To the frame after reportFullyDrawn().
  Measured fully_drawn_ms;
  // They add up to first_frame_ms, and are none where that is missing.
  std::vector<StartupPhase> phases;
};
std::string_view name_of(Startup::Kind kind);

struct FrameSummary {
  // All are missing where the trace cannot show the app's frames.
  Measured frames;
  Measured late;
  Measured dropped;
  Measured stuffed;
  // Frames whose verdict is unknown.
  Measured unjudged;
  // Frames that took longer than their own budget, and than 700 ms.
  Measured slow;
  Measured frozen;
  // Missing where the trace has neither slices nor scheduling of the app's UI thread.
  Measured stalls;
  Pacing pacing;
  // True if frame times are between presents; else they are between the ends of frames.
  bool timed_by_present = false;
  // End minus deadline.
  Distribution overrun_ms;
  Measured refresh_hz;
  // Of all its doFrame slices that scheduling data covers.
  std::optional<StateTimes> ui_states;
  // What most frames were judged against; none where they have no verdict.
  Pace pace;
  // What limits its rate. Null unless it drew enough frames in a row.
  std::shared_ptr<const Bound> bound;
};

struct NamedValue {
  std::string name;
  Measured value;
};

struct App {
  // Empty if nothing in the trace names it.
  std::string name;
  // 0 if the file does not say.
  std::int64_t pid = 0;
  // More than one only where the same app had the same pid again.
  std::vector<ProcessId> processes;
  // Part of Android itself, such as System UI or the launcher.
  bool system = false;
  // Its main thread runs a message loop that people wait for.
  bool has_ui_thread = false;
  std::optional<bool> debuggable;
  // What draws it; null if the file does not show that.
  const catalog::Engine* engine = nullptr;

  // Both sorted by start.
  std::vector<Frame> frames;
  std::vector<Incident> incidents;
  // Most time lost first.
  std::vector<CulpritTotal> culprits;
  std::vector<Startup> startups;
  FrameSummary summary;
  // Missing without a baseline, and then nothing was taken off its incidents' times.
  Measured typical_frame_ms;
  // Numbers that only its kind of file has, such as the hitch ratio of an Instruments export.
  std::vector<NamedValue> more_values;
  // Of a benchmark: the numbers of each iteration, under the names that `more_values` has for all of them.
  std::vector<std::vector<NamedValue>> iterations;
  // Null for a run without threads.
  std::shared_ptr<const TimeUse> time_use;
  // Null if the run has no counter of the app's own, and no work of the GPU for it.
  std::shared_ptr<const AppCounters> counters;
  // For each id of the catalog's findings, how many are about this app or the device. Missing where the run
  // lacks a source of that finding; empty for a file that has none.
  std::vector<NamedValue> finding_counts;
  // Advice on reading or improving the result.
  std::vector<Message> notes;
};

// The app's numbers, under the names that `analyze --json` gives them.
std::vector<NamedValue> named_values(const App& app);
std::vector<NamedValue> named_values(const FrameSummary& summary, const Measured& typical_frame_ms);

// For a file that tells nothing of single frames: all is missing for that reason.
FrameSummary unmeasured_frames(std::string_view reason);
// Late and dropped frames, of those that could be judged.
Measured late_percent(const FrameSummary& summary);

}  // namespace frameowl
