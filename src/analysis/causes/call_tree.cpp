#include "analysis/causes/call_tree.h"

#include <algorithm>

#include "analysis/causes/sampled_functions.h"

namespace frameowl {
namespace {

// Which bounds a tree's width and its depth.
constexpr Nanos kSmallestCallOfWhole = 20;
constexpr std::uint32_t kDeepestCall = 16;
constexpr std::size_t kSharesFollowed = 2;

class CallTree {
 public:
  CallTree(const TraceView& view, Nanos smallest) : view_(view), smallest_(std::max<Nanos>(1, smallest)) {}

  void add(const Work& work) {
    if (work.span.length() < smallest_) return;
    work_ = work;
    const Thread& thread = view_.trace.threads[work.thread];
    const Nanos length = work.span.length();
    const std::size_t root = calls.size();
    calls.push_back({0, std::string(view_.thread_name(work.thread)), length, length, 1, false, thread.tid});
    fill(root, {{kNone, work.span}});
  }

  std::vector<Call> calls;

 private:
  // The part of a slice that lies in the incident. kNone stands for the thread.
  struct Piece {
    SliceId slice;
    Interval time;
  };
  struct Group {
    StringId label = 0;
    Nanos total = 0;
    std::vector<Piece> pieces;
  };

  // The finished slices directly inside `piece`. One that never ends is looked through.
  template <class Visit>
  void for_each_child(const Piece& piece, const Visit& visit) const {
    const Thread& thread = view_.trace.threads[work_.thread];
    SliceId id = thread.first_slice_from(piece.time.start);
    for (SliceId open = thread.slice_at(piece.time.start); open != kNone && open != piece.slice;
         open = thread.slices[open].parent) {
      if (thread.slices[open].finished()) id = std::min(id, open);
    }
    if (piece.slice != kNone) id = std::max(id, piece.slice + 1);
    while (id < thread.slices.size() && thread.slices[id].start < piece.time.end) {
      const Slice& slice = thread.slices[id];
      if (slice.finished()) visit(Piece{id, slice.interval().clipped_to(piece.time)});
      const bool has_children = id + 1 < thread.slices.size() && thread.slices[id + 1].parent == id;
      id = has_children && slice.finished() ? std::max(id + 1, thread.first_slice_from(slice.end)) : id + 1;
    }
  }

  void fill(std::size_t parent, const std::vector<Piece>& pieces) {
    const Thread& thread = view_.trace.threads[work_.thread];
    std::vector<Group> groups;
    for (const Piece& piece : pieces) {
      for_each_child(piece, [&](const Piece& child) {
        if (child.time.empty()) return;
        const StringId label = view_.names[thread.slices[child.slice]].label;
        auto group = std::ranges::lower_bound(groups, label, {}, &Group::label);
        if (group == groups.end() || group->label != label) group = groups.insert(group, {label});
        group->total += child.time.length();
        group->pieces.push_back(child);
      });
    }
    const std::uint32_t depth = calls[parent].depth + 1;
    std::erase_if(groups,
                  [&](const Group& group) { return group.total < smallest_ || depth > kDeepestCall; });
    std::ranges::sort(groups, {},
                      [](const Group& group) { return std::pair(-group.total, group.pieces[0].slice); });
    for (const Group& group : groups) {
      calls[parent].self -= group.total;
      calls.push_back({depth, std::string(view_.names.text_of(group.label)), group.total, group.total,
                       static_cast<std::uint32_t>(group.pieces.size())});
      fill(calls.size() - 1, group.pieces);
    }
    if (groups.empty() && !view_.trace.profile.samples.empty()) add_samples(parent, pieces);
  }

  void add_samples(std::size_t parent, const std::vector<Piece>& pieces) {
    std::vector<SampledStack> stacks;
    Nanos running = 0;
    for (const Piece& piece : pieces) {
      const Work work = {work_.thread, piece.time};
      std::ranges::move(stacks_during(view_.trace, work), std::back_inserter(stacks));
      running += view_.state_times(work).value_or(StateTimes{piece.time.length()}).running;
    }
    std::ranges::sort(stacks, [](const SampledStack& one, const SampledStack& other) {
      return std::ranges::lexicographical_compare(one, other, {}, &StackNode::function, &StackNode::function);
    });
    if (!stacks.empty()) add_functions(parent, stacks, 0, running / std::ssize(stacks));
  }

  // `stacks` are sorted, and alike above `level`. A chain of callers with no branch is one line: its last.
  void add_functions(std::size_t parent, std::span<const SampledStack> stacks, std::size_t level,
                     Nanos each) {
    const auto function_of = [](const SampledStack& stack, std::size_t at) {
      return at < stack.size() ? stack[at]->function : 0;
    };
    std::vector<std::span<const SampledStack>> branches;
    for (std::size_t from = 0, to = 0; from < stacks.size(); from = to) {
      const StringId function = function_of(stacks[from], level);
      while (to < stacks.size() && function_of(stacks[to], level) == function) ++to;
      if (function != 0 && static_cast<Nanos>(to - from) * each >= smallest_)
        branches.push_back(stacks.subspan(from, to - from));
    }
    std::ranges::stable_sort(branches, std::greater(), [](auto branch) { return branch.size(); });
    const std::uint32_t depth = calls[parent].depth + 1;
    for (const std::span<const SampledStack> branch :
         depth > kDeepestCall ? decltype(branches)() : branches) {
      std::size_t last = level;
      while (function_of(branch.front(), last + 1) != 0 &&
             function_of(branch.front(), last + 1) == function_of(branch.back(), last + 1))
        ++last;
      const Nanos total = std::ssize(branch) * each;
      calls[parent].self -= total;
      calls.push_back({depth, function_label(view_.trace, *branch.front()[last]), total, total,
                       static_cast<std::uint32_t>(branch.size()), true});
      add_functions(calls.size() - 1, branch, last + 1, each);
    }
  }

  const TraceView& view_;
  const Nanos smallest_;
  Work work_;
};

}  // namespace

std::vector<Call> call_tree(const TraceView& view, std::span<const Work> legs,
                            std::span<const Share> shares) {
  std::vector<Work> works(legs.begin(), legs.end());
  Nanos whole = 0;
  for (const Work& leg : legs) whole += leg.span.length();
  for (const Share& share : shares.first(std::min(kSharesFollowed, shares.size()))) {
    // A thread that merely had the CPU is no step of the frame.
    const bool was_waited_for = share.culprit.cause != Cause::kCpuContention;
    for (const ThreadId thread : {share.thread.id, was_waited_for ? share.counterpart.id : kNone}) {
      const auto has_it = [&](const Work& work) {
        return work.thread == thread && work.span.overlaps(share.evidence);
      };
      if (thread == kNone || std::ranges::any_of(works, has_it)) continue;
      const auto around =
          std::ranges::find_if(legs, [&](const Work& leg) { return leg.span.overlaps(share.evidence); });
      const bool is_followed = thread == share.thread.id && around != legs.end();
      works.push_back({thread, is_followed ? around->span : share.evidence});
    }
  }
  CallTree tree(view, whole / kSmallestCallOfWhole);
  for (const Work& work : works) tree.add(work);
  return std::move(tree.calls);
}

}  // namespace frameowl
