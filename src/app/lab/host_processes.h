#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace frameowl::lab {

struct HostProcess {
  std::int64_t pid = 0;
  std::int64_t parent = 0;
  std::int64_t rss_kib = 0;
  std::string command;
};

// This computer's, as `ps` lists them.
std::vector<HostProcess> host_processes();

// Of a process and all that descend from it.
std::int64_t tree_rss_bytes(const std::vector<HostProcess>& processes, std::int64_t root);

}  // namespace frameowl::lab
