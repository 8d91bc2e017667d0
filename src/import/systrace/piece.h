#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "import/memory_reports.h"
#include "import/systrace/event_line.h"
#include "model/assembly/event_batch.h"

namespace frameowl::systrace {

// The marks of gaps, which are added last, go before the text's events of the same time.
constexpr std::uint32_t kAddedLane = 0;
constexpr std::uint32_t kTextLane = 1;

// What is known of one CPU's buffer.
struct CpuActivity {
  std::uint64_t events = 0;
  Nanos first = kMaxTime;
  Nanos last = 0;
  // When any CPU last gave this one a thread to run.
  Nanos last_given_work = 0;
  // A buffer is printed in order, so only a second trace in the file goes back this far.
  static constexpr Nanos kImpossibleStepBack = 100 * kMillisecond;
  bool goes_back = false;
};

// What some lines of a trace say. It is decoded without knowing the lines before, so all that needs
// them is kept for whoever takes the pieces in order. Its views point into those lines.
struct Piece {
  struct OtherLine {
    std::string_view text;
    bool damaged = false;
    // Of the piece's events around it.
    std::optional<Nanos> before;
    std::optional<Nanos> after;
    // Only for a marker of lost events: the piece's last event on that CPU.
    std::optional<Nanos> before_on_cpu;
  };
  struct Task {
    std::uint32_t tid;
    std::uint32_t tgid;
    std::string_view name;
  };

  EventBatch batch;
  std::vector<OtherLine> other_lines;
  std::vector<Task> tasks;
  std::vector<MemoryReport> memory_reports;
  std::vector<CpuActivity> cpus;
  std::optional<Nanos> first_time;
  std::optional<Nanos> last_time;

  // Replaces all but the batch, which RunBuilder::add empties.
  void decode(std::string_view lines, bool from_page);

  CpuActivity& cpu(std::uint32_t index) {
    if (index >= cpus.size()) cpus.resize(index + 1);
    return cpus[index];
  }

 private:
  void note_event(const EventLine& line);
  void note_other(std::string_view text, bool damaged);

  std::array<std::uint64_t, 2048> recent_tasks_ = {};
};

}  // namespace frameowl::systrace
