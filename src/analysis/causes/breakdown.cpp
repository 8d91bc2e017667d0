#include "analysis/causes/breakdown.h"

#include <algorithm>
#include <map>
#include <numeric>

#include "analysis/causes/sampled_functions.h"
#include "analysis/causes/share_maker.h"

namespace frameowl {
namespace {

// A share is left out below a hundredth of the whole, and below what a trace's own overhead can add.
constexpr Nanos kSmallestShare = 50 * kMicrosecond;
constexpr Nanos kSmallestShareOfWhole = 100;

using Spans = std::vector<const Span*>;

Nanos weight_of(const Spans& spans) {
  return std::accumulate(spans.begin(), spans.end(), Nanos{0},
                         [](Nanos sum, const Span* span) { return sum + span->weight; });
}

// The heaviest span, among those about the process that was waited for longest.
const Span& typical_span(const Run& run, const Spans& spans) {
  const auto party_of = [&](const Span* span) {
    return span->other == kNone ? kNone : run.threads[span->other].process;
  };
  std::map<ProcessId, Nanos> by_party;
  for (const Span* span : spans) by_party[party_of(span)] += span->weight;
  const ProcessId party =
      std::ranges::max_element(by_party, {}, [](const auto& entry) { return entry.second; })->first;
  return **std::ranges::max_element(
      spans, {}, [&](const Span* span) { return party_of(span) == party ? span->weight : -1; });
}

// Where the thread was does not matter for some causes; and a slice that names the cause is the culprit,
// whatever is around it.
std::vector<SpansInSlice> divide(const TraceView& view, const Spans& spans) {
  const Span& first = *spans.front();
  if (first.thread == kNone || first.cause == Cause::kCpuContention || first.cause == Cause::kSlowCpu ||
      first.basis == Basis::kSuspended)
    return {{.spans = spans}};
  if (first.basis != Basis::kNamedSlice) return divide_by_slice(view, spans, first.phase);
  std::map<StringId, Spans> by_label;
  for (const Span* span : spans)
    by_label[view.names[view.trace.threads[span->thread].slices[span->slice]].label].push_back(span);
  std::vector<SpansInSlice> parts;
  parts.reserve(by_label.size());
  for (auto& [label, alike] : by_label) {
    const Span* const heaviest = *std::ranges::max_element(alike, {}, &Span::weight);
    parts.push_back({divide_by_slice(view, {&heaviest, 1}).front().labels, 0, std::move(alike)});
    if (parts.back().labels.empty() || parts.back().labels.back() != label)
      parts.back().labels.push_back(label);
  }
  return parts;
}

void add_share(Share share, std::vector<Share>& shares) {
  const auto same = std::ranges::find(shares, share.culprit, &Share::culprit);
  if (same == shares.end()) return shares.push_back(std::move(share));
  same->lost += share.lost;
}

}  // namespace

std::vector<Share> break_down(const TraceView& view, const CriticalPath& path,
                              const std::vector<Span>& spans) {
  using Key = std::tuple<Cause, UiPhase, ThreadId, bool, bool>;
  std::map<Key, Spans> groups;
  auto latest = groups.end();
  Nanos whole = 0;
  for (const Span& span : spans) {
    if (span.weight == 0) continue;
    const Key key = {span.cause, span.phase, span.thread, span.basis == Basis::kNamedSlice,
                     span.basis == Basis::kSuspended};
    if (latest == groups.end() || latest->first != key) latest = groups.try_emplace(key).first;
    latest->second.push_back(&span);
    whole += span.weight;
  }
  const Nanos smallest = std::max(kSmallestShare, whole / kSmallestShareOfWhole);

  const ShareMaker maker(view, path);
  std::vector<Share> shares;
  for (const auto& [key, group] : groups) {
    if (weight_of(group) < smallest) continue;
    for (const SpansInSlice& part : divide(view, group)) {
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
