#include "tests/import/perfetto/support.h"

#include <fmt/core.h>

#include <array>
#include <map>

namespace frameowl::perfetto::writer {
namespace {

Lines sorted(Lines lines) {
  std::sort(lines.begin(), lines.end());
  return lines;
}

std::string text(Interval span) {
  return span.end >= kMaxTime ? fmt::format("{}-", span.start) : fmt::format("{}-{}", span.start, span.end);
}

std::int64_t tid_of(const Run& trace, ThreadId id) { return id == kNone ? 0 : trace.threads.at(id).tid; }
std::int64_t pid_of(const Run& trace, ProcessId id) { return id == kNone ? 0 : trace.processes.at(id).pid; }

std::string text(const Run& trace, const StateChange& change) {
  constexpr std::array kNames = {"unknown", "running", "runnable", "sleeping", "blocked", "dead"};
  std::string line = fmt::format("{} {}", change.start, kNames.at(static_cast<std::size_t>(change.state)));
  if (change.state == ThreadState::kRunning) line += fmt::format(" on {}", change.cpu);
  if (change.detail != kNone) {
    line += change.state == ThreadState::kBlocked ? fmt::format(" in {}", trace.strings[change.detail])
                                                  : fmt::format(" by {}", tid_of(trace, change.detail));
  }
  if ((change.flags & StateChange::kPreempted) != 0) line += " preempted";
  if ((change.flags & StateChange::kWokenByInterrupt) != 0) line += " by interrupt";
  if ((change.flags & StateChange::kIoWait) != 0) line += " io";
  return line;
}

std::string text(const Run& trace, const DisplayFrame& frame) {
  return fmt::format("{} token {} {} expected {} present {} jank {}", pid_of(trace, frame.process),
                     frame.token, text(frame.actual), frame.expected ? text(*frame.expected) : "none",
                     static_cast<int>(frame.present), frame.jank);
}

std::string stack_text(const Run& trace, StackId stack) {
  std::string line;
  for (; stack != kNone; stack = trace.profile.stacks[stack].caller) {
    const StackNode& node = trace.profile.stacks[stack];
    line.insert(0, fmt::format(" {}@{}", trace.strings[node.function], trace.strings[node.library]));
  }
  return line;
}

}  // namespace

Run read(std::string_view bytes, const ReadOptions& options) {
  return read_trace(*open_memory(bytes), options);
}

const Thread& thread_of(const Run& trace, std::int64_t tid, int life) {
  for (const Thread& thread : trace.threads) {
    if (thread.tid == tid && life-- == 0) return thread;
  }
  throw std::out_of_range(fmt::format("the trace has too few threads with tid {}", tid));
}

Lines threads(const Run& trace) {
  Lines lines;
  for (const Thread& thread : trace.threads) {
    lines.push_back(
        fmt::format("{} {} in {}", thread.tid, trace.strings[thread.name], pid_of(trace, thread.process)));
  }
  return sorted(lines);
}

Lines processes(const Run& trace) {
  Lines lines;
  for (const Process& process : trace.processes) {
    lines.push_back(fmt::format("{} {} {}", process.pid, trace.strings[process.name],
                                process.uid ? std::to_string(*process.uid) : "?"));
  }
  return sorted(lines);
}

Lines slices(const Run& trace, std::int64_t tid, int life) {
  const Column<Slice>& all = thread_of(trace, tid, life).slices;
  Lines lines;
  for (const Slice& slice : all) {
    std::string indent;
    for (SliceId parent = slice.parent; parent != kNone; parent = all[parent].parent) indent += ' ';
    lines.push_back(fmt::format("{}{} {}", indent, trace.strings[slice.name], text(slice.interval())));
  }
  return lines;
}

Lines states(const Run& trace, std::int64_t tid, int life) {
  Lines lines;
  for (const StateChange& change : thread_of(trace, tid, life).states) lines.push_back(text(trace, change));
  return lines;
}

Lines binder_calls(const Run& trace, std::int64_t tid, int life) {
  Lines lines;
  for (const BinderCall& call : thread_of(trace, tid, life).binder_calls) {
    lines.push_back(fmt::format("{} to {}", text(call.waited), tid_of(trace, call.server)));
  }
  return lines;
}

Lines runs(const Run& trace, std::size_t cpu) {
  Lines lines;
  for (const CpuRun& run : trace.cpus.at(cpu).runs) {
    lines.push_back(fmt::format("{} {}", run.start, tid_of(trace, run.thread)));
  }
  return lines;
}

Lines counters(const Run& trace) {
  constexpr std::array kKinds = {"app",        "cpu-khz",  "cpu-limit", "cpu-idle", "gpu-khz",
                                 "gpu-memory", "celsius",  "cooling",   "memory",   "oom",
                                 "system",     "pressure", "energy",    "battery"};
  Lines lines;
  for (const Counter& counter : trace.counters) {
    std::string& line =
        lines.emplace_back(fmt::format("{} {} {}:", kKinds.at(static_cast<std::size_t>(counter.kind)),
                                       counter.owner, trace.strings[counter.name]));
    for (const CounterSample& sample : counter.samples)
      line += fmt::format(" {}={}", sample.time, sample.value);
  }
  return sorted(lines);
}

Lines async_slices(const Run& trace) {
  Lines lines;
  for (const AsyncSlice& slice : trace.async_slices) {
    lines.push_back(fmt::format("{} {}/{} {}", pid_of(trace, slice.process), trace.strings[slice.track],
                                trace.strings[slice.name], text({slice.start, slice.end})));
  }
  return lines;
}

Lines frames(const Run& trace) {
  Lines lines;
  for (const SurfaceFrame& frame : trace.surface_frames) {
    lines.push_back(
        fmt::format("{} {} in {}", trace.strings[frame.layer], text(trace, frame), frame.display_token));
  }
  for (const DisplayFrame& frame : trace.display_frames) lines.push_back("display " + text(trace, frame));
  return lines;
}

Lines profile(const Run& trace) {
  Lines lines;
  for (const StackSample& sample : trace.profile.samples) {
    lines.push_back(fmt::format("{} on {}:{}", sample.time, tid_of(trace, sample.thread),
                                stack_text(trace, sample.stack)));
  }
  for (const HeapSite& site : trace.profile.heap_sites) {
    lines.push_back(fmt::format("{} holds {} of {} bytes in {}:{}", pid_of(trace, site.process),
                                site.unreleased_bytes, site.allocated_bytes, site.unreleased_count,
                                stack_text(trace, site.stack)));
  }
  return sorted(lines);
}

Lines losses(const Run& trace) {
  constexpr std::array kKinds = {"kernel", "shared-memory", "full", "wrapped", "overrun",
                                 "flush",  "samples",       "heap", "cut",     "damaged"};
  Lines lines;
  for (const Loss& loss : trace.capture.losses) {
    std::string& line =
        lines.emplace_back(fmt::format("{} x{}", kKinds.at(static_cast<std::size_t>(loss.kind)), loss.count));
    if (loss.window) line += " " + text(*loss.window);
    if (loss.buffer) line += fmt::format(" in buffer {}", *loss.buffer);
  }
  return lines;
}

Lines describe(const Run& trace) {
  Lines all = {"span " + text(trace.span), "sched " + text(trace.sched_span)};
  const auto add = [&](const std::string& label, const Lines& lines) {
    for (const std::string& line : lines) all.push_back(label + line);
  };
  std::map<std::int64_t, int> lives;
  for (const Thread& thread : trace.threads) ++lives[thread.tid];
  for (const auto& [tid, count] : lives) {
    for (int life = 0; life < count; ++life) {
      for (const auto part : {slices, states, binder_calls}) {
        add(fmt::format("thread {}.{}: ", tid, life), part(trace, tid, life));
      }
    }
  }
  for (std::size_t cpu = 0; cpu < trace.cpus.size(); ++cpu)
    add(fmt::format("cpu {}: ", cpu), runs(trace, cpu));
  for (const auto part : {threads, processes, counters, async_slices, frames, profile}) add("", part(trace));
  return all;
}

}  // namespace frameowl::perfetto::writer
