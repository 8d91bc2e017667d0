#pragma once

#include <string_view>
#include <vector>

#include "app/lab/round.h"

// Each check throws Failed.
namespace frameowl::lab {

// All of one round, from 1, with its guards and its run.
std::vector<Figure> check_round(const Attempt& attempt, int number);
// Counts it, if it passes.
void check_next_round(Attempt& attempt);
void check_baseline(const Attempt& attempt);
// That the round's guards came long enough after the leg before, and found its files.
void check_interval(const Attempt& attempt, int number);

// The parts of check_round() that look at the samples. This one returns the count of valid ones.
int check_coverage(const Round& round, const LabPlan& plan);
// Returns the rate.
double check_gauge_source(const Round& round, const LabPlan& plan);
void check_soundness(const Round& round);
// `direction` is "up", "down" or empty. Returns each step's mean.
std::vector<double> check_response(const Round& round, std::string_view direction, const LabPlan& plan);

}  // namespace frameowl::lab
