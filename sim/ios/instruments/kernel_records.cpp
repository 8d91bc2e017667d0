#include <algorithm>
#include <cmath>
#include <cstring>

#include "sim/ios/instruments/kernel_stream.h"
#include "sim/ios/workload.h"

// The ids are written out here, so that a wrong one in Frameowl is noticed.
namespace frameowl::sim {
namespace {

using workload::Turn;
using workload::Wait;

class RecordWriter {
 public:
  RecordWriter(Iphone& phone, Interval window, const KernelFilter& filter)
      : phone_(phone), window_(window), filter_(filter), is_new_(phone.version().release >= 18) {}

  std::string write() && {
    const bool has_threads = filter_.passes(0x01400000) || filter_.sample_period > 0;
    for (const Phase& change : phone_.app().state_changes(window_)) {
      if (change.launched == change.start && change.app_alive()) add_launch(change);
    }
    for (const workload::Frame& frame : workload::frames_in(phone_.app(), window_)) {
      add_frame(frame);
      if (has_threads) add_turns(frame.turns(), frame.pid);
    }
    if (has_threads) add_turns(workload::background_turns(window_), 0);
    if (phone_.app().at(window_.start).conditions.state == "extra-swaps") add_swaps_without_frames();
    if (records_.empty()) return {};
    std::ranges::stable_sort(records_, {}, [](const Words& words) { return words[0]; });
    // As on a real phone, a delivery begins with a sample that bears the time at which it was read.
    const auto now = static_cast<std::uint64_t>(Iphone::ticks(window_.end));
    records_.insert(records_.begin(),
                    {Words{now, 0, 0, 0, 0, 0, 0x25000001}, Words{now, 0, 0, 0, 0, 0, 0x25000002}});
    return {reinterpret_cast<const char*>(records_.data()), records_.size() * sizeof(Words)};
  }

 private:
  using Words = std::array<std::uint64_t, 8>;
  using Arguments = std::array<std::uint64_t, 4>;
  struct Place {
    std::uint64_t thread = 0;
    std::uint64_t cpu = 0;
  };
  static constexpr Nanos kStep = 2 * kMicrosecond;
  static constexpr Place kDisplayDriver = {777, 5};

  static std::uint64_t ticks(Nanos time) { return Iphone::ticks(time); }
  static std::uint64_t length_in_ticks(Nanos length) { return length * kTickDenominator / kTickNumerator; }
  static Place idle_on(int cpu) {
    return {100 + static_cast<std::uint64_t>(cpu), static_cast<std::uint64_t>(cpu)};
  }

  void put(Nanos time, Place place, std::uint32_t id, const Arguments& with = {}) {
    if (filter_.passes(id))
      records_.push_back(
          {ticks(time), with[0], with[1], with[2], with[3], place.thread, place.cpu << 32 | id, 0});
  }
  void add(Nanos time, Place place, std::uint32_t id, const Arguments& with = {}) {
    if (window_.contains(time)) put(time, place, id, with);
  }

  void add_launch(const Phase& phase) {
    Arguments name = {};
    std::memcpy(name.data(), kAppName.data(), kAppName.size());
    for (const workload::Role role : {workload::Role::kMain, workload::Role::kWorker}) {
      add(phase.start, {300, 4}, 0x07000004,
          {workload::identity_of(role, phase.pid).tid, static_cast<std::uint64_t>(phase.pid)});
      add(phase.start, {300, 4}, 0x07010004, name);
    }
  }

  // Two cores report it. Newer systems are a little late with that, and say when it was.
  void add_swap(std::uint64_t id, Nanos shown) {
    const std::uint64_t on_glass = is_new_ ? ticks(shown) + kSleptTicks : 0;
    const Nanos reported = is_new_ ? shown + static_cast<Nanos>(id % 7 + 1) * 200 * kMicrosecond : shown;
    put(shown - 2 * kMillisecond, kDisplayDriver, 0x31800318, {id});
    put(reported, kDisplayDriver, 0x31800344, {id, 0, on_glass >> 32, on_glass & UINT32_MAX});
    put(reported + 5 * kMicrosecond, {778, 4}, 0x31800344, {id, 0, on_glass >> 32, on_glass & UINT32_MAX});
    put(reported, kDisplayDriver, 0x31800108);
  }

  // As is said of one phone, swaps come at every refresh, whether or not the app has drawn.
  void add_swaps_without_frames() {
    const double refresh = kSecond / phone_.app().at(window_.start).conditions.refresh_hz;
    for (double index = std::floor(static_cast<double>(window_.start) / refresh);; ++index) {
      const Nanos time = std::llround(index * refresh);
      if (time >= window_.end) return;
      if (time >= window_.start && phone_.app().frames({time - kMicrosecond, time + kMicrosecond}).empty())
        add_swap(1000 + time / (100 * kMicrosecond), time);
    }
  }

  void add_frame(const workload::Frame& frame) {
    const Place main = {workload::identity_of(workload::Role::kMain, frame.pid).tid, 0};
    const Place server = {workload::identity_of(workload::Role::kRenderServer, 0).tid, 1};
    if (frame.commit) {
      add(frame.commit->start, main, 0x31CA0005);
      add(frame.commit->end, main, 0x31CA0006);
    }
    add(frame.render.end - kStep, server, 0x31800320, {frame.swap_id, 7});
    if (!window_.contains(frame.shown)) return;
    add_swap(frame.swap_id, frame.shown);
    if (!is_new_) return;
    // Of a game's frame, Core Animation knows only from when it was handed over.
    const Nanos said = frame.shown + 2 * kMillisecond;
    put(said, server, 0x31CA002C,
        {frame.swap_id, ticks(frame.commit ? frame.start : frame.render.start), ticks(frame.shown),
         ticks(frame.render.end)});
    if (!frame.is_late() || !frame.commit) return;
    put(said, server, 0x31CA01E0,
        {frame.swap_id, length_in_ticks(frame.due - frame.start), ticks(frame.shown), ticks(frame.start)});
    put(said, server, 0x31CA01E4, {frame.swap_id, 9, static_cast<std::uint64_t>(frame.pid)});
    put(said, server, 0x31CA0244, {frame.swap_id, 1, 0, length_in_ticks(frame.refresh)});
  }

