#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

// Sizes are in bytes, and missing where the text does not give them.
namespace frameowl::dumpsys {

struct ProcessMemory {
  std::optional<std::int64_t> pss;
  std::optional<std::int64_t> swap_pss;
  // Private dirty and private clean pages: the USS.
  std::optional<std::int64_t> unique;
  std::optional<std::int64_t> java_heap;
  std::optional<std::int64_t> native_heap;
  std::optional<std::int64_t> code;
  std::optional<std::int64_t> stack;
  std::optional<std::int64_t> graphics;
};

// `dumpsys meminfo PID`.
ProcessMemory parse_meminfo(std::string_view text);

// A line such as "VmRSS:  1234 kB" of /proc/meminfo or /proc/PID/status. `label` includes the colon.
std::optional<std::int64_t> labelled_size(std::string_view text, std::string_view label);

// `dumpsys gpu --gpumem`, from Android 12. A process that a snapshot does not list has none.
std::optional<std::int64_t> parse_gpu_memory(std::string_view text, std::int64_t pid);

}  // namespace frameowl::dumpsys
