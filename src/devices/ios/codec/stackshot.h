#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "import/kdebug/capture.h"

// Every process and thread of the phone at one moment, in the kernel's format kcdata.
namespace frameowl::devices::ios {

constexpr std::size_t kMaxStackshot = 64 << 20;

struct Stackshot {
  struct Thread {
    std::uint64_t id = 0;
    std::string name;
    bool is_main = false;
    // Return addresses, the innermost first.
    std::vector<std::uint64_t> stack;
  };
  struct Wait {
    std::uint64_t owner = 0;
    std::uint64_t waiter = 0;
    int kind = 0;
  };
  struct Task {
    std::int64_t pid = -1;
    std::string name;
    std::vector<kdebug::Image> images;
    // Only if it is not the system's.
    std::optional<kdebug::Image> shared_cache;
    std::vector<Thread> threads;
    std::vector<Wait> waits;
  };

  std::vector<Task> tasks;
  std::optional<kdebug::Image> shared_cache;
};

bool is_stackshot(std::string_view bytes);
Stackshot read_stackshot(std::string_view bytes);

}  // namespace frameowl::devices::ios
