// causes_bench same FOLDER SECONDS               on Android 10 to 16, live causes against the whole trace's
// causes_bench live FOLDER SECONDS               the time from a jank to its cause, through adb
// causes_bench load FOLDER SECONDS TRACE APP     a real trace, again and again, sped up to 4 MB/s
#include <fmt/core.h>
#include <sys/resource.h>

#include <ctime>
#include <filesystem>

#include "app/phones/android_phones.h"
#include "app/record/recorder.h"
#include "base/formulas/distribution.h"
#include "devices/android/adb/private_server.h"
#include "import/open_run.h"
#include "os/input_file.h"
#include "os/output_file.h"
#include "recording/reader.h"
#include "sim/android/simulator.h"
#include "tests/app/causes/streams.h"

namespace frameowl {
namespace {

using perfetto::Field;
using perfetto::for_each_field;

constexpr double kBytesPerSecond = 4e6;
constexpr double kLongestDelay = 2;
// For the write after a flush, and at worst for the next fetch and the recorder's next look.
constexpr double kFixedWaits = 0.25 + 0.2 + 0.1;

double peak_megabytes() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return static_cast<double>(usage.ru_maxrss) * 1024 / 1e6;
}

double cpu_seconds() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

double megabytes_an_hour(double bytes, Nanos length) { return bytes / 1e6 * 3600 / to_seconds(length); }

bool compare_with_whole(const std::string& folder, Nanos length) {
  bool same = true;
  for (int android = 10; android <= 16; ++android) {
    test::SimulatedStream stream(android, test::janks_of_many_causes(length, 2.83 + android / 100.0), length);
    OutputFile whole(folder + "/whole.trace");
    const std::string app(sim::kAppId);
    const test::Followed found = test::follow(
        [&] {
          std::optional<std::string> bytes = stream.write();
          whole.write(bytes.value_or(""));
          return bytes;
        },
        app);
    whole.close();
    const Analysis analysis = analyze(open_run(folder + "/whole.trace", 2), {.app = app, .threads = 2});
    const std::size_t unexplained =
        test::count_unexplained(stream.planted(), found.incidents, stream.now() - kSecond / 10);
    const std::size_t differences = test::count_differences(found.incidents, analysis.apps.at(0).incidents);
    fmt::print(
        "causes: Android {}, {:.0f} s: {} janks, {} without their cause, {} differences from analyze, {} "
        "gaps\n",
        android, to_seconds(length), stream.planted().size(), unexplained, differences, found.gaps.size());
    same &= unexplained + differences + found.gaps.size() == 0 && !found.incidents.empty();
  }
  std::filesystem::remove(folder + "/whole.trace");
  return same;
}

bool time_live(const std::string& folder, Nanos length) {
  bool quick = true;
  for (const char* android : {"11", "16"}) {
    devices::android::PrivateServer server;
    sim::android::Simulator phone(
        {.os = android, .scenario = sim::parse_scenario("jank_every = 0.37", "", {})});
    server.connect(phone.address());
    recorder::Options options = {.path = folder + "/live.frameowl", .replace = true, .duration = length};
    options.live.app_id = sim::kAppId;
    options.live.causes = true;
    recorder::Recorder recorder(phones::AndroidPhones(server.options()), phone.address(), options);
    std::vector<double> delays;
    recorder.run({.causes = [&](const recorder::CauseNews& news) {
      for (const Incident& incident : news.incidents)
        delays.push_back(to_seconds(recorder.now() - incident.span.end));
    }});
    const Distribution delay(std::move(delays));
    if (!delay.percentile(95)) throw std::runtime_error("too few janks came for a P95");
    fmt::print("causes: Android {}, from jank to cause: median {:.2f} s, P95 {:.2f} s (limit 2)\n", android,
               *delay.median(), *delay.percentile(95));
    quick &= *delay.percentile(95) < kLongestDelay;
  }
  return quick;
}

// A trace that is played in a loop, and faster. Its times are rewritten in place.
class Loop {
 public:
  explicit Loop(const std::string& path)
      : packets_(test::in_order_of_time(read_whole_file(path, std::size_t{1} << 30, FileContent::kBytes))) {
    const auto first = std::ranges::upper_bound(packets_, 0, {}, &test::TimedPacket::time);
    for (const test::TimedPacket& packet : std::span(packets_.begin(), first)) preamble_ += packet.bytes;
    packets_.erase(packets_.begin(), first);
    double bytes = 0;
    for (const test::TimedPacket& packet : packets_) bytes += static_cast<double>(packet.bytes.size());
    start_ = packets_.front().time;
    round_ = static_cast<Nanos>(bytes / kBytesPerSecond * kSecond);
    scale_ = to_seconds(round_) / to_seconds(packets_.back().time - start_ + kSecond / 2);
    preamble_.insert(0, test::flush_markers(start_));
  }

  Nanos start() const { return start_; }

  std::string write_until(Nanos time) {
    std::string bytes = std::exchange(preamble_, {});
    while (moved(packets_[next_].time) <= time) {
      const std::size_t at = bytes.size();
      bytes += packets_[next_].bytes;
      move_packet(perfetto::Message<1>(std::string_view(bytes).substr(at))[1].bytes);
      next_ = (next_ + 1) % packets_.size();
      if (next_ == 0) shift_ += round_;
    }
    return bytes + test::flush_markers(time);
  }

 private:
  Nanos scaled(Nanos length) const { return static_cast<Nanos>(static_cast<double>(length) * scale_); }
  Nanos moved(Nanos time) const { return start_ + shift_ + scaled(time - start_); }

