#include <algorithm>

#include "sim/android/dumps/dumps.h"

namespace frameowl::sim::android {

std::string_view harm_of(int version, const std::vector<std::string>& words) {
  const auto has = [&](std::string_view word) { return std::ranges::count(words, word) > 0; };
  if (!has("dumpsys")) return {};
  // ActivityManagerService's MemBinder and GraphicsBinder, and ActivityThread.dumpGfxInfo.
  if (has("gfxinfo"))
    return version >= 12 ? "thaws cached apps, and runs on the UI thread" : "holds the RenderThread";
  if (has("meminfo")) return version >= 12 ? "thaws cached apps" : "walks the app's page tables";
  if (!has("activity") || has("exit-info")) return {};
  return has("activities") ? "holds the window manager's lock" : "runs on the UI thread";
}

}  // namespace frameowl::sim::android
