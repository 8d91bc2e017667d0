#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "model/capture.h"
#include "model/counter.h"
#include "model/frame_timeline.h"
#include "model/observed.h"
#include "model/profile.h"
#include "model/string_pool.h"
#include "model/surface.h"
#include "model/tally.h"
#include "model/thread.h"

namespace frameowl {

// A CPU runs `thread` (kNone: it idles) from `start` until its next run.
struct CpuRun {
  Nanos start = 0;
  ThreadId thread = kNone;
};

struct Cpu {
  Column<CpuRun> runs;
  // As the hardware reports them, if the trace has that; else 0.
  std::uint32_t max_khz = 0;
  std::uint32_t capacity = 0;
};

// A slice that belongs to no thread. Fences have no process, and their timeline as the track.
struct AsyncSlice {
  Nanos start = 0;
  Nanos end = kUnfinished;
  ProcessId process = kNone;
  StringId name = 0;
  StringId track = 0;
};

struct Package {
  std::string name;
  std::int64_t uid = 0;
  bool debuggable = false;
  std::int64_t version_code = 0;
};

// A kill by the kernel. Those by lmkd are slices and counters of that process.
struct KernelKill {
  Nanos time = 0;
  ProcessId victim = kNone;
};

// A line of Android's log.
struct LogLine {
  Nanos time = 0;
  ThreadId thread = kNone;
  // From 2 for verbose to 7 for fatal.
  std::int32_t priority = 0;
  StringId tag = 0;
  StringId text = 0;
};

// The names of slices that readers make from kernel events.
constexpr std::string_view kDirectReclaimSlice = "mm_vmscan_direct_reclaim";
constexpr std::string_view kFenceWaitSlice = "dma_fence_wait";

// What happened on a device, whatever file it came from. All lists of timed things are sorted by start.
struct Run {
  Capture capture;
  StringPool strings;
  // From the first event to the last.
  Interval span;
  // The part of it with scheduling data; empty without any.
  Interval sched_span;
  bool has_wakeups = false;
  bool has_blocked_reasons = false;
  // Has only the sources that were recorded.
  std::map<Source, Observed> observed;

  // The app of a dump or a recording is a process without threads.
  std::vector<Process> processes;
  std::vector<Thread> threads;
  std::vector<Cpu> cpus;
  std::vector<Counter> counters;
  std::vector<AsyncSlice> async_slices;
  // What the GPU worked on, such as "Binning", with its hardware queue as the track.
  std::vector<AsyncSlice> gpu_stages;
  std::vector<SurfaceFrame> surface_frames;
  std::vector<DisplayFrame> display_frames;
  std::vector<Package> packages;
  std::vector<KernelKill> kernel_kills;
  std::vector<LogLine> log;
  Profile profile;

  std::vector<Surface> surfaces;
  std::vector<Delay> delays;
  std::vector<Tally> tallies;
  // The end of each second for which the series have a place.
  std::vector<Nanos> ticks;
  // Each value stands at the tick that ends what it measures, however much later it was published.
  std::vector<Series> series;
  std::vector<Mark> marks;
  // Screenshots, and traces of parts of the run.
  std::vector<Attachment> attachments;

  // It tells of apps, but not of the threads behind their frames.
  bool lacks_threads() const { return threads.empty() && !processes.empty(); }
  // False for totals and benchmarks. A run that is followed live, or open-ended, has them while it is empty.
  bool has_times() const { return span.end != 0 || !lacks_threads() || capture.live || capture.open_ended; }
  // Whether the source saw all of `stretch`. False for one that was not recorded.
  bool saw(Source source, Interval stretch) const;
  // The time that a series' value measures.
  Interval span_of(const Series& one, std::size_t place) const;
  // The first counter of that kind, owner and name, or null.
  const Counter* find_counter(CounterKind kind, std::int32_t owner, std::string_view name = {}) const;
  // The process's name, else that of its main thread, else empty.
  std::string_view process_name(ProcessId process) const;
  bool is_main_thread(ThreadId thread) const;
};

}  // namespace frameowl