  // Gives the number at `at` a new value of the same width.
  template <class Change>
  static void rewrite(const char*& at, const char* end, const Change& change) {
    char* byte = const_cast<char*>(at);
    auto value = static_cast<std::uint64_t>(change(static_cast<Nanos>(perfetto::read_varint(at, end))));
    for (; byte != at; value >>= 7, ++byte)
      *byte = static_cast<char>((value & 127) | (byte + 1 != at ? 128 : 0));
  }

  void move_times(std::string_view message, std::initializer_list<std::uint32_t> numbers) const {
    const char* const end = message.data() + message.size();
    for (const char* at = message.data(); at != end;) {
      const char* value = at;
      const Field field = perfetto::read_field(at, end);
      if (field.value == 0 || std::ranges::count(numbers, field.number) == 0) continue;
      perfetto::read_varint(value, end);
      rewrite(value, end, [this](Nanos time) { return moved(time); });
    }
  }

  void move_column(std::string_view deltas) const {
    Nanos before = 0;
    Nanos after = 0;
    const char* const end = deltas.data() + deltas.size();
    for (const char* at = deltas.data(); at != end;)
      rewrite(at, end, [&](Nanos delta) {
        const Nanos last = std::exchange(after, moved(before += delta));
        return after - last;
      });
  }

  void move_packet(std::string_view packet) const {
    move_times(packet, {8});
    const std::string_view bundle = perfetto::Message<1>(packet)[1].bytes;
    move_times(bundle, {9, 10});
    for_each_field(bundle, 2, [this](const Field& event) { move_times(event.bytes, {1}); });
    const perfetto::Message<7> compact(perfetto::Message<4>(bundle)[4].bytes);
    move_column(compact[1].bytes);
    move_column(compact[7].bytes);
  }

  std::vector<test::TimedPacket> packets_;
  std::string preamble_;
  std::size_t next_ = 0;
  Nanos start_ = 0;
  Nanos round_ = 0;
  Nanos shift_ = 0;
  double scale_ = 1;
};

bool bear_load(const std::string& folder, Nanos length, const std::string& trace, const std::string& app) {
  Loop loop(trace);
  const std::string path = folder + "/load.frameowl";
  recording::Writer writer(path, {}, true);
  Nanos time = loop.start();
  double making = 0;
  double arrived = cpu_seconds();
  double early_peak = 0;
  test::WrittenTrace source([&]() -> std::optional<std::string> {
    if (time - loop.start() <= length / 2) early_peak = peak_megabytes();
    if (time - loop.start() >= length) return std::nullopt;
    making -= cpu_seconds();
    std::string bytes = loop.write_until(time += perfetto::kStreamFlushPeriod);
    arrived = cpu_seconds();
    making += arrived;
    return bytes;
  });
  std::vector<double> delays;
  const auto attach = [&](const Attachment& attachment, const std::string& bytes) {
    writer.attach(attachment, bytes);
    writer.commit();
  };
  Nanos untraced = 0;
  const auto tell = [&](const recorder::CauseNews& news) {
    untraced = news.ranking.untraced;
    for (const Incident& incident : news.incidents)
      delays.push_back(to_seconds(time - loop.start() - incident.span.end) + cpu_seconds() - arrived +
                       kFixedWaits);
  };
  const double began = cpu_seconds();
  recorder::CauseKeeper({.app = app}, loop.start(), {attach, tell}).follow(source);
  writer.finish({});
  const double cpu = 100 * (cpu_seconds() - began - making) / to_seconds(length);
  // Before the recording is read back.
  const double peak = peak_megabytes();
  const double growth = peak - early_peak;
  const Distribution delay(std::move(delays));
  if (!delay.percentile(95)) throw std::runtime_error("too few janks came for a P95");
  // Excerpts are allowed so much for each period that was begun.
  double excerpts = 0;
  for (const Attachment& one : recording::Reader(path).attachments())
    excerpts += static_cast<double>(one.size);
  const Nanos periods = (length + recorder::kExcerptPeriod - 1) / recorder::kExcerptPeriod;
  const double hourly =
      megabytes_an_hour(excerpts, periods * recorder::kExcerptPeriod) +
      megabytes_an_hour(static_cast<double>(std::filesystem::file_size(path)) - excerpts, length);
  fmt::print("causes: 4 MB/s for {:.0f} s, with {} incidents and {:.1f} s of gaps\n", to_seconds(length),
             delay.size(), to_seconds(untraced));
  fmt::print("causes: {:.1f}% of a core (limit 10); P95 from jank to cause {:.2f} s (limit 2)\n", cpu,
             *delay.percentile(95));
  fmt::print(
      "causes: {:.0f} MB with the looped trace (limit 150), {:.1f} MB of it in the second half (limit 10)\n",
      peak, growth);
  fmt::print("causes: {:.0f} MB of recording an hour, beside the metrics (limit 170)\n", hourly);
  return cpu < 10 && *delay.percentile(95) < kLongestDelay && peak < 150 && growth < 10 && hourly <= 170;
}

}  // namespace
}  // namespace frameowl

int main(int count, char** values) try {
  using namespace frameowl;
  const std::vector<std::string> words(values + 1, values + count);
  const Nanos length = std::stoll(words.at(2)) * kSecond;
  if (words[0] == "same") return compare_with_whole(words[1], length) ? 0 : 1;
  if (words[0] == "live") return time_live(words[1], length) ? 0 : 1;
  return bear_load(words[1], length, words.at(3), words.at(4)) ? 0 : 1;
} catch (const std::exception& error) {
  fmt::print(stderr, "causes: {}\n", error.what());
  return 1;
}
