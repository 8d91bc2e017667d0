// Usage: ios_kernel_bench SECONDS RECORDS_A_SECOND. Takes a simulated iPhone's kernel trace, filled up with
// other processes' records, from DTX bytes to incidents. Prints the share of a core that this takes, the
// incidents, and the peak memory in MiB after half of the time and after all of it.
#include <sys/resource.h>

#include <algorithm>
#include <cstdio>
#include <cstring>
#include <ctime>

#include "analysis/recording/incident_finder.h"
#include "devices/ios/trace/trace_taps.h"
#include "import/symbols/symbols.h"
#include "sim/ios/instruments/kernel_stream.h"
#include "sim/ios/simulator.h"

namespace frameowl::devices::ios {
namespace {

constexpr Nanos kDelivery = 250 * kMillisecond;

long peak_mib() {
  rusage usage = {};
  getrusage(RUSAGE_SELF, &usage);
  return usage.ru_maxrss / 1024;
}

// Of 16 records, as a thread of another process wakes, runs and waits again: 5 are about scheduling, 2 of an
// interrupt, and the rest calls and faults.
std::string filled_up(const std::string& own, Interval window, std::int64_t records) {
  using Words = std::array<std::uint64_t, 8>;
  std::vector<Words> all(own.size() / sizeof(Words));
  std::memcpy(all.data(), own.data(), own.size());
  const std::int64_t turns = std::max<std::int64_t>(1, (records - std::ssize(all)) / 16);
  const std::ptrdiff_t apps = std::ssize(all);
  for (std::int64_t turn = 0; turn < turns; ++turn) {
    const std::uint64_t ticks = sim::Iphone::ticks(window.start + window.length() * turn / turns);
    const std::uint64_t thread = 5000 + turn % 400;
    const std::uint64_t cpu = 4 + turn % 2;
    const std::uint64_t idle = 100 + cpu;
    const auto add = [&](std::uint64_t by, std::uint32_t id, std::uint64_t a = 0, std::uint64_t b = 0,
                         std::uint64_t c = 0) { all.push_back({ticks, a, b, c, 0, by, cpu << 32 | id, 0}); };
    add(idle, 0x01050001);
    add(idle, 0x01400018, thread);
    add(idle, 0x01050002);
    add(idle, 0x01400000, 0, thread);
    add(thread, 0x01400080, idle, 0, 0x84);
    for (const std::uint32_t id : {0x010C00BE, 0x040C000D, 0x040C000E, 0x01300009, 0x0130000A, 0x040C05DD,
                                   0x040C05DE, 0x010C00BD, 0x01400040})
      add(thread, id);
    add(thread, 0x01400000, 0, idle);
    add(idle, 0x01400080, thread, 0, 1);
  }
  std::inplace_merge(all.begin() + std::min<std::ptrdiff_t>(2, apps), all.begin() + apps, all.end(),
                     [](const Words& a, const Words& b) { return a[0] < b[0]; });
  return {reinterpret_cast<const char*>(all.data()), all.size() * sizeof(Words)};
}

void measure(int seconds, std::int64_t rate) {
  Nanos now = 0;
  sim::IphoneSimulator simulator(
      {.scenario = {{.conditions = {.refresh_hz = 120, .jank_every = 1}}}, .clock = [] { return Nanos{0}; }});
  sim::Iphone& phone = simulator.phone();
  const int pid = phone.app().at(0).pid;
  const auto queue = std::make_shared<TraceQueue>([&] { return now; });
  queue->read_clock({sim::Iphone::ticks(0), {sim::kTickNumerator, sim::kTickDenominator, sim::kSleptTicks}});
  queue->begin({.app_id = std::string(sim::kAppId), .pid = pid, .sample_period = kStackSamplePeriod});
  const Channel::RawDecoder decode = kernel_trace_decoder({.pid = [pid] { return pid; }, .causes = queue});
  decode(sim::stackshot_of(phone));
  decode(sim::kernel_header_of(phone));
  DtxDecoder messages;
  IncidentFinder finder({.app = std::string(sim::kAppId)});
  std::clock_t spent = 0;
  std::size_t incidents = 0;
  long half_way = 0;
  for (int delivery = 1; delivery <= 4 * seconds; ++delivery) {
    const Interval window = {now, now + kDelivery};
    now = window.end;
    const std::string records =
        filled_up(sim::kernel_records_of(phone, window, {{0xFFFF}, kStackSamplePeriod}), window, rate / 4);
    const std::string wire = encode_dtx({.kind = DtxKind::kData, .payload = records});
    const std::clock_t start = std::clock();
    for (std::size_t at = 0; at < wire.size(); at += 16384) {
      messages.feed(std::string_view(wire).substr(at, 16384));
      while (const std::optional<DtxMessage> message = messages.next()) decode(message->payload);
    }
    // The queue has a stretch ready once a second has been added since the last.
    if (delivery % 5 == 0) {
      Stretch stretch = queue->next(finder.keep_from()).value();
      name_code(stretch.run, Build::kUnderTest);
      incidents += finder.take(stretch).incidents.size();
    }
    spent += std::clock() - start;
    if (delivery == 2 * seconds) half_way = peak_mib();
  }
  std::printf("%.3f %zu %ld %ld\n", static_cast<double>(spent) / CLOCKS_PER_SEC / seconds, incidents,
              half_way, peak_mib());
}

}  // namespace
}  // namespace frameowl::devices::ios

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  try {
    frameowl::devices::ios::measure(std::stoi(argv[1]), std::stoll(argv[2]));
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
