#include "app/batch/seen_incidents.h"

#include <algorithm>
#include <cstdlib>

#include "analysis/result/cause.h"

namespace frameowl::batch {

bool SeenIncidents::claim(const RunRow& run, const IncidentRow& incident) {
  constexpr Nanos kClockError = 100 * kMicrosecond;
  // Only a trace has a pid, and with it the phone's own clock. Other files start at 0.
  if (run.pid == 0) return true;
  std::map<Nanos, Claim>& claims = claims_[{run.device, run.app, run.pid}];
  const Interval file = {run.end_ns - run.length_ns, run.end_ns};
  // A snapshot may end inside an incident, or have another typical frame. A copy of a file is a run of its
  // own.
  const auto is_same = [&](const auto& entry) {
    const Claim& other = entry.second;
    return other.file != file &&
           (std::abs(other.end - incident.end_ns) <= kClockError || other.cause == incident.cause);
  };
  if (std::any_of(claims.lower_bound(incident.start_ns - kClockError),
                  claims.upper_bound(incident.start_ns + kClockError), is_same))
    return false;
  claims.try_emplace(incident.start_ns, Claim{incident.end_ns, incident.cause, file});
  return true;
}

bool SeenIncidents::claim_known(const RunRow& run) {
  bool all = true;
  for (const IncidentRow& incident : run.incidents) {
    const bool is_known = incident.cause != info_of(Cause::kUnknown).id;
    if (is_known) claim(run, incident);
    all &= is_known;
  }
  return all;
}

std::size_t SeenIncidents::drop_repeats(RunRow& run) {
  return std::erase_if(run.incidents, [&](const IncidentRow& incident) { return !claim(run, incident); });
}

}  // namespace frameowl::batch
