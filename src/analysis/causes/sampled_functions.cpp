#include "analysis/causes/sampled_functions.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "analysis/apple/wait_kinds.h"
#include "base/text.h"

namespace frameowl {
namespace {

constexpr std::size_t kMostFunctions = 3;

// Java and Kotlin are told by their package, and native code by being loaded from the app's own file.
bool is_apps_code(const Run& run, const StackNode& node) {
  if (run.capture.is_apple) return apple::is_own_code(run, node);
  const std::string_view library = run.strings[node.library];
  const std::string_view function = run.strings[node.function];
  for (const std::string_view package :
       {"android.", "androidx.", "com.android.", "dalvik.", "java.", "kotlin", "libcore.", "sun.", "std::"}) {
    if (function.starts_with(package)) return false;
  }
  const bool is_java = contains(function, ".") && !contains(function, "::") && !library.ends_with(".so");
  return is_java || library.starts_with("base.") || contains(library, ".apk");
}

// Narrows `stacks` to the heaviest branch for as long as that has `needed` of them, and gives its depth.
std::size_t follow_heaviest(std::vector<const SampledStack*>& stacks, std::size_t needed) {
  for (std::size_t depth = 0;; ++depth) {
    std::map<StringId, std::size_t> counts;
    for (const SampledStack* stack : stacks) {
      if (depth < stack->size()) ++counts[(*stack)[depth]->function];
    }
    const auto most = std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; });
    if (most == counts.end() || most->second < needed) return depth;
    std::erase_if(stacks, [&](const SampledStack* stack) {
      return depth >= stack->size() || (*stack)[depth]->function != most->first;
    });
  }
}

const SampledStack& on_hottest_line(const std::vector<const SampledStack*>& stacks, std::size_t level) {
  std::map<std::uint32_t, std::size_t> counts;
  for (const SampledStack* stack : stacks) ++counts[(*stack)[level]->line];
  return **std::ranges::max_element(stacks, {},
                                    [&](const SampledStack* stack) { return counts[(*stack)[level]->line]; });
}

// A library's function is named with the innermost of the app's that led to it, else with its caller in
// another library.
void name_function(const Run& run, std::span<const StackNode* const> callers, Share& share) {
  auto context = std::find_if(callers.rbegin(), callers.rend(),
                              [&](const StackNode* node) { return is_apps_code(run, *node); });
  if (context == callers.rend()) {
    context = std::find_if(callers.rbegin(), callers.rend(),
                           [&](const StackNode* node) { return node->library != callers.back()->library; });
  }
  std::vector<std::string>& path = share.culprit.place.path;
  path.clear();
  if (context != callers.rend() && context != callers.rbegin())
    path.push_back(function_label(run, **context));
  path.push_back(function_label(run, *callers.back()));
  for (const StackNode* node : callers) share.stack.push_back(function_label(run, *node));
}

}  // namespace

std::string function_label(const Run& run, const StackNode& node) {
  const std::string_view path = run.strings[node.file];
  if (path.empty() || node.line == 0) return std::string(run.strings[node.function]);
  return fmt::format("{} ({}:{})", run.strings[node.function], path.substr(path.rfind('/') + 1), node.line);
}

std::vector<SampledStack> stacks_during(const Run& run, const Work& work) {
  const std::vector<StackSample>& samples = run.profile.samples;
  std::vector<SampledStack> stacks;
  for (auto sample = std::ranges::lower_bound(samples, work.span.start, {}, &StackSample::time);
       sample != samples.end() && sample->time < work.span.end; ++sample) {
    if (sample->thread != work.thread) continue;
    SampledStack& stack = stacks.emplace_back();
    for (StackId id = sample->stack; id != kNone; id = run.profile.stacks[id].caller) {
      const StackNode& node = run.profile.stacks[id];
      if (node.function != 0 && !contains(run.strings[node.library], "kernel")) stack.push_back(&node);
    }
    std::ranges::reverse(stack);
  }
  return stacks;
}

std::vector<Share> divide_by_function(const TraceView& view, Share share, const SpansInSlice& part) {
  std::vector<Share> shares;
  std::vector<SampledStack> stacks;
  const bool ran = share.culprit.cause == Cause::kUiWork || share.culprit.cause == Cause::kRenderWork;
  // An iPhone's signposts are few and wide, so the functions in one still say more.
  const bool is_unmarked = part.context == 0 || view.trace.capture.is_apple;
  if (ran && share.culprit.form == "in" && is_unmarked && !view.trace.profile.samples.empty()) {
    for (const PathSpan* span : part.spans)
      std::ranges::move(stacks_during(view.trace, {span->thread, span->time}), std::back_inserter(stacks));
  }
  std::vector<const SampledStack*> left(stacks.size());
  std::ranges::transform(stacks, left.begin(), [](const SampledStack& stack) { return &stack; });
  // One sample among several is chance.
  const std::size_t needed = std::max(std::min<std::size_t>(2, stacks.size()), (stacks.size() + 3) / 4);
  const double each =
      stacks.empty() ? 0 : static_cast<double>(share.lost) / static_cast<double>(stacks.size());
  while (!left.empty() && shares.size() < kMostFunctions) {
    std::vector<const SampledStack*> taken = left;
    const std::size_t depth = follow_heaviest(taken, needed);
    if (depth == 0) break;
    std::erase_if(left, [&](const SampledStack* stack) { return std::ranges::binary_search(taken, stack); });
    Share named = share;
    name_function(view.trace, std::span(on_hottest_line(taken, depth - 1)).first(depth), named);
    named.culprit.place.various = false;
    if (!left.empty()) named.lost = static_cast<Nanos>(each * static_cast<double>(taken.size()));
    named.details.push_back(
        {"sampled", {Phrase::of(std::to_string(taken.size())), Phrase::of(std::to_string(stacks.size()))}});
    share.lost -= named.lost;
    shares.push_back(std::move(named));
  }
  if (!shares.empty() && part.labels.empty()) share.culprit.form = "other-functions";
  if (share.lost > 0) shares.push_back(std::move(share));
  return shares;
}

}  // namespace frameowl
