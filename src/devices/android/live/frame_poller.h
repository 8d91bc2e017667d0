#pragma once

#include <atomic>
#include <deque>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "devices/android/live/layer_choice.h"

namespace frameowl::devices::android {

// Follows the layer whose presents advance. One thread polls, and does nothing else while the app draws, so
// that no frame leaves a short history unread. Another calls assist().
class FramePoller {
 public:
  FramePoller(Target& target, FrameFeed feed) : target_(target), feed_(feed) {}

  // Once, before the first poll: what later answers are set against.
  void begin(Shell& shell, int sdk);
  // Returns how soon to poll again.
  Nanos poll(Shell& shell);
  // Asks what a poll's frames need before they are sent, and looks for a better layer. False if nothing was
  // due.
  bool assist(Shell& shell);
  // After the run's `end`, on one thread. Returns whether a frame is new.
  bool poll_after(Shell& shell, Nanos end);
  bool has_layer() const { return !layer_.empty(); }

 private:
  struct Polled {
    LayerDump dump;
    bool needs_histogram = false;
    bool needs_framestats = false;
  };

  LayerDump read_frames(Shell& shell);
  bool has_long_interval(const LayerDump& dump) const;
  void send_histogram(Shell& shell);
  void send(const LayerDump& dump);

  Target& target_;
  const FrameFeed feed_;
  std::string layer_;
  Nanos newest_ = 0;
  Nanos next_survey_ = 0;
  Nanos chosen_at_ = 0;
  bool has_polled_ = false;
  std::optional<Nanos> end_;
  std::atomic<bool> has_rival_ = false;

  std::mutex mutex_;
  // Not yet sent, oldest first.
  std::deque<Polled> waiting_;
  std::optional<LayerDump> to_survey_;
};

}  // namespace frameowl::devices::android
