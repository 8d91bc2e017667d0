// record_bench hours FILE      records eight simulated hours, and opens the file
// record_bench kills FILE CMD  kills twenty recorders, each of which CMD FILE starts
#include <fmt/core.h>
#include <sys/resource.h>

#include <csignal>
#include <filesystem>
#include <random>
#include <thread>

#include "app/phones/iphones.h"
#include "app/record/session.h"
#include "os/child_process.h"
#include "recording/reader.h"
#include "sim/ios/simulator.h"

namespace frameowl {
namespace {

constexpr Nanos kHour = 3600 * kSecond;
constexpr Nanos kLength = 8 * kHour;

double peak_megabytes() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return static_cast<double>(usage.ru_maxrss) * 1024 / 1e6;
}

// Over the real wire protocol, in time that passes as fast as the two sides can talk.
bool record_hours(const std::string& path) {
  std::atomic<Nanos> time = 0;
  const Clock clock = [&] { return time.load(); };
  sim::IphoneSimulator simulator(
      {.versions = {"16"}, .scenario = sim::load_scenario("wifi", sim::iphone_states()), .clock = clock});
  RecordingInfo info{.plan = metrics::make_plan("ios", std::string(sim::kAppId), {})};
  std::optional<recorder::Session> session;
  devices::LiveOptions live{.app_id = info.plan.app_id, .metrics = info.plan.metrics, .clock = clock};
  double first_hour = 0;
  live.pass_time = [&, stop = live.stop] {
    session->advance(time);
    if (time == kHour) first_hour = peak_megabytes();
    if (time >= kLength) return stop->cancel();
    time += kSecond / 2;
  };
  const auto source = phones::Iphones(simulator.link_options()).live_source("", live);
  info.subject = source->prepare();
  session.emplace(path, info, true);
  source->run({[&](const RawEvent& event) { session->feed(event); }, [](Nanos, const std::string&) {}});
  session->stop(time);
  session->finish();
  const double growth = peak_megabytes() - first_hour;
  fmt::print(
      "record: memory grew by {:.1f} MB from the first to the eighth hour, simulator included (limit 2)\n",
      growth);

  const Nanos start = steady_now();
  const Recording recording = recording::Reader(path).read_all();
  const double seconds = to_seconds(steady_now() - start);
  fmt::print("record: {} MB with {} ticks, {} series and {} frames open in {:.2f} s (limit 1)\n",
             std::filesystem::file_size(path) / 1'000'000, recording.ticks.size(), recording.series.size(),
             recording.frames.size(), seconds);
  return growth <= 2 && seconds < 1;
}

bool kill_recorders(const std::string& path, std::vector<std::string> command) {
  std::mt19937 random(1);
  command.push_back(path);
  Nanos most_lost = 0;
  for (int round = 0; round < 20; ++round) {
    ChildProcess recorder(command);
    std::this_thread::sleep_for(std::chrono::milliseconds(1500 + random() % 1000));
    recorder.signal(SIGKILL);
    const Nanos killed = steady_now();
    recorder.wait();
    Nanos last_saved = 0;
    recording::Reader(path).for_each_entry([&](const RawEvent& event) { last_saved = event.arrival; },
                                           [](const Tick&) {});
    most_lost = std::max(most_lost, killed - last_saved);
  }
  fmt::print(stderr, "record: in 20 kills the newest saved event was at most {:.2f} s old (limit 1)\n",
             to_seconds(most_lost));
  return most_lost <= kSecond;
}

}  // namespace
}  // namespace frameowl

int main(int argc, char** argv) try {
  const std::vector<std::string> words(argv + 1, argv + argc);
  const bool held = words.at(0) == "hours"
                        ? frameowl::record_hours(words.at(1))
                        : frameowl::kill_recorders(words.at(1), {words.begin() + 2, words.end()});
  return held ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
