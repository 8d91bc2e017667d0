#include <cmath>

#include "devices/ios/codec/archive.h"
#include "sim/ios/instruments/service.h"

namespace frameowl::sim {
namespace {

// What the rest of the system uses: in percent of one core, and in bytes.
constexpr double kSystemCpu = 12;
constexpr double kSpringBoardBytes = 90 << 20;

struct ProcessTruth {
  int pid = 0;
  std::string_view name;
  Nanos launched = 0;
  // Since the launch.
  Usage total;
  double bytes = 0;
  // Null in the first sample, which has nothing to compare with.
  RawValue cpu_percent;
};

std::int64_t whole(double number) { return std::llround(number); }

// Counters that the model lacks follow from the CPU time.
RawValue process_values(const ProcessTruth& process) {
  const double cpu = process.total.cpu_seconds;
  return RawValue::dictionary({{"pid", process.pid},
                               {"ppid", 1},
                               {"name", process.name},
                               {"startAbsTime", Iphone::ticks(process.launched)},
                               {"cpuUsage", process.cpu_percent},
                               {"cpuTotalUser", whole(0.8e9 * cpu)},
                               {"cpuTotalSystem", whole(0.2e9 * cpu)},
                               {"ctxSwitch", whole(4000 * cpu)},
                               {"intWakeups", whole(400 * cpu)},
                               {"sysCallsUnix", whole(3000 * cpu)},
                               {"sysCallsMach", whole(5000 * cpu)},
                               {"msgSent", whole(2000 * cpu)},
                               {"msgRecv", whole(1000 * cpu)},
                               {"faults", whole(600 * cpu)},
                               {"vmPageIns", whole(20 * cpu)},
                               {"threadCount", 14},
                               {"machPortCount", 220},
                               {"physFootprint", whole(process.bytes)},
                               {"memResidentSize", whole(1.25 * process.bytes)},
                               {"memVirtualSize", whole(process.bytes) + (std::int64_t{384} << 30)},
                               {"memAnon", whole(0.75 * process.bytes)},
                               {"memCompressed", whole(0.125 * process.bytes)},
                               {"memPurgeable", whole(0.03125 * process.bytes)},
                               {"memRPrvt", whole(0.875 * process.bytes)},
                               {"memRShrd", whole(0.375 * process.bytes)},
                               {"diskBytesRead", whole(0.75 * process.total.disk_bytes)},
                               {"diskBytesWritten", whole(0.25 * process.total.disk_bytes)},
                               {"appSleep", false}});
}

RawValue system_values(const Usage& total, double app_bytes) {
  constexpr std::int64_t kPages = (std::int64_t{4} << 30) / kPageSize;
  constexpr std::int64_t kFilePages = 40000;
  constexpr std::int64_t kWiredPages = 30000;
  constexpr std::int64_t kCompressorPages = 10000;
  const std::int64_t internal = 50000 + whole(app_bytes / kPageSize);
  const std::int64_t used = std::min(kPages, internal + kFilePages + kWiredPages + kCompressorPages);
  return RawValue::dictionary({{"physMemSize", kPages},
                               {"vmUsedCount", used},
                               {"vmFreeCount", kPages - used},
                               {"vmIntPageCount", internal},
                               {"vmExtPageCount", kFilePages},
                               {"vmWireCount", kWiredPages},
                               {"vmCompressorPageCount", kCompressorPages},
                               {"vmPurgeableCount", 2000},
                               {"vmSpeculativeCount", 1000},
                               {"__vmSwapUsage", 0},
                               {"threadCount", 1200},
                               {"diskBytesRead", whole(0.75 * total.disk_bytes)},
                               {"diskBytesWritten", whole(0.25 * total.disk_bytes)},
                               {"diskReadOps", whole(0.75 * total.disk_bytes / 4096)},
                               {"diskWriteOps", whole(0.25 * total.disk_bytes / 4096)},
                               {"netBytesIn", whole(0.75 * total.network_bytes)},
                               {"netBytesOut", whole(0.25 * total.network_bytes)},
                               {"netPacketsIn", whole(0.75 * total.network_bytes / 1024)},
                               {"netPacketsOut", whole(0.25 * total.network_bytes / 1024)}});
}

RawValue pick(const RawValue& values, const RawValue& names) {
  RawValue picked = RawValue::array();
  for (const RawValue& name : names.items()) picked.push(values[name.text()]);
  return picked;
}

RawValue load(double percent) {
  return RawValue::dictionary(
      {{"CPU_TotalLoad", percent}, {"CPU_NiceLoad", 0.0}, {"CPU_UserLoad", -1.0}, {"CPU_SystemLoad", -1.0}});
}

RawValue row(int type, Interval window) {
  return RawValue::dictionary({{"Type", type},
                               {"StartMachAbsTime", Iphone::ticks(window.start)},
                               {"EndMachAbsTime", Iphone::ticks(window.end)}});
}

double cpu_percent(const AppModel& app, Interval window) {
  return 100 * app.usage(window).cpu_seconds / to_seconds(window.length());
}

RawValue system_row(Iphone& phone, const RawValue& names, Interval window) {
  const AppModel& app = phone.app();
  const double tracing = phone.memory()->tracing_cpu;
  const double total = kSystemCpu + tracing + cpu_percent(app, window);
  // The load fills the cores from the first, and the list begins with the last.
  RawValue cores = RawValue::array();
  for (int core = kCores; core-- > 0;) cores.push(load(std::clamp(total - 100 * core, 0.0, 100.0)));
  RawValue result = row(41, window);
  result.add("System", pick(system_values(app.usage({0, window.end}), app.memory_bytes(window.end)), names));
  result.add("SystemCPUUsage", load(total));
  result.add("PerCPUUsage", cores);
  result.add("CPUCount", kCores);
  result.add("EnabledCPUs", kCores);
  return result;
}

// The values that were last sent, by pid.
using SentValues = std::map<int, RawValue>;

RawValue process_row(Iphone& phone, const RawValue& names, Interval window, SentValues& sent) {
  const AppModel& app = phone.app();
  const bool first = sent.empty();
  RawValue processes = RawValue::dictionary();
  const auto add = [&](const ProcessTruth& truth) {
    const RawValue values = pick(process_values(truth), names);
    const bool changed = std::exchange(sent[truth.pid], values) != values;
    // Only of the newer systems is it known that they leave the others out.
    if (changed || phone.version().release < 18) processes.add(truth.pid, values);
  };
  add({kSpringBoardPid,
       "SpringBoard",
       -4000 * kSecond,
       {.cpu_seconds = kSystemCpu / 100 * to_seconds(window.end)},
       kSpringBoardBytes,
       first ? RawValue() : kSystemCpu});
  const Phase now = app.at(window.end);
  if (now.app_alive()) {
    const bool is_new = first || now.launched > window.start;
    add({now.pid, kAppName, now.launched, app.usage({now.launched, window.end}), app.memory_bytes(window.end),
         is_new ? RawValue() : cpu_percent(app, window)});
  }
  RawValue dead = RawValue::array();
  for (const Phase& change : app.state_changes(window)) {
    if (!change.app_alive()) dead.push(change.pid);
  }
  RawValue result = row(5, window);
  result.add("Processes", processes);
  if (!dead.items().empty()) result.add("DeadProcesses", dead);
  return result;
}

std::optional<std::string> unknown_name(const RawValue& wanted, const RawValue& known) {
  for (const RawValue& name : wanted.items()) {
    if (std::count(known.items().begin(), known.items().end(), name) == 0) return name.text();
  }
  return std::nullopt;
}

void start(Service& service, const RawValue& config) {
  if (service.phone().is("silent-sysmon")) return;
  std::optional<std::string> unknown = unknown_name(config["procAttrs"], process_attribute_names());
  if (!unknown) unknown = unknown_name(config["sysAttrs"], system_attribute_names());
  if (unknown) return service.push_tap_failure("Unknown attribute " + *unknown);
  const Nanos period = config["sampleInterval"].integer().value_or(kSecond);
  service.every(period, [&service, config, sent = SentValues()](Interval window) mutable {
    const bool first = sent.empty();
    // The names that come with the values only repeat the request. No source shows that the values follow it.
    const bool in_own_order = service.phone().version().release >= 18;
    RawValue system =
        system_row(service.phone(), in_own_order ? system_attribute_names() : config["sysAttrs"], window);
    RawValue processes = process_row(service.phone(), config["procAttrs"], window, sent);
    if (first) {
      system.add("SystemAttributes", RawValue::array(config["sysAttrs"].items()));
      processes.add("ProcessesAttributes", RawValue::array(config["procAttrs"].items()));
      service.push_tap_message("DTTapHeartbeatMessage", RawValue::dictionary({{"k", 8}, {"heart", 0}}));
    }
    service.push_bytes(ios::archive(RawValue::array({system, processes})));
  });
  service.push_tap_message("DTSysmonTapMessage", RawValue::dictionary({{"k", 0}, {"tv", 65536}}));
}

}  // namespace

RawValue process_attribute_names() { return RawValue::array(process_values({}).keys()); }

RawValue system_attribute_names() { return RawValue::array(system_values({}, 0).keys()); }

void offer_sysmon(Service& service) {
  const auto config = std::make_shared<RawValue>();
  service.when("setConfig:", [config](const RawValue& arguments) { *config = arguments.at(0); });
  service.when("start", [&service, config](const RawValue&) { start(service, *config); });
  service.when("stop", [&](const RawValue&) { service.stop(); });
}

}  // namespace frameowl::sim
