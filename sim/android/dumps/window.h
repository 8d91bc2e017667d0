#pragma once

#include <cmath>
#include <optional>
#include <string>
#include <vector>

#include "sim/android/dumps/dumps.h"

namespace frameowl::sim::android {

// The app's window, which is made anew each time that the app comes to the front.
struct Window {
  explicit Window(Phone& phone) : now(phone.now()), phase(phone.app().at(now)) {
    const std::vector<Phase> changes = phone.app().state_changes({0, now + 1});
    made = changes.empty() ? 0 : changes.back().start;
    first_layer_id = 100 + 100 * static_cast<int>(changes.size());
  }

  bool exists() const { return phase.state == AppState::kForeground; }
  bool has_surface_view() const { return phase.conditions.surface_view > 0; }
  Nanos refresh_period() const { return std::llround(kSecond / phase.conditions.refresh_hz); }

  Nanos now;
  Phase phase;
  Nanos made = 0;
  int first_layer_id = 0;
};

// Even a still screen was drawn once.
std::vector<Nanos> last_frames(const AppModel& app, const Window& window, std::size_t count);

// From the vsync at which a window's frame was due, to the end of its drawing. An app that is drawing owes
// each frame from the refresh after the last one; after a pause it owes none.
Interval drawing_of(const AppModel& app, std::optional<Nanos> shown_before, Nanos shown, Nanos period);

// The answer to `--frametimeline -all`, in which `layer` has the app's frames.
std::string frame_timeline(Phone& phone, const Window& window, const std::string& layer);

}  // namespace frameowl::sim::android
