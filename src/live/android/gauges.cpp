#include "live/android/gauges.h"

#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "base/text.h"
#include "import/dumpsys/app_reports.h"
#include "import/dumpsys/memory.h"
#include "import/dumpsys/network.h"
#include "import/dumpsys/thermal.h"
#include "model/live/android_events.h"

namespace frameowl::metrics::android {
namespace {

using dumpsys::content_of;
using dumpsys::labelled_size;
using dumpsys::ProcessMemory;

constexpr std::pair<std::string_view, std::string_view> kStatusSizes[] = {
    {"app.memory.resident", "VmRSS:"},
    {"app.memory.virtual", "VmSize:"},
    {"app.memory.anonymous", "RssAnon:"},
    {"app.memory.swap", "VmSwap:"}};
constexpr std::pair<std::string_view, std::string_view> kPhoneSizes[] = {
    {"device.memory.available", "MemAvailable:"},
    {"device.memory.free", "MemFree:"},
    {"device.memory.cached", "Cached:"}};
constexpr std::pair<std::string_view, std::string_view> kDiskCounts[] = {
    {"device.disk.read_rate", "pgpgin "}, {"device.disk.write_rate", "pgpgout "}};
constexpr std::pair<std::string_view, std::optional<std::int64_t> ProcessMemory::*> kMeminfoSizes[] = {
    {"app.memory.pss", &ProcessMemory::pss},
    {"app.memory.swap_pss", &ProcessMemory::swap_pss},
    {"app.memory.private", &ProcessMemory::unique},
    {"app.memory.java_heap", &ProcessMemory::java_heap},
    {"app.memory.native_heap", &ProcessMemory::native_heap},
    {"app.memory.code", &ProcessMemory::code},
    {"app.memory.stack", &ProcessMemory::stack},
    {"app.memory.graphics", &ProcessMemory::graphics}};

void set_seldom(Readings& readings, std::string_view id, Nanos arrival, std::optional<double> value,
                std::string_view why, Nanos period = android_events::kDumpPeriod) {
  readings.set(id, arrival, value, why);
  readings.expect_within(id, arrival, period);
}

std::string_view first_content(const FileSample& sample, std::span<const std::string_view> paths) {
  for (const std::string_view path : paths) {
    if (const std::string_view text = content_of(sample.files, path); !text.empty()) return text;
  }
  return {};
}

void read_gpu(Readings& readings, const FileSample& sample) {
  const std::string_view load = first_content(sample, dumpsys::kGpuLoadFiles);
  const std::optional<double> percent = dumpsys::parse_gpu_percent(load);
  readings.set_percent(
      "device.gpu.utilization", sample.arrival, percent,
      percent ? "" : readings.explain(sample.arrival, say("The GPU's load").english(), load));
  const std::string_view clock = first_content(sample, dumpsys::kGpuClockFiles);
  const std::optional<double> frequency = dumpsys::parse_gpu_kilohertz(clock);
  readings.set("device.gpu.frequency", sample.arrival, frequency,
               frequency ? "" : readings.explain(sample.arrival, say("The GPU's clock").english(), clock));
}

void count_disk(Readings& readings, const FileSample& sample) {
  for (const auto& [id, label] : kDiskCounts) {
    const auto bytes = labelled_size(content_of(sample.files, dumpsys::kDiskFile), label);
    if (bytes) {
      readings.slot(id).count(sample.arrival, static_cast<double>(*bytes), sample.uptime);
    } else {
      readings.lack(id);
    }
  }
}

// `whose` is "app" or "device".
void count_traffic(Readings& readings, std::string_view whose, Nanos arrival, Nanos uptime,
                   std::optional<dumpsys::Traffic> traffic) {
  const auto count = [&](std::string_view name, double dumpsys::Traffic::* bytes) {
    const std::string id = fmt::format("{}.network.{}", whose, name);
    if (!traffic) return readings.lack(id);
    readings.slot(id).count(arrival, (*traffic).*bytes, uptime);
  };
  count("receive_rate", &dumpsys::Traffic::received);
  count("send_rate", &dumpsys::Traffic::sent);
}

}  // namespace

void read_file_gauges(Readings& readings, const FileSample& sample, const AppFollower& app) {
  // Shared pages would count twice in a sum, so these are of the main process alone.
  const std::string_view status = content_of(sample.files, fmt::format("/proc/{}/status", app.main_pid()));
  for (const auto& [id, label] : kStatusSizes) {
    if (app.main_pid() == 0) readings.slot(id).set(sample.arrival, Measured::missing(reason::kNotRunning));
    if (!status.empty()) readings.set(id, sample.arrival, labelled_size(status, label));
  }
  const std::string_view meminfo = content_of(sample.files, "/proc/meminfo");
  for (const auto& [id, label] : kPhoneSizes) readings.set(id, sample.arrival, labelled_size(meminfo, label));
  const auto swap = labelled_size(meminfo, "SwapTotal:");
  const auto free_swap = labelled_size(meminfo, "SwapFree:");
  readings.set("device.memory.swap", sample.arrival,
               free_swap && swap >= free_swap ? std::optional(*swap - *free_swap) : std::nullopt);
  count_traffic(readings, "device", sample.arrival, sample.uptime,
                dumpsys::parse_interfaces(content_of(sample.files, "/proc/net/dev")));
  count_disk(readings, sample);
  read_gpu(readings, sample);
}

void read_meminfo(Readings& readings, const Answer& answer) {
  const Nanos cost = answer.arrival - answer.asked;
  const Nanos period = android_events::meminfo_period(cost);
  std::vector<ProcessMemory> processes;
  std::map<std::string, double> pss_by_name;
  std::string_view why = reason::kUnsupported;
  for (const RawValue& dump : answer.event.value["dumps"].items()) {
    const std::string& text = dump["text"].text();
    if (contains(text, "No process found")) continue;
    const ProcessMemory& memory = processes.emplace_back(dumpsys::parse_meminfo(text));
    if (memory.pss) pss_by_name[dump["name"].text()] += static_cast<double>(*memory.pss);
    if (!memory.pss) why = readings.explain(answer.arrival, "dumpsys meminfo", text);
  }
  if (processes.empty()) return;
  for (const auto& [id, size] : kMeminfoSizes) {
    std::optional<double> sum = 0;
    for (const ProcessMemory& memory : processes) {
      sum = sum && memory.*size ? std::optional(*sum + static_cast<double>(*(memory.*size))) : std::nullopt;
    }
    set_seldom(readings, id, answer.arrival, sum, why, period);
  }
  readings.lack("app.memory.process_pss", pss_by_name.empty() ? why : reason::kWarmup);
  for (const auto& [name, pss] : pss_by_name)
    readings.slot("app.memory.process_pss", name, 2 * period).set(answer.arrival, pss);
  readings.expect_within("app.memory.process_pss", answer.arrival, period);
  set_seldom(readings, "app.memory.dump_time", answer.arrival, to_ms(cost), why, period);
}

void read_pss_once(Readings& readings, const Answer& answer, std::string_view number) {
  double bytes = 0;
  for (const RawValue& dump : answer.event.value["dumps"].items()) {
    const std::string& text = dump["text"].text();
    if (contains(text, "No process found")) continue;
    const std::optional<std::int64_t> pss = dumpsys::parse_meminfo(text).pss;
    if (!pss) return;
    bytes += static_cast<double>(*pss);
  }
  if (bytes > 0) readings.set_once(number, answer.arrival, bytes / (1 << 20));
}

void read_gpu_work(Readings& readings, const Answer& answer, std::int64_t uid) {
  constexpr std::string_view kId = "app.gpu.time";
  const std::optional<Nanos> uptime = dumpsys::parse_uptime(answer.text);
  const std::optional<Nanos> work = dumpsys::parse_gpu_work(answer.text, uid);
  if (!uptime || !work) return readings.lack(kId);
  readings.slot(kId).count(answer.arrival, to_ms(*work), *uptime);
  readings.expect_within(kId, answer.arrival, android_events::kDumpPeriod);
}

void read_gpu_memory(Readings& readings, const Answer& answer, const AppFollower& app) {
  constexpr std::string_view kId = "app.gpu.memory";
  if (!dumpsys::parse_gpu_memory(answer.text, 0)) return readings.lack(kId);
  if (app.processes().empty()) return;
  double sum = 0;
  for (const dumpsys::AppProcess& process : app.processes()) {
    const auto bytes = dumpsys::parse_gpu_memory(answer.text, process.pid);
    if (!bytes) return readings.lack(kId, readings.explain(answer.arrival, "dumpsys gpu", answer.text));
    sum += static_cast<double>(*bytes);
  }
  set_seldom(readings, kId, answer.arrival, sum, {});
}

void read_thermal(Readings& readings, const Answer& answer) {
  const dumpsys::Thermal thermal = dumpsys::parse_thermal(answer.text);
  const std::string_view why = contains(answer.text, "Thermal Status:")
                                   ? reason::kUnsupported
                                   : readings.explain(answer.arrival, "dumpsys thermalservice", answer.text);
  set_seldom(readings, "device.thermal.status", answer.arrival, thermal.status, why);
  set_seldom(readings, "device.thermal.cpu", answer.arrival, thermal.cpu, why);
  set_seldom(readings, "device.thermal.gpu", answer.arrival, thermal.gpu, why);
  set_seldom(readings, "device.thermal.skin", answer.arrival, thermal.skin, why);
}

void read_traffic(Readings& readings, const Answer& answer, std::int64_t uid) {
  const std::optional<Nanos> uptime = dumpsys::parse_uptime(answer.text);
  count_traffic(readings, "app", answer.arrival, uptime.value_or(0),
                uptime ? dumpsys::parse_uid_traffic(answer.text, uid) : std::nullopt);
  for (const auto* id : {"app.network.receive_rate", "app.network.send_rate"})
    readings.expect_within(id, answer.arrival, android_events::kDumpPeriod);
}

}  // namespace frameowl::metrics::android
