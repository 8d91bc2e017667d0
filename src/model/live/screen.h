#pragma once

#include <deque>
#include <optional>

#include "model/live/kernel_record.h"

namespace frameowl::kdebug {

// Turns an iPhone's swaps into frames, and tells a screen that rested from one that was kept waiting. A gap
// is a rest only on evidence, so that no hitch is lost. Times are on the phone's clock.
class Screen {
 public:
  struct Frame {
    Nanos time = 0;
    // No frame was due in the gap before it, and it came in time.
    bool ends_rest = false;
    // If it ends a rest and was late too: for how long it was waited for.
    std::optional<Nanos> wait;
    // If Core Animation says that it stalled.
    std::optional<Nanos> due;
    std::optional<Nanos> submitted;
  };

  // Both in order of time, but for a few milliseconds. Commits must be the app's.
  void add_swap(const Record& swap, const Timebase& timebase);
  void add_evidence(const Record& record, const Timebase& timebase);
  void add_cpu_use(Interval stretch, double percent_of_a_core);

  // The next frame of which all is known, given that the records up to `horizon` have come.
  std::optional<Frame> take(Nanos horizon);
  // The time of the first frame that has not been taken.
  std::optional<Nanos> held_from() const;
  std::optional<Nanos> last_taken() const { return last_; }
  // The app draws through Core Animation, and waits for no frame. A game has one due at all times.
  bool may_rest() const;

 private:
  struct Swap {
    Nanos time = 0;
    std::array<std::uint64_t, 2> id = {};
  };
  // What Core Animation says of one frame.
  struct Word {
    std::uint64_t swap = 0;
    Nanos start = 0;
    Nanos shown = 0;
    std::optional<Nanos> due;
    Nanos refresh = 0;
  };
  struct CpuUse {
    Interval stretch;
    bool is_quiet = false;
  };

  bool repeats(const Swap& swap);
  const Word* word_on(Nanos time) const;
  bool commits_in(Interval stretch) const;
  bool was_quiet_at_end_of(Interval gap) const;
  void judge_gap(Interval gap, const Word* word, Frame& frame);

  std::deque<Swap> held_;
  std::deque<Swap> recent_;
  // No recent swap is later.
  Nanos newest_ = 0;
  std::deque<Swap> submitted_;
  std::deque<Word> words_;
  std::deque<Nanos> commits_;
  std::deque<CpuUse> cpu_;
  std::optional<Nanos> last_;
  bool ids_differ_ = false;
  // The screen has rested, and the app has not drawn since: frames are the system's, such as its clock.
  bool app_rests_ = false;
};

}  // namespace frameowl::kdebug
