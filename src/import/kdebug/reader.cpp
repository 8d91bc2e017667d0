#include "import/kdebug/reader.h"

#include <algorithm>

#include "import/formats.h"
#include "import/kdebug/parts.h"
#include "import/trace_coverage.h"

namespace frameowl {

extern const FormatReader kKernelTraceReader = {
    .recognises = kdebug::is_capture, .read = [](ByteSource& source, unsigned) {
      constexpr std::size_t kLongestCapture = std::size_t{512} << 20;
      return kdebug::run_of(kdebug::read_capture(source.read_all(kLongestCapture)));
    }};

namespace kdebug {

// Without the stackshot's word, the main thread is the first that the process had.
ThreadIndex::ThreadIndex(const Capture& capture, Run& run) : capture_(capture), run_(run) {
  process_of(capture.pid);
  std::optional<std::pair<bool, std::uint64_t>> main;
  for (const auto& [id, thread] : capture.threads) {
    const std::pair rank(!thread.is_main, id);
    if (thread.pid == capture.pid && (!main || rank < *main)) main = rank;
  }
  const ThreadId id = main ? (*this)[main->second] : kNone;
  run.processes[app()].main_thread = id;
  if (id != kNone && run.threads[id].name == 0) run.threads[id].name = run.strings.intern("Main Thread");
}

ProcessId ThreadIndex::process_of(std::int64_t pid) {
  const auto [found, is_new] = processes_.try_emplace(pid, run_.processes.size());
  if (!is_new) return found->second;
  const auto named = capture_.process_names.find(pid);
  const std::string_view name = named != capture_.process_names.end() ? named->second : std::string_view();
  run_.processes.push_back({pid, run_.strings.intern(pid == capture_.pid ? capture_.app_id : name)});
  return found->second;
}

ThreadId ThreadIndex::operator[](std::uint64_t id) {
  const auto [found, is_new] = threads_.try_emplace(id, kNone);
  if (!is_new || id == 0) return found->second;
  const auto listed = capture_.threads.find(id);
  const KnownThread known = listed != capture_.threads.end() ? listed->second : KnownThread();
  if (known.is_idle) return kNone;
  const ProcessId process = known.pid >= 0 ? process_of(known.pid) : kNone;
  found->second = run_.threads.size();
  run_.threads.push_back({static_cast<std::int64_t>(id), process, run_.strings.intern(known.name)});
  if (process != kNone) run_.processes[process].threads.push_back(found->second);
  return found->second;
}

Run run_of(const Capture& capture) {
  Run run;
  run.capture.format = "kdebug";
  run.capture.is_apple = true;
  run.capture.simulated = capture.simulated;
  run.capture.fingerprint = capture.phone;
  run.span = capture.span;
  // Nearly all are about scheduling, which the other steps need not pass over.
  std::vector<Timed> scheduling;
  std::vector<Timed> others;
  scheduling.reserve(capture.records.size());
  for (const Record& record : capture.records) {
    const std::optional<Nanos> time = capture.timebase.time(record.ticks);
    if (!time || !capture.span.contains(*time)) continue;
    const bool is_scheduling = record.subclass() == kSwitch >> 16;
    if (is_scheduling || record.event() == kEventsLost) scheduling.push_back({*time, &record});
    if (!is_scheduling) others.push_back({*time, &record});
  }
  ThreadIndex threads(capture, run);
  add_scheduling(scheduling, threads, run);
  add_slices(capture, others, threads, run);
  add_stacks(capture, others, threads, run);
  run.log.reserve(capture.log.size());
  for (const LoggedLine& line : capture.log) {
    if (!capture.span.contains(line.time)) continue;
    run.log.push_back({line.time, threads[line.thread], line.priority, run.strings.intern(line.tag),
                       run.strings.intern(line.text)});
  }
  std::ranges::stable_sort(run.log, {}, &LogLine::time);
  observe_trace(run);
  add_frames(capture, others, run);
  observe_rows(run, {Source::kFrames, Source::kHitches});
  return run;
}

}  // namespace kdebug
}  // namespace frameowl
