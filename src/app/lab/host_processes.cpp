#include "app/lab/host_processes.h"

#include <array>
#include <set>
#include <sstream>

#include "base/error.h"
#include "os/child_process.h"
#include "os/descriptor.h"

namespace frameowl::lab {
namespace {

std::string run_ps() {
  std::array<int, 2> ends{-1, -1};
  if (pipe(ends.data()) != 0) throw std::runtime_error("cannot make a pipe");
  const Descriptor reading(ends[0]);
  Descriptor writing(ends[1]);
  ChildProcess ps({"ps", "-A", "-ww", "-o", "pid=", "-o", "ppid=", "-o", "rss=", "-o", "args="},
                  {.output = writing.number(), .own_group = true});
  writing = Descriptor();
  std::string text;
  std::array<char, 4096> buffer{};
  for (ssize_t size = 0; (size = read(reading.number(), buffer.data(), buffer.size())) > 0;)
    text.append(buffer.data(), size);
  if (ps.wait() != 0) throw Error(Error::Kind::kUsage, say("ps failed"), say("Check that `ps -A` works."));
  return text;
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
