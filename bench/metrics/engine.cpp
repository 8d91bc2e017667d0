#include <fmt/format.h>
#include <sys/resource.h>

#include <atomic>
#include <filesystem>
#include <fstream>

#include "app/phones/iphones.h"
#include "base/formulas/distribution.h"
#include "live/deriver.h"
#include "os/output_file.h"
#include "recording/event_codec.h"
#include "sim/ios/simulator.h"

// metrics_bench capture FILE: saves the raw events of a simulated iPhone. metrics_bench derive FILE: times
// them, in a process whose peak memory the simulator has not raised.
namespace frameowl::metrics {
namespace {

constexpr std::size_t kEvents = 50'000;
constexpr const char* kScenario =
    "refresh_hz = 120\nlink = 'wifi'\nstep = [{at = 600, app = 'background'}, {at = 620, app = 'foreground'},"
    "{at = 1200, app = 'crashed'}, {at = 1205, app = 'foreground'}]";

Plan plan() { return make_plan("ios", std::string(sim::kAppId), {}); }

void capture(const std::string& path) {
  std::atomic<Nanos> time = 0;
  const Clock clock = [&] { return time.load(); };
  sim::IphoneSimulator simulator(
      {.versions = {"16"}, .scenario = sim::parse_scenario(kScenario, "the benchmark", {}), .clock = clock});
  devices::LiveOptions options{.app_id = plan().app_id, .metrics = plan().metrics, .clock = clock};
  options.pass_time = [&] { time += 250 * kMillisecond; };
  const auto source = phones::Iphones(simulator.link_options()).live_source("", options);
  std::string events;
  std::size_t count = 0;
  source->prepare();
  source->run({[&](const RawEvent& event) {
    ++count <= kEvents ? recording::append_event(event, events) : options.stop->cancel();
  }});
  write_output(path, events);
}

double peak_mib() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
#ifdef __APPLE__
  usage.ru_maxrss /= 1024;
#endif
  return static_cast<double>(usage.ru_maxrss) / 1024;
}

double microseconds_since(Nanos start) { return static_cast<double>(steady_now() - start) / kMicrosecond; }

// Each event is charged with its own time and an equal share of the tick that follows it.
void derive(const std::string& path) {
  std::string events(std::filesystem::file_size(path), '\0');
  std::ifstream(path, std::ios::binary).read(events.data(), static_cast<std::streamsize>(events.size()));
  std::vector<double> costs(kEvents);
  const double before = peak_mib();
  const auto deriver = make_deriver(plan());
  std::size_t count = 0;
  std::size_t charged = 0;
  std::size_t measured = 0;
  double tick_costs = 0;
  Nanos tick = kTickPeriod;
  recording::for_each_event(events, [&](const RawEvent& event) {
    for (; tick < event.arrival; tick += kTickPeriod) {
      const Nanos start = steady_now();
      for (const Sample& sample : deriver->publish(tick).samples) measured += sample.value ? 1 : 0;
      const double cost = microseconds_since(start);
      tick_costs += cost;
      for (std::size_t i = charged; i < count; ++i) costs[i] += cost / static_cast<double>(count - charged);
      charged = count;
    }
    const Nanos start = steady_now();
    deriver->feed(event);
    costs.at(count++) = microseconds_since(start);
  });
  const double growth = peak_mib() - before;
  const Distribution times(std::move(costs));
  const double ticks = to_seconds(tick) - 1;
  fmt::print("{} {:.2f} {:.2f} {:.1f} {:.2f} {:.1f}\n", count, *times.median(), *times.percentile(95),
             tick_costs / ticks, growth, static_cast<double>(measured) / ticks);
}

}  // namespace
}  // namespace frameowl::metrics

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  try {
    std::string_view(argv[1]) == "capture" ? frameowl::metrics::capture(argv[2])
                                           : frameowl::metrics::derive(argv[2]);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
