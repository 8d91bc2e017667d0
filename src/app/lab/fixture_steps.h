#pragma once

#include <string>
#include <vector>

#include "app/lab/attempt.h"
#include "app/lab/station.h"
#include "fixture/logic/protocol.h"

// What an attempt does with the fixture. Each step opens its services, closes them, and saves what it saw.
// The first two throw as their checks in fixture_checks.h do.
namespace frameowl::lab {

struct Workload {
  std::string recipe;
  // Of steps of equal length.
  std::vector<int> levels;
  double seconds = 0;
};

// Only reads. `runs` is how many the attempt still has to make.
void guard(Station& station, Attempt& attempt, const std::string& leg, int runs);
// Ends the fixture's process, leaves a request, and launches it.
void hand_over(Station& station, Attempt& attempt, const std::string& leg, const Workload& workload);
void await_admission(Station& station, const Attempt& attempt, const std::string& leg);
// Waits for the seal if there was a launch, and copies whatever is new.
void collect(Station& station, const Attempt& attempt, const std::string& leg);

// Moves every run, and a request that was never claimed, to the fixture's archive.
void archive_runs(Station& station, Attempt& attempt);

}  // namespace frameowl::lab
