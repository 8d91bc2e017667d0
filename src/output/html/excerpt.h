#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "analysis/result/frame.h"
#include "model/run.h"

namespace frameowl::html {

// What some threads did in one window, cut down to what a timeline can show.
struct Excerpt {
  // Deeper slices are folded.
  static constexpr std::uint32_t kMaxDepth = 48;

  struct Box {
    Interval span;
    std::uint32_t depth = 0;
    StringId name = 0;
    // More than 1 for neighbouring short slices that were folded, with all inside them, into one box.
    std::uint32_t count = 1;
  };

  struct State {
    StateChange change;
    Nanos end = 0;
    // More than 1 for a run of short states, of which `change` is only the first.
    std::uint32_t count = 1;
  };

  struct Track {
    ThreadId thread = kNone;
    std::vector<Box> boxes;
    std::vector<State> states;
  };

  // From `start` until the next step. The two differ where quick changes were folded.
  struct Step {
    Nanos start = 0;
    double low_khz = 0;
    double high_khz = 0;
  };

  // CPUs that the threads ran on, and that went through the same frequencies.
  struct Clock {
    std::vector<std::uint16_t> cpus;
    std::uint32_t max_khz = 0;
    std::vector<Step> steps;
  };

  // The two values differ where quick changes were folded.
  struct Level {
    Interval span;
    double low = 0;
    double high = 0;
  };

  // One of the app's own counters, or of the GPU's.
  struct CounterRow {
    std::string name;
    bool of_gpu = false;
    std::vector<Level> levels;
  };

  struct GpuQueue {
    StringId name = 0;
    std::vector<Box> boxes;
  };

  Interval window;
  std::vector<Track> tracks;
  std::vector<Clock> clocks;
  std::vector<GpuQueue> gpu_queues;
  std::vector<CounterRow> counters;
  // Slices and states up to this length were folded; 0 if none was.
  Nanos folded_up_to = 0;
};

struct ExcerptRequest {
  Interval window;
  std::vector<ThreadId> threads;
  // The slices around the middle of each are kept, however short.
  std::vector<Work> evidence;
  // How many of the longest slices and states are kept as they are. At least 1.
  std::size_t detail = 1;
};

Excerpt cut_excerpt(const Run& trace, const ExcerptRequest& request);

// The same for a chart `pixels` wide: all that is shorter than a pixel is folded, and skipped by binary
// search. So its cost follows the pixels, however much happened in the window.
Excerpt cut_window(const Run& trace, Interval window, const std::vector<ThreadId>& threads,
                   std::size_t pixels);

}  // namespace frameowl::html
