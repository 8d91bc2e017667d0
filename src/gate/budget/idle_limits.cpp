#include <algorithm>

#include "gate/budget/budget.h"

namespace frameowl::compare {
namespace {

// Empty if it can judge one.
Message why_idle(const Limit& limit, Trials runs) {
  if (limit.needs_baseline()) return say("it needs a baseline, which only a check in the terminal has");
  std::erase_if(
      runs, [&](const Trial* run) { return !limit.device.empty() && !matches(limit.device, run->device); });
  if (runs.empty()) return say("no run is of the device \"{}\"", limit.device);
  std::erase_if(runs, [&](const Trial* run) {
    return !limit.scene.empty() && (run->scene.empty() || !matches(limit.scene, run->scene));
  });
  if (runs.empty()) return say("no run has the scene \"{}\"", limit.scene);
  const auto has_it = [&](const Trial* run) { return static_cast<bool>(run->value_of(limit.name).value); };
  return std::ranges::any_of(runs, has_it) ? Message() : say("no run has measured it");
}

}  // namespace

std::vector<Message> idle_limits(const Budget& budget, const Trials& runs) {
  std::vector<Message> idle;
  for (const Limit& limit : budget.limits) {
    if (const Message why = why_idle(limit, runs); !why.empty())
      idle.push_back(
          say("The limit on `{}` in line {} applies to nothing: {}.", limit.name, limit.line, why));
  }
  return idle;
}

}  // namespace frameowl::compare
