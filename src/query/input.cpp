#include "query/input.h"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "analysis/analyze.h"

namespace frameowl::query {

Input::Input(File file, Input* before, unsigned threads)
    : file_(std::move(file)), before_(before), threads_(threads) {
  if (before != nullptr) {
    first_upid_ = before->first_upid_ + static_cast<std::int64_t>(before->run().processes.size()) + 1;
    first_utid_ = before->first_utid_ + static_cast<std::int64_t>(before->run().threads.size()) + 1;
    first_cpu_ = before->ucpu(before->run().cpus.size());
    first_track_ = before->track_of_counter(before->run().counters.size());
  }
  make_lanes();
}

const Analysis& Input::analysis() {
  if (file_.analysis == nullptr) file_.analysis = &analysis_.emplace(analyze(run(), {.threads = threads_}));
  return *file_.analysis;
}

std::optional<std::int64_t> Input::utid(ThreadId thread) const {
  return thread == kNone ? std::nullopt : std::optional(first_utid_ + 1 + thread);
}

std::optional<std::int64_t> Input::upid(ProcessId process) const {
  return process == kNone ? std::nullopt : std::optional(first_upid_ + 1 + process);
}

std::int64_t Input::track_of_thread(std::size_t thread) const {
  return first_track_ + static_cast<std::int64_t>(thread);
}

std::int64_t Input::incident_id(std::size_t app, std::size_t incident) {
  if (first_incidents_.empty()) {
    std::vector<std::int64_t> first = {
        before_ == nullptr ? 0 : before_->incident_id(before_->analysis().apps.size(), 0)};
    for (const App& each : analysis().apps) first.push_back(first.back() + std::ssize(each.incidents));
    first_incidents_ = std::move(first);
  }
  return first_incidents_[app] + static_cast<std::int64_t>(incident);
}

void Input::make_lanes() {
  std::map<std::tuple<Lane::Kind, ProcessId, std::string_view>, std::vector<Lane::Entry>> lanes;
  for (const AsyncSlice& slice : run().async_slices) {
    const std::string_view track = run().strings[slice.track != 0 ? slice.track : slice.name];
    lanes[{Lane::Kind::kAsync, slice.process, track}].push_back({{slice.start, slice.end}, slice.name});
  }
  // The layers of a process share what was expected of them.
  std::set<std::tuple<bool, ProcessId, std::int64_t>> expected;
  const auto add_frame = [&](const DisplayFrame& frame, const SurfaceFrame* surface) {
    Lane::Entry entry = {frame.actual, static_cast<StringId>(text_count()), surface,
                         surface == nullptr ? &frame : nullptr};
    extra_names_.push_back(std::to_string(frame.token));
    lanes[{Lane::Kind::kActualFrames, frame.process, "Actual Timeline"}].push_back(entry);
    if (!frame.expected || !expected.emplace(surface == nullptr, frame.process, frame.token).second) return;
    entry.span = *frame.expected;
    lanes[{Lane::Kind::kExpectedFrames, frame.process, "Expected Timeline"}].push_back(entry);
  };
  for (const SurfaceFrame& frame : run().surface_frames) add_frame(frame, &frame);
  for (const DisplayFrame& frame : run().display_frames) add_frame(frame, nullptr);

  const auto by_start = [](const Lane::Entry& a, const Lane::Entry& b) {
    return a.span.start < b.span.start;
  };
  for (auto& [key, entries] : lanes) {
    if (std::get<0>(key) != Lane::Kind::kAsync) std::stable_sort(entries.begin(), entries.end(), by_start);
    lanes_.push_back({std::get<0>(key), std::get<1>(key), std::get<2>(key), std::move(entries)});
  }
}

}  // namespace frameowl::query
