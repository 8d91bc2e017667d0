#include "sim/traces/app.h"

#include <fmt/core.h>

#include "sim/traces/launch.h"
#include "sim/traces/noise.h"

namespace frameowl::sim {
namespace {

// Smooth frames after each jank. The pause after a fling drains the buffers that the jank left queued.
constexpr int kFramesAfterJank = 2;
constexpr Nanos kPause = 300 * kMillisecond;

}  // namespace

SimApp::SimApp(Stage& stage, Display& display, Scene& truth)
    : stage_(stage), display_(display), truth_(truth) {
  if (stage.options.playback) {
    for (const Cue& cue : stage.options.playback->cues) add_cue(cue);
    return;
  }
  plans_.resize(std::max(stage.options.smooth_frames, 1));
  plans_.back().ends_fling = true;
  for (const Jank& jank : stage.options.janks) {
    plans_.resize(plans_.size() + stage.options.frames_before_jank);
    plans_.push_back({jank});
    plans_.resize(plans_.size() + kFramesAfterJank);
    plans_.back().ends_fling = true;
  }
}

void SimApp::start() {
  if (const std::optional<Playback>& playback = stage_.options.playback) {
    // So that work takes as long as it is meant to.
    stage_.frequency_pinned = true;
    stage_.machine.after(playback->span.length(), [this] { stage_.over = true; });
    start_app_noise(stage_);
    await_cue();
    return;
  }
  stage_.machine.after(10 * kMillisecond, [this] {
    if (!stage_.options.cold_start) {
      start_drawing();
      return;
    }
    truth_.startup = Interval{stage_.machine.now(), 0};
    launch_app(stage_, [this](Machine&) { start_drawing(); });
  });
}

void SimApp::start_drawing() {
  start_app_noise(stage_);
  if (stage_.options.drawing == Drawing::kGame) {
    game_frame();
  } else {
    request_frame();
  }
}

void SimApp::add_cue(const Cue& cue) {
  plans_.push_back({cue.cost > 0 ? std::optional(Jank{cue.cause}) : std::nullopt, false, cue.cost,
                    cue.cpu_work, cue.gpu_work});
  cues_.push_back(cue);
  if (lacks_cue_) await_cue();
}

void SimApp::await_cue() {
  lacks_cue_ = cues_.empty();
  if (lacks_cue_) return;
  const Cue cue = cues_.front();
  cues_.pop_front();
  stage_.machine.after(std::max<Nanos>(0, cue.vsync - cue.period / 2 - stage_.machine.now()), [this, cue] {
    stage_.period = cue.period;
    request_frame();
  });
}

SimApp::Frame SimApp::next_frame(Vsync vsync) {
  Frame frame;
  frame.trouble.usual_work = stage_.percent(26);
  frame.picture->vsync = vsync;
  frame.picture->start = stage_.machine.now();
  if (const FramePlan& plan = plans_[truth_.frames++]; plan.jank) plant_jank(plan, frame);
  frame.picture->gpu_work = stage_.percent(12) + frame.trouble.gpu_work;
  frame.picture->extra_composition.append(frame.trouble.in_composition);
  return frame;
}

void SimApp::plant_jank(const FramePlan& plan, Frame& frame) {
  const Jank& jank = *plan.jank;
  const Nanos cost = plan.cost ? *plan.cost : stage_.percent(240);
  truth_.planted.push_back(
      {jank, {stage_.machine.now(), 0}, cost, plant(jank.cause, cost, stage_, frame.trouble)});
  if (jank.also) plant(*jank.also, cost * 2 / 5, stage_, frame.trouble);
  frame.picture->on_present = [this, index = truth_.planted.size() - 1](Nanos shown) {
    truth_.planted[index].span.end = shown;
  };
}

void SimApp::request_frame() {
  display_.request_vsync([this](Vsync vsync) {
    if (stage_.options.drawing == Drawing::kGame) return game_frame();
    stage_.machine.post(*stage_.app.ui, Script().then([this, vsync](Machine&) { do_frame(vsync); }));
  });
}

void SimApp::after_frame(const FramePlan& plan) {
  if (!plan.ends_fling) {
    request_frame();
    return;
  }
  stage_.machine.after(stage_.dice.about(kPause), [this] {
    stage_.over = truth_.frames == plans_.size();
    if (!stage_.over) request_frame();
  });
}

void SimApp::do_frame(Vsync requested) {
  // A frame that starts over a period late aims at the latest vsync instead.
  const Vsync vsync = display_.last_vsync();
  const bool has_ids = stage_.has_timeline();
  if (!stage_.options.playback) after_frame(plans_[truth_.frames]);
  Frame frame = next_frame(vsync);
  if (stage_.options.playback) await_cue();
  Trouble& trouble = frame.trouble;
  const Nanos work = trouble.usual_work;

  Script ui;
  ui.begin(has_ids ? fmt::format("Choreographer#doFrame {}", requested.token) : "Choreographer#doFrame");
  const bool resynced = has_ids && vsync.token != requested.token;
  if (resynced) {
    const double left_ms = to_ms(vsync.time + stage_.period - stage_.machine.now());
    ui.begin(fmt::format("Choreographer#doFrame - resynced to {} in {:.1f}ms", vsync.token, left_ms));
  }
  ui.append(trouble.before_work).slice("input", work / 10).slice("animation", work * 3 / 10);
  ui.begin("traversal").begin("layout").run(work * 6 / 10).append(trouble.after_work);
  add_small_hitch(stage_, ui);
  ui.append(trouble.in_layout).end().begin("draw").slice("Record View#draw()", stage_.percent(3));

  const Latch synced = make_latch();
  Script render = draw_frame(frame, synced);
  if (has_ids) ui.begin("postAndWait");
  ui.post(*stage_.app.render, render).wait(synced).end(3 + int{has_ids} + int{resynced});
  stage_.machine.do_next(ui);
}

Script SimApp::draw_frame(Frame& frame, const Latch& synced) {
  Script render;
  render.begin(stage_.has_timeline() ? fmt::format("DrawFrames {}", frame.picture->vsync.token)
                                     : "DrawFrame");
  render.slice("syncFrameState", stage_.percent(2)).open(synced);
  display_.dequeue_buffer(render.begin("dequeueBuffer").run(30 * kMicrosecond));
  render.append(frame.trouble.in_dequeue).end();
  render.begin("flush commands").run(stage_.percent(11)).append(frame.trouble.in_render).end();
  display_.queue_buffer(render.begin("eglSwapBuffersWithDamageKHR"), frame.picture);
  render.end(2);
  if (truth_.startup && truth_.frames == 1) {
    render.then([this](Machine& machine) {
      truth_.startup->end = machine.now();
      finish_launch(stage_);
    });
  }
  return render;
}

void SimApp::load_game_frame(Frame& frame) {
  GameLoad load = stage_.options.game;
  if (stage_.options.playback) {
    load.cpu_work = plans_[truth_.frames - 1].cpu_work;
    load.gpu_work = plans_[truth_.frames - 1].gpu_work;
  }
  const auto nearly = [&](Nanos work) { return work + stage_.dice.between(-work / 50, work / 50); };
  // Rendering and the swap take the rest.
  if (load.cpu_work > 0)
    frame.trouble.usual_work = std::max<Nanos>(0, nearly(load.cpu_work) - stage_.period / 6);
  if (load.gpu_work > 0) frame.picture->gpu_work = nearly(load.gpu_work) + frame.trouble.gpu_work;
}

void SimApp::keep_cap(Script& loop) {
  const double fps = stage_.options.game.cap_fps;
  if (fps <= 0) return;
  const Nanos now = stage_.machine.now();
  if (next_start_ > now) loop.sleep(next_start_ - now);
  next_start_ = std::max(next_start_, now) + static_cast<Nanos>(kSecond / fps);
}

// Without a cap a game draws as fast as it gets buffers, so the wait for one is what paces it.
void SimApp::game_frame() {
  const bool cued = stage_.options.playback.has_value();
  if (!cued) stage_.over = truth_.frames == plans_.size();
  if (stage_.over) return;
  Frame frame = next_frame(display_.last_vsync());
  load_game_frame(frame);
  if (cued) await_cue();
  Trouble& trouble = frame.trouble;
  Script loop;
  keep_cap(loop);
  loop.append(trouble.before_work).begin("Update").run(trouble.usual_work).append(trouble.after_work);
  add_small_hitch(stage_, loop);
  loop.append(trouble.in_layout).end().begin("Render");
  display_.dequeue_buffer(loop.begin("dequeueBuffer").run(30 * kMicrosecond));
  loop.append(trouble.in_dequeue).end().run(stage_.percent(15)).append(trouble.in_render).end();
  display_.queue_buffer(loop.begin("eglSwapBuffers"), frame.picture);
  loop.end().then([this, cued](Machine& machine) {
    if (truth_.startup && truth_.frames == 1) {
      truth_.startup->end = machine.now();
      finish_launch(stage_);
    }
    if (!cued) game_frame();
  });
  stage_.machine.post(*stage_.app.render, loop);
}

}  // namespace frameowl::sim
