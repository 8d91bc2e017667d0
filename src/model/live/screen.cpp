#include "model/live/screen.h"

#include <algorithm>
#include <cstdlib>
#include <utility>

namespace frameowl::kdebug {
namespace {

constexpr std::size_t kMostRemembered = 64;
// No two swaps are this close.
constexpr Nanos kSameSwap = 4 * kMillisecond;
// The kernel reports a swap, and Core Animation its frame, this long after it at most.
constexpr Nanos kLatestSwapReport = 50 * kMillisecond;
constexpr Nanos kLatestWord = 100 * kMillisecond;
// From a frame to the start of the next one's work.
constexpr Nanos kShortestIdling = 50 * kMillisecond;
// From the start of its work, a frame that is in time takes up to four refreshes.
constexpr Nanos kLongestLatency = 70 * kMillisecond;
// The render server plays an animation by itself once it has been committed.
constexpr Nanos kLongestAnimation = 3 * kSecond;
constexpr double kQuietAppPercent = 10;

template <class Item>
void remember(std::deque<Item>& items, const Item& item) {
  if (items.size() == kMostRemembered) items.pop_front();
  items.push_back(item);
}

}  // namespace

// Several cores can report one swap. Ids that never change name no swap, so then only the time decides.
bool Screen::repeats(const Swap& swap) {
  if (swap.id == Swap().id) return false;
  if (!recent_.empty() && recent_.back().id != swap.id) ids_differ_ = true;
  if (ids_differ_ && recent_.back().id == swap.id) return true;
  const bool is_newest = swap.time - kSameSwap >= std::exchange(newest_, std::max(newest_, swap.time));
  const bool is_known = !is_newest && std::any_of(recent_.rbegin(), recent_.rend(), [&](const Swap& earlier) {
    return std::abs(earlier.time - swap.time) < kSameSwap && earlier.id == swap.id;
  });
  if (!is_known) remember(recent_, swap);
  return is_known;
}

void Screen::add_swap(const Record& swap, const Timebase& timebase) {
  const std::optional<Nanos> reported = timebase.time(swap.ticks);
  if (!reported) return;
  const std::optional<Nanos> on_glass = timebase.continuous_time(swap.arguments[2] << 32 | swap.arguments[3]);
  const bool is_given = swap.event() == kSwapOnGlass && on_glass && *on_glass < *reported + kMillisecond &&
                        *on_glass > *reported - kLatestSwapReport;
  const Swap next = {is_given ? *on_glass : *reported, {swap.arguments[0], swap.arguments[1]}};
  if (!repeats(next)) held_.insert(std::ranges::upper_bound(held_, next.time, {}, &Swap::time), next);
}

void Screen::add_evidence(const Record& record, const Timebase& timebase) {
  const auto argument = [&](std::size_t index) { return timebase.time(record.arguments[index]); };
  const std::optional<Nanos> time = timebase.time(record.ticks);
  const std::uint64_t swap = record.arguments[0];
  if (!time) return;
  if (record.event() == kCommit && record.begins()) {
    remember(commits_, *time);
  } else if (record.event() == kSwapSubmitted) {
    remember(submitted_, {*time, {swap, 0}});
  } else if (record.event() == kFrameInfo && argument(1) > 0 && argument(1) < argument(2)) {
    remember(words_, {swap, *argument(1), *argument(2)});
  } else if (record.event() == kStall && argument(1) && argument(3) > 0 &&
             *argument(3) + *argument(1) < argument(2)) {
    remember(words_, {swap, *argument(3), *argument(2), *argument(3) + *argument(1)});
  } else if (record.event() == kStallDetails && argument(3) < kLongestLatency) {
    for (Word& word : words_) {
      if (word.swap == swap) word.refresh = argument(3).value_or(0);
    }
  }
}

void Screen::add_cpu_use(Interval stretch, double percent_of_a_core) {
  remember(cpu_, {stretch, percent_of_a_core < kQuietAppPercent});
}

// By its time, which also shows that the record means what it is taken to mean.
const Screen::Word* Screen::word_on(Nanos time) const {
  const Word* found = nullptr;
  for (const Word& word : words_) {
    if (std::abs(word.shown - time) < kSameSwap && (found == nullptr || word.due)) found = &word;
  }
  return found;
}

bool Screen::commits_in(Interval stretch) const {
  return std::ranges::any_of(commits_, [&](Nanos commit) { return stretch.contains(commit); });
}

bool Screen::was_quiet_at_end_of(Interval gap) const {
  const auto last =
      std::find_if(cpu_.rbegin(), cpu_.rend(), [&](const CpuUse& use) { return use.stretch.end <= gap.end; });
  return last != cpu_.rend() && last->stretch.start >= gap.start && last->is_quiet;
}

void Screen::judge_gap(Interval gap, const Word* word, Frame& frame) {
  const bool is_apps = commits_in(gap);
  const bool was_resting = app_rests_;
  const bool rested_before = was_resting && !is_apps;
  app_rests_ = rested_before;
  if (gap.length() < kShortestIdling) return;
  if (word != nullptr && (is_apps || word->due)) {
    if (word->start < gap.start + kShortestIdling || !(is_apps || rested_before)) return;
    if (word->due) {
      frame.wait = frame.time - *word->due + word->refresh;
    } else if (frame.time - word->start > kLongestLatency) {
      frame.wait = frame.time - word->start;
    }
    frame.ends_rest = frame.wait.value_or(0) <= 0;
    if (frame.ends_rest) frame.wait.reset();
    return;
  }
  // Core Animation does not say, so only an app that draws on demand and had nothing to do has rested.
  const bool drew_on_demand = was_resting || commits_in({gap.start - kLongestAnimation, gap.start});
  frame.ends_rest = rested_before || (drew_on_demand && was_quiet_at_end_of(gap));
  app_rests_ = frame.ends_rest && !is_apps;
}

std::optional<Screen::Frame> Screen::take(Nanos horizon) {
  if (held_.empty() || (held_.front().time > horizon - kLatestWord && held_.size() < kMostRemembered))
    return {};
  const Swap swap = held_.front();
  held_.pop_front();
  Frame frame = {swap.time};
  const Word* const word = word_on(swap.time);
  if (word != nullptr) frame.due = word->due;
  for (const Swap& submitted : submitted_) {
    if (submitted.id[0] == swap.id[0] && submitted.time < swap.time) frame.submitted = submitted.time;
  }
  if (last_ && swap.time > *last_) judge_gap({*last_, swap.time}, word, frame);
  last_ = swap.time;
  return frame;
}

std::optional<Nanos> Screen::held_from() const {
  return held_.empty() ? std::nullopt : std::optional(held_.front().time);
}

bool Screen::may_rest() const {
  return last_ && (app_rests_ || commits_in({*last_ - kLongestAnimation, *last_})) &&
         !commits_in({*last_, kMaxTime});
}

}  // namespace frameowl::kdebug
