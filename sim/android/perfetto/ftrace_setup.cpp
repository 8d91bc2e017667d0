#include "sim/android/perfetto/ftrace_setup.h"

#include <fmt/core.h>

#include <algorithm>
#include <protozero/pbf_writer.hpp>

#include "base/glob.h"
#include "base/text.h"
#include "capture_config/settings.h"
#include "import/perfetto/fields.h"

namespace frameowl::sim::android {
namespace {

constexpr std::uint32_t kPrint = 3;
constexpr std::uint32_t kWakeup = 17;
constexpr std::uint32_t kWaking = 20;
// What the SELinux policy of a user build denies before Android 12.
constexpr std::string_view kDeniedBefore12 =
    "sched/sched_waking sched/sched_wakeup_new sched/sched_process_free thermal/thermal_temperature "
    "thermal/cdev_update";
constexpr std::string_view kCategories =
    "gfx input view webview wm am sm audio video camera hal res dalvik rs bionic power pm ss database "
    "network adb vibrator aidl nnapi rro sched irq freq idle disk sync workq memreclaim binder_driver "
    "binder_lock pagecache memory";
// The kernel has these groups, and writes the events below.
constexpr std::string_view kGroups =
    "sched task power binder oom vmscan kmem dma_fence gpu_mem thermal f2fs ext4 ftrace raw_syscalls irq "
    "block";

struct KernelEvent {
  std::uint32_t field;
  const char* name;
  std::string_view category;
};

constexpr KernelEvent kEvents[] = {{4, "sched/sched_switch", "sched"},
                                   {kWaking, "sched/sched_waking", "sched"},
                                   {kWakeup, "sched/sched_wakeup", "sched"},
                                   {18, "sched/sched_blocked_reason", "sched"},
                                   {11, "power/cpu_frequency", "freq"},
                                   {12, "power/cpu_frequency_limits", "freq"},
                                   {50, "binder/binder_transaction", "binder_driver"},
                                   {51, "binder/binder_transaction_received", "binder_driver"},
                                   {46, "vmscan/mm_vmscan_direct_reclaim_begin", "memreclaim"},
                                   {47, "vmscan/mm_vmscan_direct_reclaim_end", "memreclaim"},
                                   {341, "thermal/thermal_temperature", "thermal"},
                                   {342, "thermal/cdev_update", "thermal"}};

std::vector<std::string_view> categories_of(int android_version) {
  std::vector<std::string_view> names = words_of(kCategories);
  if (android_version >= 12) names.emplace_back("thermal");
  return names;
}

bool is_unknown(const std::string& event) {
  const std::size_t slash = event.find('/');
  if (slash == std::string::npos || event.ends_with('*')) return false;
  return event == "power/gpu_idle" || std::ranges::count(words_of(kGroups), event.substr(0, slash)) == 0;
}

// Empty unless it is a sched_waking, whose fields sched_wakeup shares.
std::string as_wakeup(std::string_view event) {
  std::string out;
  protozero::pbf_writer writer(out);
  bool wakes = false;
  perfetto::for_each_field(event, [&](const perfetto::Field& field) {
    if (field.number == kWaking) {
      wakes = true;
      writer.add_bytes(kWakeup, field.bytes.data(), field.bytes.size());
    } else if (field.bytes.empty()) {
      writer.add_uint64(field.number, field.value);
    }
  });
  return wakes ? out : "";
}

}  // namespace

std::string atrace_category_list(int android_version) {
  std::string list;
  for (const std::string_view name : categories_of(android_version))
    list += fmt::format("{:>12} - Simulated\n", name);
  return list;
}

FtraceSetup::FtraceSetup(const config::Node& root, int android_version) {
  for (const config::Node* source : config::sources_named(root, config::kFtraceSource)) {
    for (const config::Node& setting : source->block("ftrace_config").children) {
      if (setting.name == "ftrace_events") events.push_back(setting.value);
      if (setting.name == "atrace_categories") categories.push_back(setting.value);
      if (setting.name == "atrace_apps") apps.push_back(setting.value);
    }
  }
  std::ranges::copy_if(events, std::back_inserter(unknown_events), is_unknown);
  for (const std::string& category : categories) {
    if (std::ranges::count(categories_of(android_version), category) > 0) continue;
    atrace_errors += fmt::format("error: unknown tracing category \"{}\"\n", category);
  }
  for (const KernelEvent& event : kEvents) {
    if (android_version < 12 && std::ranges::count(words_of(kDeniedBefore12), event.name) > 0) continue;
    const auto names_it = [&](const std::string& asked) {
      return matches_glob(asked.find('/') == std::string::npos ? "*/" + asked : asked, event.name);
    };
    if (std::ranges::any_of(events, names_it) || std::ranges::count(categories, event.category) > 0)
      enabled.insert(event.field);
  }
  // The app's marks come all together, and not at all once atrace has failed.
  const bool draws = std::ranges::count(categories, "gfx") + std::ranges::count(categories, "view") > 0;
  if (draws && atrace_errors.empty()) enabled.insert(kPrint);
}

std::string FtraceSetup::filtered(std::string_view bundle) const {
  enum { kCpu = 1, kEvent };
  std::string out;
  protozero::pbf_writer writer(out);
  writer.add_uint32(kCpu, perfetto::Message<kCpu>(bundle)[kCpu].uint32());
  perfetto::for_each_field(bundle, kEvent, [&](const perfetto::Field& event) {
    bool on = false;
    perfetto::for_each_field(
        event.bytes, [&](const perfetto::Field& field) { on = on || enabled.contains(field.number); });
    if (on) writer.add_bytes(kEvent, event.bytes.data(), event.bytes.size());
    if (on || !enabled.contains(kWakeup)) return;
    if (const std::string wakeup = as_wakeup(event.bytes); !wakeup.empty()) writer.add_bytes(kEvent, wakeup);
  });
  return out;
}

}  // namespace frameowl::sim::android
