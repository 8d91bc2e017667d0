#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string_view>
#include <vector>

#include "base/formulas/pace.h"
#include "catalog/entry.h"

namespace frameowl::catalog {

// What draws an app's frames. data/engines.txt explains the keys.
struct Engine {
  // What a thread does for a frame: it runs the app's code, prepares the drawing, or hands it to the GPU.
  enum class Stage : std::uint8_t { kNone, kLogic, kRender, kSubmit };

  explicit Engine(const Entry& source);

  // Whether only this engine has a thread of that name.
  bool is_shown_by(std::string_view thread) const;
  Stage stage_of(std::string_view thread) const;
  // The beginnings of slices' names under that key, such as "cap_slices".
  std::vector<std::string_view> slices(std::string_view key) const;

  const Entry& entry;
  std::string_view id;
  Message title;
  Demand demand = Demand::kUnknown;
  // Its frames go to a surface of its own, past Android's Views.
  bool has_own_surface = false;
  // People wait for its logic thread as for the UI thread.
  bool can_stall = false;
  // By the id of a cause, or of a culprit's form.
  std::map<std::string_view, Message> titles;
  std::map<std::string_view, Message> fixes;

 private:
  std::vector<std::string_view> signs_;
  std::vector<std::pair<std::string_view, Stage>> stages_;
};

// "logic", "render" or "submit"; empty for none.
std::string_view name_of(Engine::Stage stage);

std::span<const Engine> engines();
// For an id that the code names.
const Engine* engine_named(std::string_view id);
// The engine that a thread of this name shows, or null.
const Engine* engine_with_thread(std::string_view thread);

// Whether a thread of this name decodes or plays video, and whether it runs a game.
bool is_video_thread(std::string_view thread);
bool is_game_thread(std::string_view thread);

}  // namespace frameowl::catalog
