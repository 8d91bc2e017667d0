#include "sim/traces/display.h"

namespace frameowl::sim {
namespace {

namespace writer = perfetto::writer;

constexpr const char* kLayer = "com.example.owl/com.example.owl.MainActivity#42";

// An app's tokens are even and SurfaceFlinger's odd.
std::int64_t display_token(Vsync vsync) { return vsync.token + 1; }

}  // namespace

Display::Display(Stage& stage)
    : stage_(stage), timeline_(stage.trace.frame_timeline()), vsync_{1000, stage.machine.now()} {
  if (const std::optional<Playback>& playback = stage.options.playback; playback && playback->first_token) {
    vsync_.token = *playback->first_token;
    timeline_.skip_cookies(vsync_.token);
  }
  stage.machine.after(stage.period, [this, next = vsync_.time + stage.period] { on_vsync(next); });
}

void Display::on_vsync(Nanos time) {
  Machine& machine = stage_.machine;
  vsync_ = {vsync_.token + 2, time};
  if (stage_.over && queued_.empty()) return;
  machine.after(time + stage_.period - machine.now(),
                [this, next = time + stage_.period] { on_vsync(next); });

  const bool compose = !composing_ && !queued_.empty();
  if (!compose && !on_vsync_) return;
  composing_ |= compose;
  Script dispatch;
  dispatch.run(stage_.dice.about(15 * kMicrosecond));
  dispatch.then([this, compose, vsync = vsync_, callback = std::exchange(on_vsync_, nullptr)](Machine& on) {
    if (callback) {
      on.record().counter("VSYNC-app", ++app_vsyncs_ % 2);
      callback(vsync);
    }
    if (!compose) return;
    on.record().counter("VSYNC-sf", ++compositor_vsyncs_ % 2);
    Script job = composition(vsync);
    on.post(*stage_.system.surfaceflinger, job);
  });
  machine.post(*stage_.system.vsync, dispatch);
}

void Display::dequeue_buffer(Script& script) {
  script.then([this](Machine&) { take_buffer(); });
}

void Display::take_buffer() {
  if (--free_buffers_ >= 0) return;
  buffer_freed_ = make_latch();
  stage_.machine.do_next(Script().wait(buffer_freed_));
}

void Display::release_buffer() {
  Script callback;
  callback.run(20 * kMicrosecond).then([this](Machine& on) {
    ++free_buffers_;
    on.open(buffer_freed_);
  });
  stage_.machine.post(*stage_.app.binder, callback);
}

void Display::queue_buffer(Script& script, const std::shared_ptr<Picture>& picture) {
  script.begin("queueBuffer").run(stage_.percent(1));
  script.then([this, picture](Machine&) { submit_to_gpu(picture); }).end();
}

void Display::submit_to_gpu(const std::shared_ptr<Picture>& picture) {
  Machine& machine = stage_.machine;
  const std::string fence = std::to_string(fences_++);
  machine.record().begin("Trace GPU completion fence " + fence);
  machine.record().end();
  queued_.push_back(picture);
  count_buffers();

  gpu_busy_until_ = std::max(gpu_busy_until_, machine.now()) + picture->gpu_work;
  const Latch signalled = make_latch();
  machine.after(gpu_busy_until_ - machine.now(), [&machine, picture, signalled] {
    picture->ready = machine.now();
    machine.open(signalled);
  });
  machine.post(*stage_.app.gpu_completion,
               Script().begin("waiting for GPU completion " + fence).wait(signalled).end());
}

void Display::count_buffers() {
  if (!stage_.options.game.counts_buffers) return;
  stage_.trace.at(stage_.machine.now(), 0, stage_.system.surfaceflinger->task)
      .counter(std::string("BufferTX - SurfaceView[") + kLayer + "]", std::ssize(queued_));
}

std::string Display::with_token(const char* name, Vsync vsync) const {
  return name + (" " + std::to_string(display_token(vsync)));
}

Script Display::composition(Vsync vsync) {
  const bool modern = stage_.has_timeline();
  const Nanos started = stage_.machine.now();
  const std::shared_ptr<Picture> picture = queued_.front();
  Script script;
  script.slice(modern ? with_token("commit", vsync) : "onMessageInvalidate", stage_.percent(2));
  if (picture->ready != 0 && picture->ready <= vsync.time) {
    queued_.pop_front();
    count_buffers();
    script.begin(modern ? with_token("composite", vsync) : "onMessageRefresh").run(stage_.percent(5));
    script.append(picture->extra_composition).end();
    script.then([this, picture, vsync, started](Machine&) { present(*picture, vsync, started); });
  }
  script.then([this](Machine&) { composing_ = false; });
  return script;
}

// As SurfaceFlinger judges a picture that is shown late.
std::uint32_t Display::jank_of(const Picture& picture, std::uint32_t display_jank) const {
  Nanos deadline = picture.vsync.time + stage_.period;
  std::uint32_t jank = display_jank == writer::kNoJank ? 0 : display_jank;
  if (deadline <= last_latch_) {
    jank |= writer::kBufferStuffing;
    deadline = last_latch_ + stage_.period;
  }
  if (picture.ready > deadline) jank |= writer::kAppDeadlineMissed;
  return jank != 0 ? jank : writer::kCompositorScheduling;
}

void Display::present(const Picture& picture, Vsync vsync, Nanos started) {
  const Nanos period = stage_.period;
  const Nanos shown = vsync_.time + period;
  writer::TimelineFrame screen{stage_.system.surfaceflinger->task.pid,
                               display_token(vsync),
                               Interval{vsync.time, vsync.time + period},
                               {started, shown}};
  if (shown > screen.expected->end) {
    screen.present = writer::Present::kLate;
    screen.jank = writer::kCompositorCpuDeadlineMissed;
  }
  writer::TimelineFrame surface{stage_.app.ui->task.pid,
                                picture.vsync.token,
                                Interval{picture.vsync.time, picture.vsync.time + period},
                                {picture.start, picture.ready}};
  surface.layer = std::string("TX - ") + kLayer;
  surface.display_token = screen.token;
  if (shown > surface.expected->end + period) {
    surface.present = writer::Present::kLate;
    surface.jank = jank_of(picture, screen.jank);
  }
  if (stage_.has_timeline()) timeline_.display_frame(screen);
  if (stage_.options.drawing == Drawing::kViews) timeline_.surface_frame(surface);

  // The picture that was on the screen until now.
  if (std::exchange(last_latch_, vsync.time) != 0) release_buffer();
  if (picture.on_present) picture.on_present(shown);
}

}  // namespace frameowl::sim
