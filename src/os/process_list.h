#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace frameowl {

struct HostProcess {
  std::int64_t pid = 0;
  std::int64_t parent = 0;
  std::int64_t rss_kib = 0;
  // On Windows, the program's name alone.
  std::string command;
};

// This computer's.
std::vector<HostProcess> host_processes();

// Of a process and all that descend from it.
std::int64_t tree_rss_bytes(const std::vector<HostProcess>& processes, std::int64_t root);

}  // namespace frameowl
