#include "analysis/causes/culprit_slices.h"

#include <algorithm>
#include <array>
#include <boost/unordered/unordered_flat_map.hpp>

namespace frameowl {
namespace {

constexpr std::size_t kMostCulprits = 3;
constexpr std::size_t kMostSections = 6;
constexpr std::uint32_t kRoot = 0;

// Slices merged by their labels from the top down, as in a flame graph.
class LabelTree {
 public:
  // With a phase, the tree starts where that phase does, so that the same work adds up wherever the framework
  // called it from.
  LabelTree(const SliceNames& names, const Column<Slice>& slices, UiPhase phase)
      : names_(names), slices_(slices), phase_(phase), nodes_(1) {}

  std::uint32_t add(SliceId slice, Nanos weight) {
    const std::uint32_t node = node_of(slice);
    nodes_[node].own += weight;
    return node;
  }

  // Follows the heaviest branch past the framework's steps, then for as long as it holds half of the time
  // that the first slice with a telling name has. But the app's own sections come first.
  std::uint32_t find_culprit() {
    sum_up();
    std::uint32_t at = kRoot;
    Nanos needed = 0;
    while (true) {
      const Node& node = nodes_[at];
      if (needed == 0 && at != kRoot && !node.meaning.is_scaffolding) needed = node.total / 2 + 1;
      if (leads_to_sections(node)) {
        at = node.most_marked;
        needed = 0;
      } else if (node.heaviest != kRoot && nodes_[node.heaviest].total >= (needed > 0 ? needed : node.own)) {
        at = node.heaviest;
      } else {
        return at;
      }
    }
  }

  bool is_own(std::uint32_t id) const { return nodes_[id].meaning.is_own; }

  // The nodes whose time goes to `culprit`: all below it, but at a step of the framework only its own.
  std::vector<bool> take(std::uint32_t culprit, bool whole) {
    std::vector<bool> taken(nodes_.size());
    const bool with_children = whole || (culprit != kRoot && !nodes_[culprit].meaning.is_scaffolding);
    for (std::uint32_t id = culprit; id < nodes_.size(); ++id) {
      taken[id] = id == culprit || (with_children && taken[nodes_[id].parent]);
      if (taken[id]) nodes_[id].own = 0;
    }
    return taken;
  }

  // The deepest node that holds all the time that is left, or with `most` more than half of it.
  std::uint32_t common_ancestor(bool most) {
    sum_up();
    const Nanos needed = most ? nodes_[kRoot].total / 2 + 1 : nodes_[kRoot].total;
    std::uint32_t at = kRoot;
    while (nodes_[at].heaviest != kRoot && nodes_[nodes_[at].heaviest].total >= needed)
      at = nodes_[at].heaviest;
    return at;
  }

  SpansInSlice describe(std::uint32_t id) const {
    SpansInSlice result;
    for (; id != kRoot; id = nodes_[id].parent) {
      const SliceMeaning& meaning = nodes_[id].meaning;
      result.labels.push_back(meaning.label);
      if (meaning.is_scaffolding || meaning.role == SliceRole::kComposable) continue;
      if (!result.in_own_section || meaning.is_own) result.context = meaning.label;
      result.in_own_section |= meaning.is_own;
    }
    std::ranges::reverse(result.labels);
    return result;
  }

 private:
  struct Node {
    std::uint32_t parent = kRoot;
    SliceMeaning meaning;
    Nanos own = 0;
    Nanos total = 0;
    std::uint32_t heaviest = kRoot;
    // The time in the app's own sections below it, and the child that has most of that.
    Nanos marked = 0;
    std::uint32_t most_marked = kRoot;

    Nanos marked_with_itself() const { return meaning.is_own ? total : marked; }
  };

  struct Placed {
    SliceId slice = kNone;
    std::uint32_t node = kRoot;
  };

  // Sections that share most of a slice's time are each a culprit, unless they are too many and too small.
  bool leads_to_sections(const Node& node) const {
    if (node.most_marked == kRoot || node.marked * 2 < node.total) return false;
    const Nanos largest = nodes_[node.most_marked].marked_with_itself();
    return largest * (node.meaning.is_own ? 4 : 8) >= node.total;
  }

