#include "os/process_list.h"

#include <sstream>

#include "base/error.h"
#include "os/child_process.h"

namespace frameowl {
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

}  // namespace frameowl
