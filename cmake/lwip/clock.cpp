#include <lwip/sys.h>

#include <chrono>

u32_t sys_now() {
  const auto now = std::chrono::steady_clock::now().time_since_epoch();
  return static_cast<u32_t>(std::chrono::duration_cast<std::chrono::milliseconds>(now).count());
}
