#pragma once

#include <deque>
#include <functional>
#include <memory>

#include "sim/traces/stage.h"

namespace frameowl::sim {

struct Vsync {
  std::int64_t token = 0;
  Nanos time = 0;
};

// One buffer on its way to the screen.
struct Picture {
  Vsync vsync;
  Nanos start = 0;
  Nanos gpu_work = 0;
  // When the GPU finished it; 0 until then.
  Nanos ready = 0;
  // What SurfaceFlinger does beyond the usual to show it.
  Script extra_composition;
  std::function<void(Nanos)> on_present;
};

// Everything after the app: vsync, the buffer queue, the GPU, SurfaceFlinger and its FrameTimeline.
// An app has one period from its vsync to finish a picture, and SurfaceFlinger the next to show it.
class Display {
 public:
  explicit Display(Stage& stage);

  // Once, at the next vsync, on the thread that dispatches it.
  void request_vsync(std::function<void(Vsync)> callback) { on_vsync_ = std::move(callback); }
  Vsync last_vsync() const { return vsync_; }

  // Steps for the thread that draws.
  void dequeue_buffer(Script& script);
  void queue_buffer(Script& script, const std::shared_ptr<Picture>& picture);

 private:
  void on_vsync(Nanos time);
  void take_buffer();
  void submit_to_gpu(const std::shared_ptr<Picture>& picture);
  Script composition(Vsync vsync);
  void present(const Picture& picture, Vsync vsync, Nanos started);
  void release_buffer();
  void count_buffers();
  std::uint32_t jank_of(const Picture& picture, std::uint32_t display_jank) const;
  std::string with_token(const char* name, Vsync vsync) const;

  Stage& stage_;
  perfetto::writer::FrameTimeline timeline_;
  Vsync vsync_;
  std::function<void(Vsync)> on_vsync_;
  std::deque<std::shared_ptr<Picture>> queued_;
  int free_buffers_ = 3;
  Latch buffer_freed_ = make_latch();
  Nanos gpu_busy_until_ = 0;
  std::int64_t fences_ = 0;
  bool composing_ = false;
  Nanos last_latch_ = 0;
  std::int64_t app_vsyncs_ = 0;
  std::int64_t compositor_vsyncs_ = 0;
};

}  // namespace frameowl::sim
