#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <protozero/pbf_writer.hpp>

#include "app/record/cause_keeper.h"
#include "capture_config/lint.h"
#include "capture_config/presets.h"
#include "import/perfetto/fields.h"
#include "import/perfetto/trace_window.h"
#include "sim/android/perfetto/feed.h"

// Streams without a link, in time that passes as fast as they are read. The benchmark uses them too.
namespace frameowl::test {

// `next_write` is empty at the end.
class WrittenTrace : public devices::TraceSource {
 public:
  explicit WrittenTrace(std::function<std::optional<std::string>()> next_write)
      : next_write_(std::move(next_write)) {}

  std::optional<Stretch> next(Nanos keep_from) override {
    while (true) {
      if (std::optional<Stretch> stretch = window_.take(keep_from)) return stretch;
      if (ended_) return std::nullopt;
      const std::optional<std::string> bytes = next_write_();
      ended_ = !bytes;
      bytes ? window_.add(*bytes) : window_.end(true);
    }
  }
  void finish() override {}

 private:
  std::function<std::optional<std::string>()> next_write_;
  perfetto::TraceWindow window_;
  bool ended_ = false;
};

// What --causes makes of a stream, on the stream's clock.
struct Followed {
  std::vector<Incident> incidents;
  std::vector<Interval> gaps;
  recorder::Ranking ranking;
  std::vector<std::pair<Attachment, std::string>> attachments;
};

inline Followed follow(std::function<std::optional<std::string>()> next_write, const std::string& app) {
  Followed followed;
  WrittenTrace source(std::move(next_write));
  const auto attach = [&](Attachment attachment, std::string bytes) {
    followed.attachments.emplace_back(std::move(attachment), std::move(bytes));
  };
  const auto tell = [&](recorder::CauseNews news) {
    std::ranges::move(news.incidents, std::back_inserter(followed.incidents));
    std::ranges::copy(news.gaps, std::back_inserter(followed.gaps));
    followed.ranking = std::move(news.ranking);
  };
  recorder::CauseKeeper({.app = app}, 0, {attach, tell}).follow(source);
  std::ranges::stable_sort(followed.incidents, {}, [](const Incident& one) { return one.span.start; });
  return followed;
}

// A simulated phone's stream, from its time 0.
class SimulatedStream {
 public:
  SimulatedStream(int android, const std::string& scenario, Nanos length)
      : phone_({.os = std::to_string(android), .scenario = sim::parse_scenario(scenario, "scenario", {})}),
        config_(config::lint(config::causes_config(sim::kAppId, config::android_version(android)), {})),
        feed_(phone_, config_.document.root, 0),
        length_(length) {}

  std::optional<std::string> write() {
    if (feed_.next_write() <= length_) return feed_.write();
    return std::exchange(ended_, true) ? std::nullopt : std::optional(feed_.end(length_));
  }
  // On the boot clock.
  Nanos now() const {
    return sim::android::kBoottimeAtStart + feed_.next_write() - perfetto::kStreamWritePeriod;
  }
  const std::vector<sim::PlantedJank>& planted() const { return feed_.planted(); }

 private:
  sim::android::Phone phone_;
  config::Linted config_;
  sim::android::TraceFeed feed_;
  Nanos length_;
  bool ended_ = false;
};

// Janks of one cause after another, at moments that bear no relation to the stream's writes.
inline std::string janks_of_many_causes(Nanos length, double every_s) {
  constexpr const char* kCauses[] = {"binder", "ui-work", "lock",       "shader-compile",
                                     "io",     "gc",      "render-work"};
  std::string scenario = fmt::format("jank_every = {}\n", every_s);
  for (int step = 1; step * 2 * every_s < to_seconds(length); ++step) {
    scenario +=
        fmt::format("[[step]]\nat = {:.3f}\njank_cause = '{}'\njank_ms = {}\n", step * 2 * every_s + 0.5,
                    kCauses[step % std::size(kCauses)], 60 + step * 37 % 200);
  }
  return scenario;
}

// How many of `truth` are not in `found` exactly once with their time, cause and culprit, and how many are
// extra.
inline std::size_t count_differences(const std::vector<Incident>& found, const std::vector<Incident>& truth) {
  const auto facts_of = [](const std::vector<Incident>& incidents) {
    std::vector<std::string> facts(incidents.size());
    std::ranges::transform(incidents, facts.begin(), [](const Incident& one) {
      return fmt::format("{} {} {} {} {}", one.span.start, one.span.end, one.deadline.value_or(0), one.frames,
                         one.top().culprit.id());
    });
    std::ranges::sort(facts);
    return facts;
  };
  std::vector<std::string> differences;
  std::ranges::set_symmetric_difference(facts_of(found), facts_of(truth), std::back_inserter(differences));
  return differences.size();
}

// Those of `planted` before `end` that have not exactly one incident of their cause.
inline std::size_t count_unexplained(const std::vector<sim::PlantedJank>& planted,
                                     const std::vector<Incident>& found, Nanos end) {
  return std::ranges::count_if(planted, [&](const sim::PlantedJank& jank) {
    const auto explains = [&](const Incident& incident) {
      return incident.span.overlaps(jank.span) && incident.cause() == jank.jank.cause;
    };
    return jank.span.end != 0 && jank.span.end < end && std::ranges::count_if(found, explains) != 1;
  });
}

// What the service adds once it has flushed at `time`, and written all that came before.
inline std::string flush_markers(Nanos time) {
  std::string markers;
  for (const std::uint32_t field : {9, 3, 4}) {
    std::string event;
    protozero::pbf_writer(event).add_bool(field, true);
    markers += perfetto::framed(perfetto::Payload::kServiceEvent, event, time);
  }
  return markers;
}

struct TimedPacket {
  // When it begins; 0 for one that is about no moment.
  Nanos time = 0;
  std::string bytes;
};

// A file's packets as a stream would have brought them, without the service's events.
inline std::vector<TimedPacket> in_order_of_time(std::string_view trace) {
  using perfetto::Payload;
  perfetto::StreamProgress clock;
  std::vector<TimedPacket> packets;
  perfetto::for_each_field(trace, 1, [&](const perfetto::Field& field) {
    const perfetto::Packet packet = perfetto::Packet::parse(field.bytes);
    const Nanos time = clock.note(packet).start;
    if (packet.kind == Payload::kServiceEvent || packet.kind == Payload::kFtraceStats) return;
    const bool is_timed = packet.kind == Payload::kFtrace || packet.kind == Payload::kFrameTimeline ||
                          packet.kind == Payload::kSysStats || packet.kind == Payload::kProcessStats;
    // The order is another, so a writer's first packet need not come first.
    std::string bytes(field.bytes);
    if (packet.follows_gap) protozero::pbf_writer(bytes).add_bool(42, false);
    packets.push_back({is_timed ? time : 0, perfetto::framed(bytes)});
  });
  std::ranges::stable_sort(packets, {}, &TimedPacket::time);
  return packets;
}

}  // namespace frameowl::test
