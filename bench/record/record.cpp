// record_bench hours FILE      records eight simulated hours, and opens the file
// record_bench kills DIR CMD   ends 1,000 recorders by a kill or a full disk; CMD FILE starts one
#include <fcntl.h>
#include <fmt/core.h>
#include <sys/resource.h>

#include <csignal>
#include <filesystem>
#include <random>
#include <thread>

#include "app/phones/iphones.h"
#include "app/record/session.h"
#include "base/parallel.h"
#include "os/child_process.h"
#include "os/descriptor.h"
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

struct Ending {
  // Missing if it ended before it had begun to record.
  std::optional<Nanos> lost;
  bool by_full_disk = false;
};

// A limit on the size of a file stands in for the disk. Throws unless it leaves one file that opens alone.
Ending end_recorder(const std::filesystem::path& folder, std::vector<std::string> command, unsigned seed) {
  std::mt19937 random(seed);
  const bool by_full_disk = seed % 2 == 1;
  const std::string path = folder / "run.frameowl";
  std::filesystem::create_directories(folder);
  command.push_back(path);
  if (by_full_disk)
    command.insert(command.begin(), {"prlimit", fmt::format("--fsize={}", random() % 16'000)});
  const Descriptor nowhere(open("/dev/null", O_WRONLY | O_CLOEXEC));
  ChildProcess recorder(command, {.output = nowhere.number(), .errors = nowhere.number()});
  if (!by_full_disk) {
    std::this_thread::sleep_for(std::chrono::microseconds(random() % 3'000'000));
    recorder.stop(Stop::kKill);
  }
  const int exit_code = recorder.wait();
  const Nanos ended = steady_now();
  const auto files = std::distance(std::filesystem::directory_iterator(folder), {});
  if (exit_code != (by_full_disk ? 2 : -SIGKILL) || files != (std::filesystem::exists(path) ? 1 : 0))
    throw std::runtime_error(
        fmt::format("record: exit code {} left {} files in {}", exit_code, files, folder.string()));
  if (files == 0) return {std::nullopt, by_full_disk};

  const recording::Reader reader(path);
  const Recording recording = reader.read_all();
  if (!recording.damaged.empty() || recording.info.state != RecordingInfo::State::kInterrupted)
    throw std::runtime_error("record: " + path + " is damaged, or does not say that it was interrupted");
  Nanos last_saved = recording.info.plan.start;
  reader.for_each_entry([&](const RawEvent& event) { last_saved = event.arrival; }, [](const Tick&) {});
  return {ended - last_saved, by_full_disk};
}

bool end_recorders(const std::filesystem::path& folder, const std::vector<std::string>& command) {
  constexpr std::size_t kRounds = 1000;
  constexpr unsigned kAtOnce = 12;
  std::vector<Ending> endings(kRounds);
  parallel_for(kRounds, kAtOnce, [&](std::size_t round) {
    endings[round] = end_recorder(folder / std::to_string(round), command, static_cast<unsigned>(round));
  });
  bool held = true;
  for (const bool by_full_disk : {false, true}) {
    Nanos most_lost = 0;
    std::size_t files = 0;
    for (const Ending& ending : endings) {
      if (ending.by_full_disk != by_full_disk || !ending.lost) continue;
      most_lost = std::max(most_lost, *ending.lost);
      ++files;
    }
    fmt::print(
        "record: of {} {}, {} came before the first save, and {} left one file that opens alone and lacks at "
        "most {:.2f} s (limit 1)\n",
        kRounds / 2, by_full_disk ? "full disks" : "kills", kRounds / 2 - files, files,
        to_seconds(most_lost));
    held = held && most_lost <= kSecond && files >= kRounds / 4;
  }
  return held;
}

}  // namespace
}  // namespace frameowl

int main(int argc, char** argv) try {
  const std::vector<std::string> words(argv + 1, argv + argc);
  const bool held = words.at(0) == "hours"
                        ? frameowl::record_hours(words.at(1))
                        : frameowl::end_recorders(words.at(1), {words.begin() + 2, words.end()});
  return held ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
