#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/text.h"
#include "capture_config/repairs.h"
#include "capture_config/rules.h"
#include "capture_config/settings.h"
#include "capture_config/tables.h"

namespace frameowl::config {
namespace {

constexpr std::string_view kCategories =
    "gfx input view webview wm am sm audio video camera hal res dalvik rs bionic power pm ss database "
    "network adb vibrator aidl nnapi rro core_services pdx sysprop sched irq irqoff preemptoff i2c freq "
    "membus idle disk mmc load sync workq memreclaim regulators binder_driver binder_lock pagecache memory "
    "thermal ion";
constexpr int kThermalAndroid = 12;

struct KnownEvents {
  KnownEvents() {
    for (const std::string_view line : lines_of(kFtraceEventTable)) {
      const Words cells = words_of(line);
      spellings.insert(fmt::format("{}/*", cells[0]));
      for (std::size_t cell = 1; cell < cells.size(); ++cell) {
        spellings.insert(fmt::format("{}/{}", cells[0], cells[cell]));
        spellings.emplace(cells[cell]);
      }
    }
    for (const std::string& spelling : spellings) {
      (spelling.find('/') == std::string::npos ? bare : grouped).push_back(spelling);
    }
  }

  // "group/event", "group/*" and "event".
  std::set<std::string> spellings;
  Words grouped;
  Words bare;
};

Suggestion suggest_event(std::string_view event, const KnownEvents& known) {
  const std::size_t slash = event.find('/');
  const Suggestion near = suggest(event, slash == std::string_view::npos ? known.bare : known.grouped);
  if (near.certain) return near;
  if (slash == std::string_view::npos) {
    const Suggestion grouped = suggest(event, known.grouped);
    return grouped.certain ? grouped : near;
  }
  for (const std::string_view other : known.grouped) {
    if (!event.ends_with('*') && other.ends_with(event.substr(slash))) return {other};
  }
  return near;
}

// What to use in place of an event that published configs name, and that no mainline kernel has.
Message replacement_for(std::string_view event) {
  const std::string_view name = event.substr(event.find('/') + 1);
  if (name == "gpu_idle") return say("power/gpu_frequency, power/gpu_work_period or gpu_mem/gpu_mem_total");
  if (name == "lowmemorykiller_dump_task") {
    return say(
        "atrace_apps: \"lmkd\" with oom/oom_score_adj_update, or lowmemorykiller/lowmemory_kill on old "
        "kernels");
  }
  return {};
}

void check_event(const Node& event, Report& report) {
  static const KnownEvents known;
  if (known.spellings.contains(event.value)) return;
  const bool grouped = event.value.find('/') != std::string::npos;
  const Message cause =
      grouped
          ? say("Perfetto knows no event {}, so it is recorded only if this kernel has it",
                shown(event.value))
          : say("Perfetto knows no event {}, so without its group it is not recorded", shown(event.value));
  if (const Message instead = replacement_for(event.value); !instead.empty()) {
    return report.warn(event.at(), "unknown-event", say("{}; use {}", cause, instead));
  }
  Suggestion meant = suggest_event(event.value, known);
  if (meant.name.ends_with('*') != event.value.ends_with('*')) meant.certain = false;
  report.warn(event.at(), "unknown-event", cause + meant.question(), respell(event, meant));
}

void check_fences(const Node& ftrace, Report& report) {
  const Node* old_fence = nullptr;
  for (const Node* event : ftrace.all("ftrace_events")) {
    if (event->value.starts_with("dma_fence")) return;
    if (!old_fence && (event->value.starts_with("fence/") || event->value.starts_with("fence_")))
      old_fence = event;
  }
  if (!old_fence || ftrace.has("atrace_categories", "sync")) return;
  report.warn(old_fence->at(), "old-event",
              say("fence events exist only before kernel 4.10; use \"dma_fence/*\", or atrace_categories: "
                  "\"sync\", which covers both"));
}

// The category "sched" has every event that these rules ask for.
void check_scheduling(const Node& ftrace, Report& report) {
  if (ftrace.has("atrace_categories", "sched")) return;
  const auto find = [&](std::string_view group, std::string_view name) -> const Node* {
    for (const Node* event : ftrace.all("ftrace_events")) {
      std::string_view asked = event->value;
      const bool grouped = take_prefix(asked, group) && take_prefix(asked, "/");
      if (grouped ? asked == name || asked == "*" : event->value == name) return event;
    }
    return nullptr;
  };
  const Node* switches = find("sched", "sched_switch");
  if (switches && !(find("task", "task_newtask") && find("task", "task_rename"))) {
    report.warn(switches->at(), "new-threads",
                say("a thread that starts during the recording gets no process or name; add ftrace_events "
                    "\"task/task_newtask\" and \"task/task_rename\""));
  }
  const Node* waking = find("sched", "sched_waking");
  if (waking && !find("sched", "sched_wakeup") && report.phone_is_before(kWakingAndroid)) {
    report.warn(waking->at(), "no-wakers",
                say("a user build before Android 12 denies sched_waking, so nothing tells who woke a thread; "
                    "add ftrace_events: \"sched/sched_wakeup\""));
  }
}

void check_category(const Node& category, Report& report) {
  if (category.value == "thermal")
    report.warn_before_android(kThermalAndroid, category.at(), say("the category \"thermal\""));
  if (is_listed(category.value, kCategories)) return;
  const bool several = category.value.find_first_of(", ") != std::string::npos;
  const Suggestion meant = suggest(category.value, words_of(kCategories));
  const Message help = several && !meant.certain ? say("; give atrace_categories once for each")
                       : meant.name.empty()
                           ? say("; `adb shell atrace --list_categories` shows a phone's own")
                           : meant.question();
  report.warn(
      category.at(), "unknown-category",
      say("stock Android has no atrace category {}, and one that a phone lacks can turn off all the others{}",
          shown(category.value), help),
      respell(category, meant));
}

void check_kernel_buffer(const Node& ftrace, Report& report) {
  // The defaults are 2 or 8 MiB, read every 100 ms.
  constexpr std::uint64_t kLargestKb = 8192;
  constexpr std::uint64_t kShortestDrainMs = 100;
  constexpr std::uint64_t kLeastKbPerMs = 2;
  const KernelBuffer buffer = kernel_buffer(ftrace);
  if (buffer.kb_per_cpu > kLargestKb) {
    report.warn(
        ftrace.block("buffer_size_kb").at(), "kernel-buffer",
        say("buffer_size_kb is per CPU: this pins {} MiB of kernel memory on 8 cores, and keeps no more "
            "history; leave it out, or use 4096",
            buffer.kb_per_cpu * 8 / 1024));
  }
  if (buffer.drain_ms < kShortestDrainMs) {
    report.warn(ftrace.block("drain_period_ms").at(), "drain-period",
                say("drain_period_ms: {} wakes the tracer {} times a second, beside the app; leave "
                    "it out, or use 250",
                    buffer.drain_ms, 1000 / buffer.drain_ms));
  }
  if (buffer.kb_per_cpu < buffer.drain_ms * kLeastKbPerMs && !ftrace.find("drain_buffer_percent")) {
    report.warn(ftrace.block(ftrace.find("drain_period_ms") ? "drain_period_ms" : "buffer_size_kb").at(),
                "kernel-buffer",
                say("a busy CPU can fill {} KB in the {} ms between two drains, and lose events; raise "
                    "buffer_size_kb or lower drain_period_ms",
                    buffer.kb_per_cpu, buffer.drain_ms));
  }
}

void check_setting(const Node& setting, Report& report) {
  if (setting.kind != Node::Kind::kString) return;
  if (setting.name == "ftrace_events") check_event(setting, report);
  if (setting.name == "atrace_categories") check_category(setting, report);
  if (setting.name == "atrace_apps" && setting.value == "*") {
    report.warn(setting.at(), "all-apps",
                say("atrace_apps: \"*\" turns on the marks of every app, which slows the phone and fills the "
                    "buffer; name your app"));
  }
}

}  // namespace

void check_ftrace(const Document& document, Report& report) {
  for (const Node* source : all_sources(document.root)) {
    const Node& ftrace = source->block("ftrace_config");
    for (const Node& setting : ftrace.children) {
      if (report.full()) return;
      check_setting(setting, report);
    }
    for (const Node* setting : high_volume_settings(ftrace)) {
      report.warn(
          setting->at(), "high-volume",
          say("{} {} can write ten times what scheduling does, slow the app and push other events out; "
              "record it in a short trace of its own",
              setting->name, shown(setting->value)));
    }
    check_fences(ftrace, report);
    check_scheduling(ftrace, report);
    check_kernel_buffer(ftrace, report);
  }
}

}  // namespace frameowl::config
