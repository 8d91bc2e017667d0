#pragma once

#include <functional>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "app/lab/attempt.h"
#include "import/xctrace/export.h"

// Each check throws Failed.
namespace frameowl::lab {

// Frame metrics by their ids, from the times at which frames were shown.
using Formulas = std::function<std::map<std::string, double>(std::span<const Nanos>)>;

// Those of a live recording, with all the frames as one window.
std::map<std::string, double> frameowl_formulas(std::span<const Nanos> frames);

// The name of the fixture's own figure for that metric. Empty where a Display trace is no reference for it.
std::string figure_name(std::string_view metric);

// The same frames, as two sources saw them, on the phone's clock.
struct PairedFrames {
  std::vector<Nanos> display;
  std::vector<Nanos> presented;
  Nanos largest_distance = 0;
};

// Pairs all frames of the time that both cover. The clock comes from the trace alone: nothing is fitted.
PairedFrames pair_frames(const xctrace::Export& trace, const std::vector<Nanos>& presented,
                         const LabPlan& plan);

void check_frames(Attempt& attempt, const xctrace::Export& trace, const Formulas& formulas);

}  // namespace frameowl::lab