  bool starts_phase(SliceId slice) const {
    if (phase_ == UiPhase::kOther || names_[slices_[slice]].phase != phase_) return false;
    for (SliceId above = slices_[slice].parent; above != kNone && slices_[above].finished();
         above = slices_[above].parent) {
      if (names_[slices_[above]].is_own && names_[slices_[above]].role != SliceRole::kComposable)
        return false;
    }
    SliceId outer = slices_[slice].parent;
    while (outer != kNone && slices_[outer].finished() && names_[slices_[outer]].phase == UiPhase::kOther)
      outer = slices_[outer].parent;
    return outer == kNone || names_[slices_[outer]].phase != phase_;
  }

  // Whatever their names, the steps of drawing or of the runtime are not the app's sections.
  static SliceMeaning as_seen_in(const SliceMeaning& outer, SliceMeaning inner) {
    if (outer.role != SliceRole::kDrawFrame && outer.cause == Cause::kUnknown) return inner;
    inner.is_own = false;
    if (inner.cause == Cause::kUnknown)
      inner.cause = outer.cause == Cause::kUnknown ? Cause::kRenderWork : outer.cause;
    return inner;
  }

  std::uint32_t node_of(SliceId slice) {
    std::uint32_t node = kRoot;
    for (; slice != kNone; slice = slices_[slice].parent) {
      if (const Placed known = recent_[slice % recent_.size()]; known.slice == slice) {
        node = known.node;
        break;
      }
      if (!slices_[slice].finished()) break;
      unplaced_.push_back(slice);
      if (starts_phase(slice)) break;
    }
    for (; !unplaced_.empty(); unplaced_.pop_back()) {
      const SliceMeaning& meaning = names_[slices_[unplaced_.back()]];
      const auto [child, is_new] =
          children_.try_emplace(std::uint64_t{node} << 32 | meaning.label, nodes_.size());
      if (is_new) nodes_.push_back({node, as_seen_in(nodes_[node].meaning, meaning)});
      node = child->second;
      recent_[unplaced_.back() % recent_.size()] = {unplaced_.back(), node};
    }
    return node;
  }

  // A child always comes after its parent.
  void sum_up() {
    for (Node& node : nodes_) node = {node.parent, node.meaning, node.own, node.own};
    for (std::uint32_t id = nodes_.size() - 1; id > kRoot; --id) {
      Node& parent = nodes_[nodes_[id].parent];
      parent.total += nodes_[id].total;
      const Nanos to_beat = parent.heaviest == kRoot ? 1 : nodes_[parent.heaviest].total;
      if (nodes_[id].total >= to_beat) parent.heaviest = id;
      const Nanos marked = nodes_[id].marked_with_itself();
      parent.marked += marked;
      if (marked > 0 &&
          (parent.most_marked == kRoot || marked >= nodes_[parent.most_marked].marked_with_itself()))
        parent.most_marked = id;
    }
  }

  const SliceNames& names_;
  const Column<Slice>& slices_;
  UiPhase phase_;
  std::vector<Node> nodes_;
  // Spans come in order of time, so their slices are neighbours.
  std::array<Placed, 256> recent_;
  boost::unordered_flat_map<std::uint64_t, std::uint32_t> children_;
  std::vector<SliceId> unplaced_;
};

}  // namespace

std::vector<SpansInSlice> divide_by_slice(const TraceView& view, std::span<const PathSpan* const> spans,
                                          UiPhase phase) {
  LabelTree tree(view.names, view.trace.threads[spans.front()->thread].slices, phase);
  std::vector<std::pair<std::uint32_t, const PathSpan*>> left;
  left.reserve(spans.size());
  for (const PathSpan* span : spans) left.emplace_back(tree.add(span->slice, span->weight), span);

  std::vector<SpansInSlice> parts;
  // What the culprits leave is told in two parts: where most of it lies, and the rest.
  for (std::size_t remainders = 0; !left.empty();) {
    std::uint32_t culprit = tree.find_culprit();
    const bool is_rest =
        remainders > 0 || parts.size() >= (tree.is_own(culprit) ? kMostSections : kMostCulprits);
    if (is_rest) culprit = tree.common_ancestor(remainders++ == 0);
    const std::vector<bool> taken = tree.take(culprit, is_rest);
    SpansInSlice& part = parts.emplace_back(tree.describe(culprit));
    std::erase_if(left, [&](const auto& entry) {
      if (!taken[entry.first] && remainders < 2) return false;
      part.spans.push_back(entry.second);
      part.is_remainder |= is_rest && entry.first != culprit;
      return true;
    });
  }
  return parts;
}

}  // namespace frameowl
