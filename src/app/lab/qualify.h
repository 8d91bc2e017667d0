#pragma once

#include <filesystem>
#include <functional>
#include <string>

#include "app/lab/frame_checks.h"
#include "app/lab/plan.h"
#include "app/lab/results.h"
#include "devices/ios/link/options.h"

namespace frameowl::lab {

struct Options {
  std::filesystem::path lab;
  LabPlan plan;
  devices::ios::LinkOptions link;
  // Empty takes the only iPhone.
  std::string device;
  // The path of frameowl-sim, for a simulated phone.
  std::string simulator;
  std::function<void(const Message&)> progress = [](const Message&) {};
  Formulas formulas = frameowl_formulas;
};

// Each makes one attempt in a new folder of the lab, and seals it however it ends. They throw only before
// there is a folder, or if that cannot be written.

// For one frame metric, or with an empty id for all that a Display trace can judge.
Outcome run_reference(const Options& options, const std::string& metric);
Outcome run_smoke(const Options& options);
Outcome run_rounds(const Options& options, const std::string& metric);
Outcome run_archive(const Options& options);

}  // namespace frameowl::lab
