#pragma once

#include "sim/traces/display.h"
#include "sim/traces/trouble.h"

namespace frameowl::sim {

// The app: it draws the frames that the options ask for, and notes the truth about them in a Scene.
class SimApp {
 public:
  SimApp(Stage& stage, Display& display, Scene& truth);

  void start();
  // To a playback, after its last.
  void add_cue(const Cue& cue);

 private:
  struct FramePlan {
    std::optional<Jank> jank;
    bool ends_fling = false;
    // Of the jank; without it, over two periods.
    std::optional<Nanos> cost;
    // Of a game's cue.
    Nanos cpu_work = 0;
    Nanos gpu_work = 0;
  };
  struct Frame {
    Trouble trouble;
    std::shared_ptr<Picture> picture = std::make_shared<Picture>();
  };

  void start_drawing();
  Frame next_frame(Vsync vsync);
  void plant_jank(const FramePlan& plan, Frame& frame);
  void await_cue();

  void request_frame();
  void do_frame(Vsync requested);
  Script draw_frame(Frame& frame, const Latch& synced);
  void after_frame(const FramePlan& plan);
  void game_frame();
  void load_game_frame(Frame& frame);
  void keep_cap(Script& loop);

  Stage& stage_;
  Display& display_;
  Scene& truth_;
  std::vector<FramePlan> plans_;
  // When a capped game may start its next frame.
  Nanos next_start_ = 0;
  std::deque<Cue> cues_;
  bool lacks_cue_ = false;
};

}  // namespace frameowl::sim
