#include "os/process_list.h"

#include <set>
#include <utility>

namespace frameowl {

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

}  // namespace frameowl
