#include "devices/ios/codec/kdebug.h"
#include "devices/wire/bytes.h"
#include "sim/ios/instruments/service.h"

namespace frameowl::sim {
namespace {

using devices::append_le;

constexpr std::uint64_t kDisplayThread = 777;
constexpr std::uint32_t kUnrelatedEvent = 0x31800108;
constexpr Nanos kSwapLead = 2 * kMillisecond;

std::string header() {
  std::string bytes;
  append_le(bytes, ios::kKdebugMagic, 4);
  append_le(bytes, 1, 4);  // Threads.
  bytes.resize(20);
  append_le(bytes, 1, 4);  // Records are of 64 bits.
  append_le(bytes, kSecond * kTickDenominator / kTickNumerator, 8);
  bytes.resize(ios::kKdebugHeaderSize);
  append_le(bytes, kDisplayThread, 8);
  append_le(bytes, 0, 4);
  bytes += "kernel_task";
  bytes.resize(kPageSize);
  return bytes;
}

void append_record(std::string& bytes, std::uint32_t id, Nanos time) {
  append_le(bytes, Iphone::ticks(time), 8);
  bytes.append(32, '\0');
  append_le(bytes, kDisplayThread, 8);
  append_le(bytes, id, 4);
  bytes.append(12, '\0');
}

// The filter works by subclass, so asking for one display event brings the others too.
bool wants_display(const RawValue& config) {
  const RawValue::List& ids = config["tc"].at(0)["kdf2"].items();
  return std::any_of(ids.begin(), ids.end(), [](const RawValue& id) {
    const std::int64_t subclass = id.integer().value_or(0) >> 16;
    return subclass == 0x3180 || subclass == 0x31FF || subclass == 0xFFFF;
  });
}

void start(Service& service, const RawValue& config) {
  if (service.phone().is("trace-busy")) {
    return service.push_tap_failure("Failed to start the recording: _lockKPerf: could not lock kperf");
  }
  if (service.phone().is("trace-refused"))
    return service.push_tap_failure("Failed to create a Ktrace session.");
  const Nanos period =
      std::clamp<std::int64_t>(config["ur"].integer().value_or(500), 0, 60'000) * kMillisecond;
  if (wants_display(config))
    service.every(period, [&service](Interval window) {
      std::string bytes;
      // Ticks step back within a push, as they do when the records of several cores are joined.
      for (const Nanos frame : service.app().frames(window)) {
        append_record(bytes, ios::kSwapOnGlass, frame);
        append_record(bytes, kUnrelatedEvent, frame);
        append_record(bytes, ios::kSwapProgrammed, frame - kSwapLead);
      }
      if (bytes.empty())
        return service.push_tap_message("DTTapHeartbeatMessage",
                                        RawValue::dictionary({{"k", 8}, {"heart", 0}}));
      // A push can end within a record.
      const std::size_t cut = bytes.size() - 24;
      service.push_bytes(bytes.substr(0, cut));
      service.push_bytes(bytes.substr(cut));
    });
  service.push_tap_message("DTKTraceTapMessage", RawValue::dictionary({{"k", 0}}));
  std::string stackshot;
  append_le(stackshot, 0x59A25807, 4);
  service.push_bytes(stackshot.append(44, '\0'));
  service.push_bytes(header(), ios::DtxKind::kCompressed);
}

}  // namespace

void offer_kernel_trace(Service& service) {
  const auto config = std::make_shared<RawValue>();
  service.when("setConfig:", [config](const RawValue& arguments) { *config = arguments.at(0); });
  service.when("start", [&service, config](const RawValue&) { start(service, *config); });
  service.when("stop", [&](const RawValue&) { service.stop(); });
}

}  // namespace frameowl::sim
