#include "import/systrace/reader.h"

#include "base/error.h"
#include "base/ordered_pipeline.h"
#include "base/text.h"
#include "import/formats.h"
#include "import/systrace/container.h"
#include "import/systrace/loss_tracker.h"
#include "import/systrace/piece.h"
#include "import/systrace/process_dump.h"

namespace frameowl::systrace {
namespace {

// The kernel keeps this much of a thread's name.
constexpr std::size_t kMaxThreadName = 15;

// Takes the pieces in the order of the file, and makes the trace.
class Collector {
 public:
  void add(Piece& piece) {
    losses_.add(piece);
    for (const Piece::OtherLine& line : piece.other_lines) dump_.add_line(line.text, builder_);
    for (const Piece::Task& task : piece.tasks) add(task);
    memory_reports_.insert(memory_reports_.end(), piece.memory_reports.begin(), piece.memory_reports.end());
    builder_.add(piece.batch);
  }

  Run finish(const Container& container, unsigned threads) {
    const bool cut = !add_end(container);
    if (losses_.events() == 0) {
      throw Error(
          Error::Kind::kInput,
          cut ? say("is a systrace that was cut before its first event") : say("holds no ftrace events"),
          say("Record again, as with: adb shell atrace -t 5 -b 32768 gfx view sched freq > trace.txt"));
    }
    builder_.trace().capture.format = "systrace";
    losses_.finish(cut, builder_);
    builder_.assemble(threads);
    add_memory_counters(std::move(memory_reports_), builder_);
    Run run = builder_.finish();
    losses_.observe(run);
    return run;
  }

 private:
  // The kernel looks up a line's first columns as it prints the trace, so they have no time.
  void add(const Piece::Task& task) {
    const StringId name = builder_.intern(task.name);
    builder_.add(ThreadFact{kUndated, task.tid, task.tgid, name});
    if (task.tid == task.tgid && task.name.size() > kMaxThreadName)
      builder_.add(ProcessFact{kUndated, task.tid, name});
  }

  // Takes a last line without a line end, unless it may be half of one. False if the file was cut.
  bool add_end(const Container& container) {
    const std::string_view line = trim_front(container.unended_line());
    if (container.was_cut()) return false;
    if (container.page())
      return !losses_.in_open_block() ? losses_.events_owed() == 0 : line.starts_with("</script>");
    if (losses_.events_owed() > 1) return false;
    Piece last;
    last.decode(line, /*from_page=*/false);
    if (!last.other_lines.empty() && last.other_lines.front().damaged) return false;
    add(last);
    return losses_.events_owed() == 0;
  }

  RunBuilder builder_;
  LossTracker losses_;
  ProcessDump dump_;
  std::vector<MemoryReport> memory_reports_;
};

struct Worker {
  Container& container;
  Collector& collector;
  std::size_t chunk_bytes;
  std::vector<char> buffer = {};
  std::string_view lines = {};
  Piece piece = {};

  bool fetch() {
    lines = container.next_lines(chunk_bytes, buffer);
    return !lines.empty();
  }
  void decode() { piece.decode(lines, container.page()); }
  void commit() { collector.add(piece); }
};

}  // namespace

bool looks_like_trace(std::string_view head) {
  if (is_page(head)) return true;
  while (!head.empty()) {
    const std::string_view line = trim_front(take_line(head));
    if (line.find('\0') != kNotFound) return false;
    if (line.ends_with("TRACE:") || line.starts_with("# tracer:") || line == "PROCESS DUMP" ||
        parse_event_line(line)) {
      return true;
    }
  }
  return false;
}

Run read_trace(ByteSource& source, const ReadOptions& options) {
  Container container(source);
  Collector collector;
  run_ordered_pipeline(options.threads, [&] { return Worker{container, collector, options.chunk_bytes}; });
  return collector.finish(container, options.threads);
}

}  // namespace frameowl::systrace

namespace frameowl {

extern const FormatReader kSystraceReader = {
    .is_text = true,
    .recognises = systrace::looks_like_trace,
    .read = [](ByteSource& source, unsigned threads) { return systrace::read_trace(source, {threads}); },
    .head_bytes = systrace::kHeadBytes};

}  // namespace frameowl
