#include "app/lab/host_processes.h"

#include <set>
#include <sstream>

#include "base/error.h"
#include "os/child_process.h"

namespace frameowl::lab {
namespace {

std::string run_ps() {
  const std::optional<std::string> text =
      output_of({"ps", "-A", "-ww", "-o", "pid=", "-o", "ppid=", "-o", "rss=", "-o", "args="});
  if (!text) throw Error(Error::Kind::kUsage, say("ps failed"), say("Check that `ps -A` works."));
  return *text;
}

}  // namespace

std::vector<HostProcess> host_processes() {
  std::vector<HostProcess> processes;
  std::istringstream lines(run_ps());
  for (std::string line; std::getline(lines, line);) {
    std::istringstream fields(line);
    HostProcess process;
    if (!(fields >> process.pid >> process.parent >> process.rss_kib)) continue;
    std::getline(fields >> std::ws, process.command);
    processes.push_back(process);
  }
  return processes;
}

std::int64_t tree_rss_bytes(const std::vector<HostProcess>& processes, std::int64_t root) {
  std::set<std::int64_t> tree{root};
  for (std::size_t before = 0; std::exchange(before, tree.size()) != tree.size();) {
    for (const HostProcess& process : processes) {
      if (tree.contains(process.parent)) tree.insert(process.pid);
    }
  }
  std::int64_t kib = 0;
  for (const HostProcess& process : processes) kib += tree.contains(process.pid) ? process.rss_kib : 0;
  return kib << 10;
}

}  // namespace frameowl::lab
