#pragma once

#include <map>
#include <string>
#include <tuple>

#include "app/batch/results.h"
#include "base/units.h"

namespace frameowl::batch {

// Snapshots of one ring overlap, and each has its clock a few nanoseconds off. An incident belongs to the
// first run that claims it.
class SeenIncidents {
 public:
  // Claims those whose cause the run knows, and tells if that is all: a later snapshot may have lost the
  // threads of a frame that it still lists.
  bool claim_known(const RunRow& run);
  // Removes those that another run has, claims the rest, and returns how many it removed.
  std::size_t drop_repeats(RunRow& run);

 private:
  struct Claim {
    Nanos end = 0;
    std::string cause;
    Interval file;
  };

  // False if another run has it.
  bool claim(const RunRow& run, const IncidentRow& incident);

  // By device, app and pid, then by start.
  std::map<std::tuple<std::string, std::string, std::int64_t>, std::map<Nanos, Claim>> claims_;
};

}  // namespace frameowl::batch
