#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "import/tools/event_records.h"
#include "model/run.h"

namespace frameowl::tools {

// The lists `samples` and `stackFrames`, as Hermes's sampling profiler writes them.
class EventSamples {
 public:
  explicit EventSamples(Run& run) : run_(run) {}

  void add_frame(const EventRecord& frame);
  void add_sample(Nanos time, ThreadId thread, std::int64_t frame) {
    samples_.push_back({time, thread, frame});
  }
  void finish();

 private:
  struct Frame {
    StackNode node;
    std::optional<std::int64_t> parent;
    // Once it is in the run.
    std::optional<StackId> stack = {};
  };
  struct Sample {
    Nanos time;
    ThreadId thread;
    std::int64_t frame;
  };

  StackId stack_of(std::int64_t frame);

  Run& run_;
  std::map<std::int64_t, Frame> frames_;
  std::vector<Sample> samples_;
};

// Hermes gives this name to the bottom of every stack. A sample that has nothing else is of an idle thread.
constexpr std::string_view kHermesRoot = "[root]";

}  // namespace frameowl::tools
