#pragma once

#include <string>
#include <vector>

#include "sim/traces/stage.h"

namespace frameowl::sim {

// What goes wrong in one frame, as steps for the places where it shows.
struct Trouble {
  // The usual work of the UI thread (or of a game's update), which lies between the next two.
  Nanos usual_work = 0;
  Script before_work;
  Script after_work;
  Script in_layout;
  Script in_dequeue;
  Script in_render;
  Script in_composition;
  Nanos gpu_work = 0;
};

// Adds what makes a frame lose `cost` to `cause`, and returns the names by which to recognise it.
std::vector<std::string> plant(Cause cause, Nanos cost, Stage& stage, Trouble& trouble);

}  // namespace frameowl::sim
