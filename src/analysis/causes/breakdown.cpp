#include "analysis/causes/breakdown.h"

#include <algorithm>
#include <boost/container/flat_map.hpp>
#include <boost/container/small_vector.hpp>
#include <boost/unordered/unordered_flat_map.hpp>
#include <map>
#include <numeric>

#include "analysis/causes/sampled_functions.h"
#include "analysis/causes/share_maker.h"

namespace frameowl {
namespace {

// A share is left out below a hundredth of the whole, and below what a trace's own overhead can add.
constexpr Nanos kSmallestShare = 50 * kMicrosecond;
constexpr Nanos kSmallestShareOfWhole = 100;

using Spans = std::vector<const PathSpan*>;

Nanos weight_of(const Spans& spans) {
  return std::accumulate(spans.begin(), spans.end(), Nanos{0},
                         [](Nanos sum, const PathSpan* span) { return sum + span->weight; });
}

// The heaviest span, among those about the process that was waited for longest.
const PathSpan& typical_span(const Run& run, const Spans& spans) {
  const auto party_of = [&](const PathSpan* span) {
    return span->other == kNone ? kNone : run.threads[span->other].process;
  };
  boost::container::small_flat_map<ProcessId, Nanos, 16> by_party;
  for (const PathSpan* span : spans) by_party[party_of(span)] += span->weight;
  const ProcessId party =
      std::ranges::max_element(by_party, {}, [](const auto& entry) { return entry.second; })->first;
  return **std::ranges::max_element(
      spans, {}, [&](const PathSpan* span) { return party_of(span) == party ? span->weight : -1; });
}

// Where the thread was does not matter for some causes; and a slice that names the cause is the culprit,
// whatever is around it.
std::vector<SpansInSlice> divide(const TraceView& view, const Spans& spans) {
  const PathSpan& first = *spans.front();
  if (first.thread == kNone || first.cause == Cause::kCpuContention || first.cause == Cause::kSlowCpu ||
      first.basis == Basis::kSuspended)
    return {{.spans = spans}};
  if (first.basis != Basis::kNamedSlice) return divide_by_slice(view, spans, first.phase);
  std::map<StringId, Spans> by_label;
  for (const PathSpan* span : spans)
    by_label[view.names[view.trace.threads[span->thread].slices[span->slice]].label].push_back(span);
  std::vector<SpansInSlice> parts;
  parts.reserve(by_label.size());
  for (auto& [label, alike] : by_label) {
    const PathSpan* const heaviest = *std::ranges::max_element(alike, {}, &PathSpan::weight);
    parts.push_back({divide_by_slice(view, {&heaviest, 1}).front().labels, 0, std::move(alike)});
    if (parts.back().labels.empty() || parts.back().labels.back() != label)
      parts.back().labels.push_back(label);
  }
  return parts;
}

struct Group {
  std::uint64_t key = 0;
  Nanos weight = 0;
  Spans spans;
};

// By cause, phase, thread and how the cause was told, and in that order.
std::vector<Group> group_alike(const std::vector<PathSpan>& spans) {
  std::vector<Group> groups;
  boost::unordered_flat_map<std::uint64_t, std::size_t> places;
  Group* group = nullptr;
  for (const PathSpan& span : spans) {
    if (span.weight == 0) continue;
    const std::uint64_t key = static_cast<std::uint64_t>(span.cause) << 48 |
                              static_cast<std::uint64_t>(span.phase) << 40 | std::uint64_t{span.thread} << 8 |
                              (span.basis == Basis::kNamedSlice ? 2U : 0U) |
                              (span.basis == Basis::kSuspended ? 1U : 0U);
    if (group == nullptr || group->key != key) {
      const auto [place, is_new] = places.try_emplace(key, groups.size());
      if (is_new) groups.push_back({key});
      group = &groups[place->second];
    }
    group->weight += span.weight;
    group->spans.push_back(&span);
  }
  std::ranges::sort(groups, {}, &Group::key);
  return groups;
}

void add_share(Share share, std::vector<Share>& shares) {
  const auto same = std::ranges::find(shares, share.culprit, &Share::culprit);
  if (same == shares.end()) return shares.push_back(std::move(share));
  same->lost += share.lost;
}

}  // namespace

std::vector<Share> break_down(const TraceView& view, const CriticalPath& path,
                              const std::vector<PathSpan>& spans) {
  const std::vector<Group> groups = group_alike(spans);
  Nanos whole = 0;
  for (const Group& group : groups) whole += group.weight;
  const Nanos smallest = std::max(kSmallestShare, whole / kSmallestShareOfWhole);

  const ShareMaker maker(view, path);
  std::vector<Share> shares;
  for (const Group& group : groups) {
    if (group.weight < smallest) continue;
    for (const SpansInSlice& part : divide(view, group.spans)) {
      const Nanos lost = weight_of(part.spans);
      if (lost < smallest) continue;
      Share share = maker.make(typical_span(view.trace, part.spans), part);
      share.lost = lost;
      for (Share& one : divide_by_function(view, std::move(share), part)) add_share(std::move(one), shares);
    }
  }
  order_shares(shares);
  return shares;
}

std::vector<Share> shares_of(const TraceView& view, Pipeline pipeline, std::span<const Work> legs) {
  const CriticalPath path = {pipeline, {legs.begin(), legs.end()}};
  return break_down(view, path, walk_path(view, path).spans);
}

}  // namespace frameowl