  static std::uint32_t call_of(Wait wait) {
    return wait == Wait::kLock    ? 0x040C080C
           : wait == Wait::kIo    ? 0x040C0264
           : wait == Wait::kSleep ? 0x040C0538
                                  : 0x010C00BC;
  }

  static std::uint64_t tid_of(const Turn& turn, int pid) { return workload::identity_of(turn.role, pid).tid; }

  // An interrupt runs on whichever thread has its CPU, which is not the one that does the waking.
  void add_wake(const Turn& turn, const std::vector<Turn>& all, int pid) {
    const Arguments woken = {tid_of(turn, pid), 47, turn.before == Wait::kSleep ? 1U : 0U, 2};
    const auto waker = std::ranges::find_if(all, [&](const Turn& other) { return other.role == turn.waker; });
    if (waker != all.end())
      return add(turn.runnable, {tid_of(*waker, pid), static_cast<std::uint64_t>(waker->cpu)}, 0x01400018,
                 woken);
    const Place bystander = {workload::identity_of(workload::Role::kHog, pid).tid + 1, 5};
    add(turn.runnable - kStep, bystander, 0x01050001);
    add(turn.runnable, bystander, 0x01400018, woken);
    add(turn.runnable + kStep, bystander, 0x01050002);
  }

  // The reason is 1 for a thread that is preempted. Its state is 4 runnable, 1 waiting, 8 uninterruptible,
  // 0x80 idle.
  void add_switch(Nanos time, Place from, Place to, std::optional<Wait> wait) {
    const std::uint64_t reason = wait == Wait::kPreempted ? 1 : 0;
    add(time, from, wait == Wait::kIdle ? 0x01400008 : 0x01400000, {reason, to.thread, 47, 47});
    add(time + kStep / 2, to, 0x01400080,
        {from.thread, reason,
         !wait                      ? 0x84U
         : wait == Wait::kPreempted ? 4U
         : wait == Wait::kIo        ? 9U
                                    : 1U,
         2});
  }

  void add_turns(const std::vector<Turn>& turns, int pid) {
    for (const Turn& turn : turns) {
      const Place place = {tid_of(turn, pid), static_cast<std::uint64_t>(turn.cpu)};
      const auto next_to = [&](Nanos Interval::* edge, Nanos time) {
        return std::ranges::find_if(
            turns, [&](const Turn& other) { return other.cpu == turn.cpu && other.running.*edge == time; });
      };
      if (turn.before != Wait::kPreempted) {
        add_wake(turn, turns, pid);
        add(turn.running.start + kStep, place, call_of(turn.before) + 2,
            {0, 0, 0, static_cast<std::uint64_t>(pid)});
      }
      if (next_to(&Interval::end, turn.running.start) == turns.end())
        add_switch(turn.running.start, idle_on(turn.cpu), place, {});
      add_samples(turn, place, pid);
      if (turn.after != Wait::kPreempted)
        add(turn.running.end - kStep, place, call_of(turn.after) + 1, {2, 0x16F000000});
      const auto next = next_to(&Interval::start, turn.running.end);
      add_switch(turn.running.end, place,
                 next == turns.end() ? idle_on(turn.cpu) : Place{tid_of(*next, pid), place.cpu}, turn.after);
    }
  }

  void add_samples(const Turn& turn, Place place, int pid) {
    const Nanos period = filter_.sample_period;
    if (period == 0 || turn.stacks.empty() ||
        (!filter_.sampled_pids.empty() && !filter_.sampled_pids.contains(pid)))
      return;
    const Interval part = turn.running.clipped_to(window_);
    for (Nanos time = (part.start + period - 1) / period * period; time < part.end; time += period) {
      const auto now = std::find_if(turn.stacks.rbegin(), turn.stacks.rend(),
                                    [&](const auto& stack) { return stack.first <= time; });
      const std::vector<workload::Function>& stack = now->second;
      put(time, place, 0x25000001, {9, 0x20});
      put(time, place, 0x25020018, {0x45, stack.size()});
      for (std::size_t first = 0; first < stack.size(); first += 4) {
        Arguments addresses = {};
        for (std::size_t i = first; i < std::min(first + 4, stack.size()); ++i) {
          const workload::Function& function = stack[stack.size() - 1 - i];
          addresses[i - first] = (function.is_apps ? workload::kProgramBase : workload::kSharedCacheBase) +
                                 function.offset + 0x40;
        }
        put(time, place, 0x25020010, addresses);
      }
      put(time, place, 0x25010004, {static_cast<std::uint64_t>(pid), place.thread, 0, 0xFFFC0003});
      put(time, place, 0x25000002, {9});
    }
  }

  Iphone& phone_;
  Interval window_;
  const KernelFilter& filter_;
  bool is_new_;
  std::vector<Words> records_;
};

}  // namespace

bool KernelFilter::passes(std::uint32_t id) const {
  return subclasses.contains(id >> 16) || subclasses.contains(id >> 16 | 0xFF) || subclasses.contains(0xFFFF);
}

std::string kernel_records_of(Iphone& phone, Interval window, const KernelFilter& filter) {
  return RecordWriter(phone, window, filter).write();
}

}  // namespace frameowl::sim
