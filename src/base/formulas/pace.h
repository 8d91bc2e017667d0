#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "base/units.h"

// When a frame is due, and when none is: the same for traces, dumps and recordings.
namespace frameowl {

// Whether an app has a frame due at all times, as a game does, or only when something changes.
enum class Demand : std::uint8_t { kUnknown, kOnChange, kAlways };

// What decides an app's pace, apart from its frames.
struct PaceRules {
  std::optional<double> target_fps;
  // Each of its frames starts with a vsync, and is due at the next.
  bool follows_display = false;
  // A decoder makes its frames.
  bool is_video = false;
  // Nothing says that it is a game, so the rate of a film is taken for one.
  bool may_be_video = false;
};

// The pace at one moment.
struct Pace {
  // kKept: the app's own. kLeast: 30 FPS, since it kept less.
  enum class Basis : std::uint8_t { kUnpaced, kTarget, kDisplay, kKept, kVideo, kLeast };

  // From one frame to when the next is due.
  Nanos interval = 0;
  // What the app usually took around then, and the display's period. Each is 0 where it is not known.
  Nanos kept = 0;
  Nanos period = 0;
  Basis basis = Basis::kUnpaced;
  // Most frames took that long, or followed an even pattern around it.
  bool is_steady = false;

  explicit operator bool() const { return basis != Basis::kUnpaced; }
  // The app is slower than this all the time.
  bool is_out_of_reach() const;
  // It is steady at a rate that does not divide the display's, so frames stay on the screen unequally long.
  bool is_uneven() const;
  // The longest that a frame may take. `shown` is for times between presents, which are whole periods.
  Nanos longest(bool shown) const;
};

// `nearby` are the frame times around the moment, in their order. `period` is 0 if it is not known.
Pace pace_of(std::span<const Nanos> nearby, Nanos period, const PaceRules& rules);

// A stretch between two frames in which the app had nothing to do.
struct Lull {
  Nanos length = 0;
  // The display's period, or a longer one at which the app draws.
  Nanos beat = 0;
  Demand demand = Demand::kOnChange;
  // It ended with a vsync that the app had asked for or with input, and not by the app's own timer.
  bool ended_by_request = false;
  // The user touched the app during it.
  bool had_input = false;
};

// Whether nothing was due in it, so that it is no frame time and makes no frame late.
bool is_rest(const Lull& lull);

}  // namespace frameowl
