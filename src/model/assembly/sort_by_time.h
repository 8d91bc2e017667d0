#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <functional>
#include <ranges>
#include <span>
#include <vector>

namespace frameowl {

// A stable sort for items that come in sorted runs, as each CPU's events do. It merges without a branch on
// the data, since whose event comes next cannot be predicted. One sorter keeps its memory from sort to sort.
template <class Item, class Time>
class RunSorter {
 public:
  explicit RunSorter(Time time) : time_(time) {}

  void sort(std::span<Item> items) {
    bounds_.assign(1, 0);
    for (auto end = items.begin(); end != items.end(); bounds_.push_back(end - items.begin()))
      end = std::ranges::is_sorted_until(end, items.end(), {}, time_);
    if (bounds_.size() <= 2) return;
    if (spare_.size() < items.size()) spare_.resize(items.size());
    buffers_ = {items.data(), spare_.data()};
    gather(bounds_, 0);
  }

 private:
  bool is_before(const Item& one, const Item& other) const {
    return std::invoke(time_, one) < std::invoke(time_, other);
  }

  // Leaves the runs between `bounds` as one, in that buffer.
  void gather(std::span<const std::size_t> bounds, std::size_t buffer) {
    Item* const target = buffers_[buffer] + bounds.front();
    if (bounds.size() == 2) {
      if (buffer != 0) std::copy(buffers_[0] + bounds.front(), buffers_[0] + bounds.back(), target);
      return;
    }
    const std::size_t middle = (bounds.front() + bounds.back()) / 2;
    std::size_t cut = std::lower_bound(bounds.begin() + 1, bounds.end() - 2, middle) - bounds.begin();
    if (cut > 1 && bounds[cut] + bounds[cut - 1] > 2 * middle) --cut;
    gather(bounds.first(cut + 1), 1 - buffer);
    gather(bounds.subspan(cut), 1 - buffer);
    const Item* const source = buffers_[1 - buffer];
    merge(source + bounds.front(), source + bounds[cut], source + bounds.back(), target);
  }

  // From both ends at once, so that the processor has two chains of loads to wait for.
  void merge(const Item* left, const Item* right, const Item* right_end, Item* front) const {
    const Item* left_end = right;
    Item* back = front + (right_end - left);
    const auto by_time = [this](const Item& one, const Item& other) { return is_before(one, other); };
    const Item* const overlap = std::upper_bound(left, left_end, *right, by_time);
    const Item* const overlap_end = std::lower_bound(right, right_end, left_end[-1], by_time);
    front = std::copy(left, overlap, front);
    back = std::copy_backward(overlap_end, right_end, back);
    left = overlap;
    right_end = overlap_end;
    while (left != left_end && right != right_end) {
      for (std::ptrdiff_t steps = std::min(left_end - left, right_end - right); steps > 0; --steps) {
        const bool right_is_first = is_before(*right, *left);
        *front++ = left[(right - left) & -std::ptrdiff_t{right_is_first}];
        right += right_is_first;
        left += !right_is_first;
        const bool left_is_last = is_before(right_end[-1], left_end[-1]);
        *--back = right_end[((left_end - right_end) & -std::ptrdiff_t{left_is_last}) - 1];
        left_end -= left_is_last;
        right_end -= !left_is_last;
      }
    }
    std::copy(right, right_end, std::copy(left, left_end, front));
  }

  Time time_;
  // Where each run starts, and the last one ends.
  std::vector<std::size_t> bounds_;
  std::vector<Item> spare_;
  std::array<Item*, 2> buffers_ = {};
};

// Costs one pass when there is nothing to do, which is the usual case.
template <class Range, class Time>
void sort_by_time(Range&& items, Time time) {
  if (!std::ranges::is_sorted(items, {}, time))
    RunSorter<std::ranges::range_value_t<Range>, Time>(time).sort(items);
}

}  // namespace frameowl
