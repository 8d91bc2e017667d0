#include "import/systrace/loss_tracker.h"

#include <algorithm>

#include "base/text.h"
#include "import/trace_coverage.h"

namespace frameowl::systrace {
namespace {

// A CPU that is given a thread this long after its last event had stopped recording.
constexpr Nanos kImpossibleSilence = 250 * kMillisecond;

}  // namespace

std::optional<LostEvents> parse_lost_events(std::string_view line) {
  if (!take_prefix(line, "CPU:")) return std::nullopt;
  const auto cpu = take_number<std::uint32_t>(line);
  if (!cpu || *cpu >= kMaxCpus || !take_prefix(line, " [LOST ")) return std::nullopt;
  // The kernel does not always know how many, which a Loss says with 0.
  return LostEvents{*cpu, take_number<std::uint32_t>(line).value_or(0)};
}

void LossTracker::add(const Piece& piece) {
  if (piece.first_time) {
    for (auto gap = gaps_.rbegin(); gap != gaps_.rend() && !gap->end; ++gap) gap->end = piece.first_time;
    if (!joins_.empty() && joins_.back().end == kMaxTime) joins_.back().end = *piece.first_time;
    in_open_block_ = true;
  }
  cpus_.resize(std::max(cpus_.size(), piece.cpus.size()));
  for (const Piece::OtherLine& line : piece.other_lines) add_line(line);
  for (std::size_t cpu = 0; cpu < piece.cpus.size(); ++cpu) {
    const CpuActivity& more = piece.cpus[cpu];
    CpuActivity& all = cpus_[cpu];
    if (more.goes_back || more.first + CpuActivity::kImpossibleStepBack < all.last)
      throw refusal_of_overlap();
    all = {all.events + more.events, std::min(all.first, more.first), std::max(all.last, more.last),
           std::max(all.last_given_work, more.last_given_work)};
  }
  if (piece.last_time) last_time_ = piece.last_time;
}

void LossTracker::add_line(const Piece::OtherLine& line) {
  std::string_view text = line.text;
  if (line.damaged) {
    ++damaged_lines_;
    if (const auto time = line.before ? line.before : last_time_) {
      damaged_window_ = {std::min(*time, damaged_window_ ? damaged_window_->start : *time), *time + 1};
    }
  } else if (const auto lost = parse_lost_events(text)) {
    const CpuActivity& cpu = cpus_[lost->cpu];
    const auto earlier = cpu.events > 0 ? std::optional(cpu.last) : std::nullopt;
    gaps_.push_back({*lost, line.before_on_cpu ? line.before_on_cpu : earlier, line.after});
  } else if (take_prefix(text, "# entries-in-buffer/entries-written:")) {
    add_header(trim_front(text));
  } else if (text.starts_with("# tracer:")) {
    if (const auto time = line.before ? line.before : last_time_)
      joins_.push_back({*time + 1, line.after.value_or(kMaxTime)});
  } else if (text.starts_with("##### CPU ")) {
    wrapped_ = true;
  } else if (text.starts_with("</script>") && !line.after) {
    in_open_block_ = false;
  }
}

void LossTracker::add_header(std::string_view counts) {
  // Perfetto's converter writes these numbers whatever the trace holds.
  if (counts.starts_with("30624/30624 ")) return;
  const auto kept = take_number<std::uint32_t>(counts);
  const auto written = take_prefix(counts, "/") ? take_number<std::uint64_t>(counts) : std::nullopt;
  if (!kept || !written) return;
  promised_ += *kept;
  if (*written > *kept) {
    overwritten_ += *written - *kept;
    wrapped_ = true;
  }
}

std::uint64_t LossTracker::events() const {
  std::uint64_t total = 0;
  for (const CpuActivity& cpu : cpus_) total += cpu.events;
  return total;
}

// Systrace removes the start of a trace whose buffers wrapped, and leaves the header as it was.
std::uint64_t LossTracker::events_owed() const {
  const std::uint64_t seen = events() + damaged_lines_;
  return wrapped_ || seen >= promised_ ? 0 : promised_ - seen;
}

// All buffers have one size, so a CPU with few events did not wrap, however late it begins.
void LossTracker::add_overwritten_start(Interval span, RunBuilder& builder) {
  const std::uint64_t most = std::ranges::max(cpus_, {}, &CpuActivity::events).events;
  Nanos complete_from = span.start;
  for (const CpuActivity& cpu : cpus_) {
    if (cpu.events * 2 >= most) complete_from = std::max(complete_from, cpu.first);
  }
  builder.ignore_kernel_events_before(complete_from_ = complete_from);
  builder.trace().capture.losses.push_back({Loss::Kind::kBufferWrapped,
                                            std::max<std::uint64_t>(overwritten_, 1),
                                            Interval{span.start, complete_from}});
}

void LossTracker::finish(bool cut, RunBuilder& builder) {
  const Interval span = {std::ranges::min(cpus_, {}, &CpuActivity::first).first,
                         std::ranges::max(cpus_, {}, &CpuActivity::last).last};
  std::vector<Loss>& losses = builder.trace().capture.losses;
  const auto overlaps = [](Interval join) { return join.end < join.start; };
  if (std::ranges::any_of(joins_, overlaps)) throw refusal_of_overlap();
  EventBatch marks;
  for (const Gap& gap : gaps_) {
    const Nanos end = gap.end.value_or(span.end);
    losses.push_back({Loss::Kind::kKernelBuffer, gap.lost.count,
                      Interval{std::min(gap.start.value_or(span.start), end), end}});
    marks.add_sched(SchedEvent::kGap, end, gap.lost.cpu, 0, kUnknownTid, 0);
  }
  // A buffer that does not wrap drops what does not fit, and nothing in the text says so.
  for (std::uint32_t index = 0; index < cpus_.size(); ++index) {
    const CpuActivity& cpu = cpus_[index];
    if (cpu.events == 0 || cpu.last_given_work - cpu.last < kImpossibleSilence) continue;
    losses.push_back({Loss::Kind::kKernelBuffer, 0, Interval{cpu.last, span.end}});
    marks.add_sched(SchedEvent::kGap, cpu.last + 1, index, 0, kUnknownTid, 0);
  }
  marks.end_run(kAddedLane);
  builder.add(marks);
  if (wrapped_) add_overwritten_start(span, builder);
  if (damaged_lines_ > 0) losses.push_back({Loss::Kind::kDamagedData, damaged_lines_, damaged_window_});
  if (cut) losses.push_back({Loss::Kind::kCutFile, 1});
}

void LossTracker::observe(Run& run) const {
  observe_trace(run, complete_from_);
  for (const Interval between : joins_) {
    if (between.end != kMaxTime) note_join(run, between);
  }
}

}  // namespace frameowl::systrace
