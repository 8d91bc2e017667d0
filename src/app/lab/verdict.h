#pragma once

#include <filesystem>

#include "app/lab/frame_checks.h"
#include "app/lab/results.h"
#include "model/raw_value.h"

namespace frameowl::lab {

// Runs the checks of an attempt on its files, and on nothing else, but for the rounds that it has passed.
Verdict judge(Attempt attempt, const Formulas& formulas = frameowl_formulas);

// Has a verdict only if no byte has changed, and the files still lead to the sealed one.
Outcome verify(const std::filesystem::path& folder);
// Checks the seal alone, and takes the sealed verdict's word.
Outcome read_sealed(const std::filesystem::path& folder);

RawValue to_value(const Verdict& verdict);

}  // namespace frameowl::lab
