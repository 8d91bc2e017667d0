#include "analysis/app_list.h"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/apply_permutation.hpp>
#include <boost/algorithm/string/predicate.hpp>
#include <map>
#include <numeric>

#include "analysis/app_identity.h"
#include "analysis/frames/frame_sources.h"
#include "analysis/frames/frame_times.h"
#include "analysis/frames/latches.h"
#include "analysis/frames/pace_judge.h"
#include "analysis/frames/startups.h"
#include "base/error.h"
#include "base/parallel.h"

namespace frameowl {
namespace {

// A frame is large and the list nearly in order, so each is moved at most once.
template <class Key>
void sort_frames(std::vector<Frame>& frames, const Key& key) {
  std::vector<std::size_t> order(frames.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::size_t at) { return key(frames[at]); });
  boost::algorithm::apply_permutation(frames, order);
}

void apply_target(const TraceView& view, std::vector<Frame>& frames) {
  sort_frames(frames, [](const Frame& frame) { return frame.span.start; });
  measure_frame_times(view, frames);
  std::vector<Frame*> all(frames.size());
  std::ranges::transform(frames, all.begin(), [](Frame& frame) { return &frame; });
  hold_to_target(all, *view.target_fps, [&](const Frame& frame) {
    const bool has_own = frame.source == FrameSource::kChoreographer && frame.deadline;
    const Nanos own = has_own && !frame.pace ? *frame.deadline - *frame.due : frame.pace.period;
    return view.vsync.period_at(frame.span.start).value_or(own);
  });
}

std::vector<Frame> find_frames(const TraceView& view, const TimelineFrames& timeline, ProcessId process) {
  const std::vector<UiFrame> ui_frames = find_ui_frames(view, process);
  std::vector<Frame> frames = view.trace.surface_frames.empty()
                                  ? choreographer_frames(view, process, ui_frames)
                                  : timeline.of(process, ui_frames);
  std::ranges::copy(engine_frames(view, process), std::back_inserter(frames));
  std::ranges::copy(swap_frames(view, process, frames), std::back_inserter(frames));
  // Where a ring begins, some of a frame's slices are gone.
  std::erase_if(frames, [&](const Frame& frame) {
    return frame.source != FrameSource::kTimeline && view.is_before_slices(frame.span.start);
  });
  judge_by_latches(view, frames);
  if (view.target_fps) apply_target(view, frames);
  return frames;
}

template <class Item>
void move_to_end(std::vector<Item>& from, std::vector<Item>& to) {
  std::ranges::move(from, std::back_inserter(to));
}

// An app without processes comes from a dump or a recording, which names only those that draw.
bool is_drawing(const App& app) { return !app.frames.empty() || app.processes.empty(); }

// The trace was recorded for it: it was launched, profiled, or named in the config.
bool is_under_test(const Run& trace, const App& app) {
  const auto is_own = [&](const HeapSite& site) {
    return std::ranges::count(app.processes, site.process) > 0;
  };
  // Android Studio's profiler sees no other process.
  const bool is_alone =
      trace.processes.size() == 1 && trace.sched_span.empty() &&
      (trace.observed.contains(Source::kStacks) || trace.observed.contains(Source::kSlices));
  return is_alone || !app.startups.empty() || std::ranges::count(trace.capture.atrace_apps, app.name) > 0 ||
         std::ranges::any_of(trace.profile.heap_sites, is_own);
}

}  // namespace

std::vector<App> find_apps(const TraceView& view, Interval window, unsigned threads) {
  const TimelineFrames timeline(view);
  const std::vector<Launch> launches = find_launches(view);
  std::vector<App> by_process(view.trace.processes.size());
  parallel_for(by_process.size(), threads, [&](std::size_t process) {
    App& app = by_process[process];
    app.frames = find_frames(view, timeline, process);
    identify_app(view, process, app);
    app.startups = find_startups(view, launches, process, app.name);
    std::erase_if(app.startups, [&](const Startup& startup) { return !window.contains(startup.start); });
  });

  std::map<std::pair<std::int64_t, std::string>, App> merged;
  for (App& app : by_process) {
    const auto [entry, is_new] = merged.try_emplace({app.pid, app.name});
    App& same = entry->second;
    if (is_new) {
      same = std::move(app);
    } else {
      move_to_end(app.processes, same.processes);
      move_to_end(app.frames, same.frames);
      move_to_end(app.startups, same.startups);
    }
  }
  std::vector<App> apps;
  apps.reserve(merged.size());
  for (auto& [key, app] : merged) {
    sort_frames(app.frames, [&](const Frame& frame) {
      return std::pair(frame.span.start, view.trace.strings[frame.layer]);
    });
    std::ranges::stable_sort(app.startups, {}, &Startup::start);
    apps.push_back(std::move(app));
  }
  return apps;
}

bool is_named(const App& app, std::string_view wanted) {
  return (app.pid != 0 && std::to_string(app.pid) == wanted) || boost::iequals(app.name, wanted);
}

void select_apps(std::vector<App>& apps, std::string_view wanted) {
  const auto is_exact = [&](const App& app) { return is_named(app, wanted); };
  // A trace without process names has only the last 15 characters of a package.
  const auto is_like = [&](const App& app) {
    return (app.has_ui_thread || is_drawing(app)) && !app.name.empty() &&
           (boost::icontains(app.name, wanted) || (app.name.size() == 15 && wanted.ends_with(app.name)));
  };
  const bool has_exact = std::ranges::any_of(apps, is_exact);
  if (!has_exact && std::ranges::none_of(apps, is_like)) {
    std::vector<Message> drawing;
    for (const App& app : apps) {
      if (is_drawing(app) && !app.name.empty())
        drawing.emplace_back(app.pid == 0 ? app.name : fmt::format("{} ({})", app.name, app.pid));
    }
    throw Error(Error::Kind::kUsage, say("the file has no app \"{}\"", wanted),
                drawing.empty() ? say("Leave out --app to see what it has.")
                                : say("Give the name or pid of one of these: {}.", say_joined(drawing)));
  }
  std::erase_if(apps, [&](const App& app) { return has_exact ? !is_exact(app) : !is_like(app); });
}

bool is_worth_listing(const Run& trace, const App& app) {
  return !app.frames.empty() || !app.incidents.empty() || !app.notes.empty() || is_under_test(trace, app);
}

void order_apps(const Run& trace, std::vector<App>& apps) {
  std::ranges::stable_sort(apps, {}, [&](const App& app) {
    const bool under_test = is_under_test(trace, app);
    const Nanos lost =
        std::accumulate(app.incidents.begin(), app.incidents.end(), Nanos{0},
                        [](Nanos sum, const Incident& incident) { return sum + incident.lost; });
    // Of several processes of the app under test, the one with the most trouble is the one to look at.
    const auto drawn = static_cast<std::int64_t>(app.frames.size());
    return std::tuple(app.system, !under_test, under_test ? -lost : -drawn, -lost, -drawn);
  });
}

}  // namespace frameowl
