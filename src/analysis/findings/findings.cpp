#include "analysis/findings/findings.h"

#include <algorithm>
#include <array>

#include "analysis/findings/checks.h"
#include "base/parallel.h"

namespace frameowl {
namespace findings {
namespace {

// First what spoils every other measurement, then what the app can fix, then the platform's, then latency.
constexpr std::array kChecks = {
    check_throttling,
    check_kills,
    check_memory_pressure,
    check_unreleased_memory,
    check_hot_stacks,
    check_busy_threads,
    check_thread_bursts,
    check_memory_growth,
    check_fence_waits,
    check_frequency_under_load,
    check_frequency_after_input,
    check_little_cores,
    check_slow_buffer_calls,
    check_buffer_starvation,
    check_presentation,
    check_vsync,
    check_buffer_stuffing,
};

// Android's own apps matter less to someone who is testing another.
bool is_aside(const Finding& finding, const Scope& scope) {
  const App* app = scope.app_of(finding.process);
  return app != nullptr && app->system && app != scope.apps.front().app;
}

}  // namespace
}  // namespace findings

std::vector<Finding> find_all(const findings::Scope& scope, unsigned threads) {
  using namespace findings;
  std::array<Findings, kChecks.size()> by_check;
  parallel_for(kChecks.size(), threads, [&](std::size_t check) { kChecks[check](scope, by_check[check]); });

  Findings all;
  Findings asides;
  for (Findings& found : by_check) {
    for (Finding& finding : found) (is_aside(finding, scope) ? asides : all).push_back(std::move(finding));
  }
  all.insert(all.end(), asides.begin(), asides.end());
  return all;
}

void drop_findings_of_others(const std::vector<App>& apps, std::vector<Finding>& findings) {
  std::erase_if(findings, [&](const Finding& finding) {
    return finding.process != kNone && std::ranges::none_of(apps, [&](const App& app) {
             return std::ranges::count(app.processes, finding.process) > 0;
           });
  });
}

}  // namespace frameowl
