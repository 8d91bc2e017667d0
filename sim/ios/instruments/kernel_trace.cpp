#include <algorithm>
#include <stdexcept>

#include "sim/ios/instruments/kernel_stream.h"
#include "sim/ios/instruments/service.h"

namespace frameowl::sim {
namespace {

KernelFilter filter_of(const RawValue& config) {
  KernelFilter filter;
  for (const RawValue& trigger : config["tc"].items()) {
    for (const RawValue& id : trigger["kdf2"].items())
      filter.subclasses.insert(id.integer().value_or(0) >> 16 & 0xFFFF);
    if (trigger["tk"].integer() != 1) continue;
    filter.sample_period = std::max(trigger["si"].integer().value_or(kMillisecond), 100 * kMicrosecond);
    for (const RawValue& pid : trigger["pf"].items()) filter.sampled_pids.insert(pid.integer().value_or(0));
  }
  return filter;
}

void deliver_records(Service& service, const KernelFilter& filter, Interval window) {
  const std::string bytes = kernel_records_of(service.phone(), window, filter);
  if (bytes.empty())
    return service.push_tap_message("DTTapHeartbeatMessage", RawValue::dictionary({{"k", 8}, {"heart", 0}}));
  // A push can end within a record.
  const std::size_t cut = bytes.size() - 24;
  service.push_bytes(bytes.substr(0, cut));
  service.push_bytes(bytes.substr(cut));
}

void start_tracing(Service& service, const RawValue& config) {
  Iphone& phone = service.phone();
  const KernelFilter filter = filter_of(config);
  if (phone.is("trace-busy"))
    return service.push_tap_failure("Failed to start the recording: _lockKPerf: could not lock kperf");
  if (phone.is("trace-refused")) return service.push_tap_failure("Failed to create a Ktrace session.");
  if (phone.is("causes-refused") && filter.sample_period > 0)
    return service.push_tap_failure("Failed to start the recording: the timer could not be set");
  if (phone.is("causes-hang-up") && filter.sample_period > 0)
    throw std::runtime_error("it asked for a timer");
  const Nanos period =
      std::clamp<std::int64_t>(config["ur"].integer().value_or(500), 0, 60'000) * kMillisecond;
  phone.memory()->tracing_cpu = filter.sample_period > 0 ? 18 : 0;
  service.every(period, [&service, filter](Interval window) { deliver_records(service, filter, window); });
  service.push_tap_message("DTKTraceTapMessage", RawValue::dictionary({{"k", 0}}));
  service.push_bytes(stackshot_of(phone));
  service.push_bytes(kernel_header_of(phone), ios::DtxKind::kCompressed);
}

}  // namespace

void offer_kernel_trace(Service& service) {
  const auto config = std::make_shared<RawValue>();
  service.when("setConfig:", [config](const RawValue& arguments) { *config = arguments.at(0); });
  service.when("start", [&service, config](const RawValue&) { start_tracing(service, *config); });
  service.when("stop", [&](const RawValue&) {
    service.phone().memory()->tracing_cpu = 0;
    service.flush_and_stop();
  });
}

}  // namespace frameowl::sim
