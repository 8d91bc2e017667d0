#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "import/systrace/piece.h"
#include "model/assembly/run_builder.h"

namespace frameowl::systrace {

struct LostEvents {
  std::uint32_t cpu = 0;
  std::uint64_t count = 0;
};

// Reads "CPU:2 [LOST 31 EVENTS]".
std::optional<LostEvents> parse_lost_events(std::string_view line);

// Works out what a trace lacks, from its header, its markers and how each CPU's events begin and end.
class LossTracker {
 public:
  // In the order of the file.
  void add(const Piece& piece);

  std::uint64_t events() const;
  // How many more events the header promises than there have been lines.
  std::uint64_t events_owed() const;
  // True from an event to the next tag that ends a script.
  bool in_open_block() const { return in_open_block_; }

  // Adds the losses to the trace, and marks the gaps in its scheduling.
  void finish(bool cut, RunBuilder& builder);
  // Of the finished run.
  void observe(Run& run) const;

 private:
  struct Gap {
    LostEvents lost;
    std::optional<Nanos> start;
    std::optional<Nanos> end;
  };

  void add_line(const Piece::OtherLine& line);
  void add_header(std::string_view counts);
  void add_overwritten_start(Interval span, RunBuilder& builder);

  std::vector<CpuActivity> cpus_;
  std::vector<Gap> gaps_;
  // Where a second header begins another trace. It ends with the next event.
  std::vector<Interval> joins_;
  Nanos complete_from_ = 0;
  std::optional<Nanos> last_time_;
  std::uint64_t promised_ = 0;
  std::uint64_t overwritten_ = 0;
  bool wrapped_ = false;
  bool in_open_block_ = false;
  std::uint64_t damaged_lines_ = 0;
  std::optional<Interval> damaged_window_;
};

}  // namespace frameowl::systrace
