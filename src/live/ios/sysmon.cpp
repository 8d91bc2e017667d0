#include "live/ios/sysmon.h"

#include <algorithm>
#include <utility>

namespace frameowl::metrics::ios {

struct Sysmon::Rule {
  enum class Kind { kGauge, kCounter, kTimeCounter, kUsage, kShare, kPages };

  std::string_view metric;
  Kind kind = Kind::kGauge;
  std::string_view attribute;
  // Added to the first, times `sign`.
  std::string_view second;
  double sign = 0;

  bool of_app() const { return metric.starts_with("ios.app."); }
};

namespace {

using enum Sysmon::Rule::Kind;

constexpr std::string_view kCoreUsage = "ios.device.cpu.core_usage";
// The first sample comes at once, and its load of 0 covers next to no time.
constexpr Nanos kShortestLoad = 100 * kMillisecond;

constexpr Sysmon::Rule kRules[] = {
    {"ios.app.cpu.usage", kUsage, "cpuUsage"},
    {"ios.app.cpu.share", kShare, "cpuUsage"},
    {"ios.app.cpu.user_time", kTimeCounter, "cpuTotalUser"},
    {"ios.app.cpu.system_time", kTimeCounter, "cpuTotalSystem"},
    {"ios.app.cpu.context_switch_rate", kCounter, "ctxSwitch"},
    {"ios.app.cpu.wakeup_rate", kCounter, "intWakeups"},
    {"ios.app.syscall.unix_rate", kCounter, "sysCallsUnix"},
    {"ios.app.syscall.mach_rate", kCounter, "sysCallsMach"},
    {"ios.app.mach.send_rate", kCounter, "msgSent"},
    {"ios.app.mach.receive_rate", kCounter, "msgRecv"},
    {"ios.app.mach.ports", kGauge, "machPortCount"},
    {"ios.app.threads", kGauge, "threadCount"},
    {"ios.app.memory.footprint", kGauge, "physFootprint"},
    {"ios.app.memory.resident", kGauge, "memResidentSize"},
    {"ios.app.memory.virtual", kGauge, "memVirtualSize"},
    {"ios.app.memory.anonymous", kGauge, "memAnon"},
    {"ios.app.memory.compressed", kGauge, "memCompressed"},
    {"ios.app.memory.purgeable", kGauge, "memPurgeable"},
    {"ios.app.memory.private", kGauge, "memRPrvt"},
    {"ios.app.memory.shared", kGauge, "memRShrd"},
    {"ios.app.memory.fault_rate", kCounter, "faults"},
    {"ios.app.memory.page_in_rate", kCounter, "vmPageIns"},
    {"ios.app.disk.read_rate", kCounter, "diskBytesRead"},
    {"ios.app.disk.write_rate", kCounter, "diskBytesWritten"},
    {"ios.device.threads", kGauge, "threadCount"},
    {"ios.device.memory.used", kPages, "vmUsedCount", "vmExtPageCount", -1},
    {"ios.device.memory.apps", kPages, "vmIntPageCount", "vmPurgeableCount", -1},
    {"ios.device.memory.cached", kPages, "vmExtPageCount", "vmPurgeableCount", 1},
    {"ios.device.memory.free", kPages, "vmFreeCount"},
    {"ios.device.memory.wired", kPages, "vmWireCount"},
    {"ios.device.memory.compressed", kPages, "vmCompressorPageCount"},
    {"ios.device.memory.swap", kGauge, "__vmSwapUsage"},
    {"ios.device.disk.read_rate", kCounter, "diskBytesRead"},
    {"ios.device.disk.write_rate", kCounter, "diskBytesWritten"},
    {"ios.device.disk.read_op_rate", kCounter, "diskReadOps"},
    {"ios.device.disk.write_op_rate", kCounter, "diskWriteOps"},
    {"ios.device.network.receive_rate", kCounter, "netBytesIn"},
    {"ios.device.network.send_rate", kCounter, "netBytesOut"},
    {"ios.device.network.receive_packet_rate", kCounter, "netPacketsIn"},
    {"ios.device.network.send_packet_rate", kCounter, "netPacketsOut"},
};

std::optional<std::size_t> index_of(const RawValue& names, std::string_view name) {
  for (std::size_t i = 0; i < names.items().size(); ++i) {
    if (names.at(i).text() == name) return i;
  }
  return std::nullopt;
}

Measured amount_at(const RawValue& values, std::optional<std::size_t> index) {
  return index ? amount(values.at(*index)) : Measured::missing(reason::kUnsupported);
}

Measured share_of(Measured usage, double cores) {
  if (!usage) return usage;
  return cores > 0 ? Measured(*usage / cores) : Measured::missing(reason::kUnsupported);
}

}  // namespace

Sysmon::Sysmon(Context& context)
    : context_(context),
      phone_share_(context.projector.slot("ios.device.cpu.share")),
      wants_cores_(context.projector.planned(kCoreUsage)) {
  for (const Rule& rule : kRules) {
    if (!context.projector.planned(rule.metric)) continue;
    (rule.of_app() ? process_ : system_).push_back({&rule, &context.projector.slot(rule.metric)});
  }
}

void Sysmon::add_attributes(std::string_view metric, ios_events::Needs& needs) {
  for (const Rule& rule : kRules) {
    if (rule.metric != metric || !rule.of_app()) continue;
    std::vector<std::string>& names = needs.process_attributes;
    for (const std::string_view name : {rule.attribute, rule.second}) {
      if (!name.empty() && std::count(names.begin(), names.end(), name) == 0) names.emplace_back(name);
    }
  }
}

void Sysmon::locate(std::vector<Column>& columns, const RawValue& names) {
  if (!names.is_list()) return;
  for (Column& column : columns) {
    column.index = index_of(names, column.rule->attribute);
    column.second_index = index_of(names, column.rule->second);
  }
}

void Sysmon::feed(const RawEvent& event) {
  if (event.sequence != std::exchange(sequence_, event.sequence) + 1) app_values_ = {};
  if (event.selector == "setConfig:") {
    locate(process_, event.value["procAttrs"]);
    locate(system_, event.value["sysAttrs"]);
  }
  if (!event.value.is_list()) return;
  for (const RawValue& row : event.value.items()) read_row(row, context_.time_of(event));
}

void Sysmon::read_row(const RawValue& values, Nanos arrival) {
  locate(process_, values["ProcessesAttributes"]);
  locate(system_, values["SystemAttributes"]);
  const std::optional<Nanos> start = context_.clock.device_time(values["StartMachAbsTime"]);
  const std::optional<Nanos> end = context_.clock.device_time(values["EndMachAbsTime"]);
  const Row row{arrival, end, start && end ? to_seconds(*end - *start) : 0, start};
  const bool too_short = start && end && *end - *start < kShortestLoad;
  if (values["SystemCPUUsage"].has_keys() && !too_short) read_load(values, row);
  if (const RawValue& system = values["System"]; system.is_list()) {
    for (const Column& column : system_) read_column(column, system, row, 0);
  }
  if (values["Processes"].has_keys()) read_processes(values, row);
}

// The phone leaves out a process that has not changed, and lists those that have ended.
void Sysmon::read_processes(const RawValue& values, const Row& row) {
  const Target& app = context_.target;
  const bool ended = std::ranges::any_of(values["DeadProcesses"].items(),
                                         [&](const RawValue& pid) { return pid.integer() == app.pid; });
  if (std::exchange(app_generation_, app.generation) != app.generation || ended) app_values_ = {};
  if (const RawValue& sent = values["Processes"].find(app.pid); sent.is_list()) app_values_ = sent;
  if (!app_values_.is_list() || !app.running()) return;
  for (const Column& column : process_) read_column(column, app_values_, row, app.generation);
}

void Sysmon::read_load(const RawValue& values, const Row& row) {
  constexpr std::size_t kMaxCores = 64;
  if (const Measured count = amount(values["CPUCount"])) context_.cores = *count;
  phone_share_.set(row.arrival, share_of(amount(values["SystemCPUUsage"], "CPU_TotalLoad"), context_.cores),
                   row.seconds);
  const RawValue::List& cores = values["PerCPUUsage"].items();
  if (!wants_cores_ || cores.size() > kMaxCores) return;
  if (cores.empty()) context_.projector.clear(kCoreUsage, reason::kUnsupported);
  // The list begins with the last core.
  for (std::size_t i = 0; i < cores.size(); ++i) {
    context_.projector.slot(kCoreUsage, std::to_string(cores.size() - 1 - i))
        .set(row.arrival, amount(cores[i], "CPU_TotalLoad"), row.seconds);
  }
}

void Sysmon::read_column(const Column& column, const RawValue& values, const Row& row,
                         std::int64_t generation) {
  const Rule& rule = *column.rule;
  Measured value = amount_at(values, column.index);
  switch (rule.kind) {
    case kGauge: return column.slot->set(row.arrival, value);
    case kCounter:
    case kTimeCounter:
      if (rule.kind == kTimeCounter) value = times(value, to_ms(1));
      if (!row.device_time) value = Measured::missing(reason::kUndecoded);
      return column.slot->count(row.arrival, value, row.device_time.value_or(0), generation);
    case kUsage:
    case kShare:
      // The phone sends null until it has two readings of the process to compare.
      if (column.index && values.at(*column.index).is_null()) value = Measured::missing(reason::kWarmup);
      if (value && row.start && row.device_time) context_.app_cpu = {{*row.start, *row.device_time}, *value};
      return column.slot->set(row.arrival, rule.kind == kShare ? share_of(value, context_.cores) : value,
                              row.seconds);
    case kPages:
      if (value && !rule.second.empty()) {
        const Measured second = amount_at(values, column.second_index);
        value = second ? amount(*value + rule.sign * *second) : second;
      }
      if (context_.page_size == 0) value = Measured::missing(reason::kUnsupported);
      return column.slot->set(row.arrival, times(value, context_.page_size));
  }
}

}  // namespace frameowl::metrics::ios
