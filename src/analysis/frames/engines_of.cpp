#include "analysis/frames/engines_of.h"

#include <algorithm>
#include <map>

#include "base/text.h"

namespace frameowl {
namespace {

using catalog::Engine;

// Views are drawn by RenderThread, or before Android 5 inside a traversal.
bool swaps_for_views(const TraceView& view, ThreadId thread) {
  const Column<Slice>& slices = view.trace.threads[thread].slices;
  const std::vector<SliceId>& swaps = view.landmarks(thread).swaps;
  for (SliceId id = swaps.empty() ? kNone : swaps.back(); id != kNone && slices[id].finished();
       id = slices[id].parent) {
    if (view.trace.strings[slices[id].name] == "performTraversals") return true;
  }
  return view.is_render_thread(thread);
}

const Engine* engine_with_steps(const TraceView& view, ProcessId process) {
  for (const Engine& engine : catalog::engines()) {
    if (view.uses(process, engine) && !engine.entry.text("build_slices").empty()) return &engine;
  }
  return nullptr;
}

// The later of two in the catalog is built on the earlier, as React Native is on Views.
const Engine* last_engine_used(const TraceView& view, const App& app, bool with_own_surface) {
  const Engine* last = nullptr;
  for (const Engine& engine : catalog::engines()) {
    const auto uses = [&](ProcessId process) { return view.uses(process, engine); };
    if ((with_own_surface || !engine.has_own_surface) && std::ranges::any_of(app.processes, uses))
      last = &engine;
  }
  return last;
}

// The first layer's mark stands at the first poll, and is meant from the start.
std::vector<std::string_view> layers_in(const Run& run, const Surface& surface, Interval range) {
  std::vector<std::string_view> layers;
  for (const Mark& mark : run.marks) {
    if (mark.kind != "layer" || (!layers.empty() && mark.time >= range.end)) continue;
    if (mark.time <= range.start) layers.clear();
    layers.emplace_back(mark.text);
  }
  if (layers.empty() && surface.name != 0) layers.push_back(run.strings[surface.name]);
  return layers;
}

bool is_own_layer(std::string_view layer) { return contains(layer, "SurfaceView"); }

}  // namespace

const Engine* engine_of_swaps(const TraceView& view, ThreadId thread) {
  if (swaps_for_views(view, thread)) return catalog::engine_named("views");
  const std::string_view name = view.thread_name(thread);
  for (const Engine& engine : catalog::engines()) {
    if (!engine.has_own_surface || !view.uses(view.trace.threads[thread].process, engine)) continue;
    // A game may swap on any thread, but an app that has Flutter in it may also play a video.
    if (engine.stage_of(name) != Engine::Stage::kNone ||
        (engine.demand == Demand::kAlways && !catalog::is_video_thread(name)))
      return &engine;
  }
  return catalog::engine_named("other");
}

const Engine* engine_of_frame(const TraceView& view, const Frame& frame) {
  if (frame.source == FrameSource::kEngine) return engine_with_steps(view, frame.process);
  if (frame.source != FrameSource::kSwap) return nullptr;
  const Engine* const engine = engine_of_swaps(view, frame.render->thread);
  return engine->has_own_surface ? engine : nullptr;
}

const Engine* engine_that_stalls_on(const TraceView& view, ThreadId thread) {
  const ProcessId process = view.trace.threads[thread].process;
  if (process == kNone) return nullptr;
  if (!view.landmarks(thread).builds.empty()) return engine_with_steps(view, process);
  for (const Engine& engine : catalog::engines()) {
    if (engine.can_stall && view.uses(process, engine) &&
        engine.stage_of(view.thread_name(thread)) == Engine::Stage::kLogic)
      return &engine;
  }
  return nullptr;
}

const Engine* engine_of_app(const TraceView& view, const App& app) {
  if (app.frames.empty()) return last_engine_used(view, app, true);
  // One frame stands for all that its thread drew.
  std::map<ThreadId, std::pair<const Frame*, std::size_t>> by_thread;
  std::map<const Engine*, std::size_t> drawn = {{nullptr, app.frames.size()}};
  for (const Frame& frame : app.frames) {
    if (frame.source != FrameSource::kSwap && frame.source != FrameSource::kEngine) continue;
    auto& [example, count] = by_thread[(frame.render ? frame.render : frame.ui)->thread];
    example = &frame;
    ++count;
  }
  for (const auto& [thread, frames] : by_thread) {
    drawn[nullptr] -= frames.second;
    drawn[engine_of_frame(view, *frames.first)] += frames.second;
  }
  const Engine* most = nullptr;
  for (const Engine& engine : catalog::engines()) {
    // Views draw once more each frame that an engine makes for a TextureView.
    if (2 * drawn[&engine] > drawn[most] && (most == nullptr || drawn[&engine] > drawn[most])) most = &engine;
  }
  if (most == nullptr) most = last_engine_used(view, app, false);
  if (most != nullptr || view.trace.capture.is_apple) return most;
  return catalog::engine_named("views");
}

std::vector<ThreadId> stage_threads(const TraceView& view, ProcessId process, const Engine& engine) {
  std::vector<ThreadId> threads = view.trace.processes[process].threads;
  std::erase_if(threads,
                [&](ThreadId id) { return engine.stage_of(view.thread_name(id)) == Engine::Stage::kNone; });
  return threads;
}

PaceRules pace_rules_of_swaps(const TraceView& view, ThreadId thread) {
  const Engine& engine = *engine_of_swaps(view, thread);
  PaceRules rules = {view.target_fps};
  // Without scheduling data, an app that skips every other vsync may as well be at rest in it.
  rules.follows_display =
      engine.has_own_surface && engine.demand == Demand::kOnChange && !view.trace.sched_span.empty();
  if (engine.demand != Demand::kUnknown) return rules;
  const Thread& swapper = view.trace.threads[thread];
  const std::vector<ThreadId>& all = view.trace.processes[swapper.process].threads;
  const Interval drawing = {swapper.slices[view.landmarks(thread).swaps.front()].start,
                            swapper.slices[view.landmarks(thread).swaps.back()].end};
  const std::optional<StateTimes> states = view.state_times({thread, drawing});
  const auto is_of_a_game = [&](ThreadId id) { return catalog::is_game_thread(view.thread_name(id)); };
  rules.is_video = catalog::is_video_thread(view.thread_name(thread));
  // A thread that is busy most of the time may only happen to reach a film's rate.
  rules.may_be_video =
      std::ranges::none_of(all, is_of_a_game) && (!states || states->running < drawing.length() / 2);
  return rules;
}

std::string_view thread_of(const Series& series) {
  const std::string_view name = series.key.instance;
  if (name.empty() || !series.key.metric.ends_with(".cpu.thread_usage") || name == "(others)") return {};
  // In another process of the app it is ":sync/main".
  return name.starts_with(':') ? name.substr(name.find('/') + 1) : name;
}

const Engine* engine_of_presents(const Run& run, const Surface& surface) {
  for (const Series& series : run.series) {
    if (const Engine* const engine = catalog::engine_with_thread(thread_of(series))) return engine;
  }
  const std::vector<std::string_view> layers = layers_in(run, surface, {-kMaxTime, kMaxTime});
  if (layers.empty() || surface.is_display) return nullptr;
  return catalog::engine_named(std::ranges::any_of(layers, is_own_layer) ? "other" : "views");
}

void give_engine(const Engine* engine, std::vector<Incident>& incidents) {
  if (engine == nullptr) return;
  for (Incident& incident : incidents) {
    for (Share& share : incident.breakdown) {
      const Place& place = share.culprit.place;
      // Flutter may run on Android's UI thread, which a game leaves alone.
      const bool is_of_views = place.thread == "RenderThread" ||
                               (place.role == Place::Role::kUi && engine->demand != Demand::kOnChange);
      if (engine->has_own_surface ? !is_of_views : engine->stage_of(place.thread) != Engine::Stage::kNone)
        share.culprit.engine = engine;
    }
  }
}

bool draws_throughout(const Run& run, const Surface& surface, Interval range) {
  const Engine* const engine = engine_of_presents(run, surface);
  if (engine == nullptr || engine->demand == Demand::kOnChange) return false;
  const auto is_of_a_game = [](const Series& series) { return catalog::is_game_thread(thread_of(series)); };
  if (engine->demand == Demand::kUnknown && std::ranges::none_of(run.series, is_of_a_game)) return false;
  const std::vector<std::string_view> layers = layers_in(run, surface, range);
  // A game begins with a window of Views, which may have drawn a frame or two.
  return !layers.empty() && (engine->demand == Demand::kAlways || is_own_layer(layers.back()));
}

}  // namespace frameowl
