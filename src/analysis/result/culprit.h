#pragma once

#include <compare>
#include <string>
#include <vector>

#include "analysis/result/cause.h"

namespace frameowl {

namespace catalog {
struct Engine;
}

// Where in an app time went.
struct Place {
  // kHelper: a thread that only inherited RenderThread's name, as a GPU driver's do.
  enum class Role : std::uint8_t { kNowhere, kUi, kRender, kHelper, kWorker };

  Role role = Role::kNowhere;
  // Its name with numbers folded, as in "pool-*-thread-*". Empty for the UI thread.
  std::string thread;
  // Slices, then sampled functions; outermost first. Empty for unmarked code.
  std::vector<std::string> path;
  // The time is spread over many slices below the path.
  bool various = false;

  auto operator<=>(const Place&) const = default;
};
std::string_view name_of(Place::Role role);

// Who is to blame. It holds no pid, tid, address or counter, so it is the same in two runs.
struct Culprit {
  Cause cause = Cause::kUnknown;
  UiPhase phase = UiPhase::kOther;
  // How the rest hangs together: an id of the catalog's table "culprits".
  std::string form = "in";
  // The process that was called or had the CPU, the thread that was waited for, or the code that held a lock.
  std::string party;
  Place place;
  // The place that waited for `place`, if that is not on a thread of the frame.
  Place waiter;
  // Whose words and advice fit it; null for those of Android's Views. No part of its identity.
  const catalog::Engine* engine = nullptr;

  // The same in two builds too, since it leaves out line numbers. Not for people.
  std::string id() const;
  // As in "obtainView on the UI thread".
  Message text() const;
  // Those of its form or engine if they have any; else of its cause, or for work on the UI thread its phase.
  const Message& title() const;
  const Message& usual_fix() const;

  auto operator<=>(const Culprit&) const = default;
};

// Words as data, so that a recording can keep them for a reader of either language.
struct Phrase {
  // An id of the catalog's table "culprits", or if `verbatim` the text itself.
  std::string id;
  std::vector<Phrase> values;
  bool verbatim = false;

  static Phrase of(std::string_view text) { return {std::string(text), {}, true}; }
  Message text() const;
};

// Without what makes a function's or slice's name too long for a line: packages, arguments, then its middle.
std::string shortened(std::string_view name);

}  // namespace frameowl
