#include <gmock/gmock.h>

#include <random>

#include "analysis/result/incident_json.h"
#include "app/record/cause_views.h"
#include "app/trace/worst_traces.h"
#include "import/open_run.h"
#include "model/live/traced_time.h"
#include "tests/app/causes/streams.h"
#include "tests/support/files.h"

namespace frameowl::test {
namespace {

using sim::android::kBoottimeAtStart;
using testing::ElementsAre;
using testing::IsEmpty;

const std::string kOwl(sim::kAppId);

std::vector<Incident> incidents_in(std::string_view trace, const std::string& app = kOwl) {
  return analyze(read_any_trace(open_memory(trace), "trace", 1), {.app = app}).apps.at(0).incidents;
}

// A simulated stream that is followed, and kept whole too. `alter` may change each write.
struct Watched {
  Watched(
      int android, const std::string& scenario, Nanos length,
      const std::function<void(std::string&, Nanos)>& alter = [](std::string&, Nanos) {})
      : stream(android, scenario, length) {
    found = follow(
        [&] {
          std::optional<std::string> bytes = stream.write();
          whole += bytes.value_or("");
          if (bytes) alter(*bytes, stream.now() - kBoottimeAtStart);
          return bytes;
        },
        kOwl);
  }

  SimulatedStream stream;
  std::string whole;
  Followed found;
};

TEST(LiveCauses, GiveEveryPlantedJankOnceAsTheWholeTraceDoes) {
  constexpr Nanos kLength = 12 * kSecond;
  for (int android = 10; android <= 16; ++android) {
    const Watched run(android, janks_of_many_causes(kLength, 0.83 + android / 100.0), kLength);
    EXPECT_GE(run.stream.planted().size(), 10U) << android;
    EXPECT_EQ(count_unexplained(run.stream.planted(), run.found.incidents, run.stream.now() - kSecond / 10),
              0U)
        << android;
    EXPECT_EQ(count_differences(run.found.incidents, incidents_in(run.whole)), 0U) << android;
    EXPECT_THAT(run.found.gaps, IsEmpty()) << android;
    EXPECT_EQ(run.found.ranking.incidents, run.found.incidents.size());
    EXPECT_TRUE(run.found.incidents.at(0).deadline);
  }
}

TEST(LiveCauses, HoldOnToAFreezeOfSeveralSeconds) {
  for (const char* more : {"jank_cause = 'lock'", "jank_cause = 'shader-compile'", "surface_view = 1"}) {
    for (const int android : {11, 14}) {
      const Watched run(android, fmt::format("jank_every = 6\njank_ms = 4000\n{}", more),
                        7750 * kMillisecond);
      ASSERT_EQ(run.stream.planted().size(), 1U) << more;
      ASSERT_EQ(run.found.incidents.size(), 1U) << more << android;
      EXPECT_GT(run.found.incidents[0].lost, 3900 * kMillisecond) << more << android;
      EXPECT_EQ(count_differences(run.found.incidents, incidents_in(run.whole)), 0U) << more << android;
      EXPECT_THAT(run.found.gaps, IsEmpty()) << more << android;
    }
  }
}

TEST(LiveCauses, ExplainTheLastFrameBeforeAStillScreenOnceItIsReported) {
  const Watched run(13,
                    "jank_every = 2\njank_ms = 60\n[[step]]\nat = 2.07\nfps = 0\n[[step]]\nat = 9\nfps = "
                    "60\njank_every = 0",
                    11 * kSecond);
  ASSERT_EQ(run.stream.planted().size(), 1U);
  EXPECT_EQ(count_unexplained(run.stream.planted(), run.found.incidents, kMaxTime), 0U);
  EXPECT_EQ(count_differences(run.found.incidents, incidents_in(run.whole)), 0U);
}

TEST(LiveCauses, StateWhatThePhoneLost) {
  constexpr Interval kLost = {3 * kSecond, 5 * kSecond};
  bool is_marked = false;
  const Watched run(14, "jank_every = 2", 9 * kSecond, [&](std::string& bytes, Nanos time) {
    std::string kept;
    perfetto::for_each_field(bytes, 1, [&](const perfetto::Field& field) {
      std::string packet(field.bytes);
      const bool is_kernel = perfetto::Packet::parse(packet).kind == perfetto::Payload::kFtrace;
      if (is_kernel && kLost.contains(time)) return;
      if (is_kernel && time >= kLost.end && !std::exchange(is_marked, true))
        protozero::pbf_writer(packet).add_bool(42, true);
      kept += perfetto::framed(packet);
    });
    bytes = kept;
  });
  ASSERT_EQ(run.found.gaps.size(), 1U);
  EXPECT_TRUE(run.found.gaps[0].contains(kBoottimeAtStart + 4 * kSecond));
  EXPECT_LT(run.found.gaps[0].length(), 4 * kSecond);
  EXPECT_EQ(run.found.ranking.untraced, run.found.gaps[0].length());
  EXPECT_EQ(run.found.incidents.back().cause(), Cause::kUiWork);
}

TEST(LiveCauses, CountTheUntracedEndsOfARun) {
  recorder::Ranking ranking;
  const recorder::CauseKeeper::Outputs outputs = {
      [](const Attachment&, const std::string&) {},
      [&](const recorder::CauseNews& news) { ranking = news.ranking; }};
  recorder::CauseKeeper({.app = kOwl}, 0, outputs).conclude(5 * kSecond);
  EXPECT_EQ(ranking.untraced, 5 * kSecond);
  EXPECT_THAT(recorder::ranking_text(ranking, 3), testing::Not(testing::HasSubstr("no late frame")));

  SimulatedStream stream(14, "jank_every = 0", 2 * kSecond);
  WrittenTrace source([&] { return stream.write(); });
  recorder::CauseKeeper keeper({.app = kOwl}, kBoottimeAtStart - 4 * kSecond, outputs);
  keeper.follow(source);
  keeper.conclude(9 * kSecond);
  EXPECT_NEAR(to_seconds(ranking.untraced), 7, 0.5);
}

TEST(LiveCauses, NoteTheTimeWithoutFramesOfTheApp) {
  SimulatedStream stream(14, "jank_every = 0\nstep = [{at = 1, fps = 0}]", 6 * kSecond);
  std::vector<bool> lacking;
  for (const auto& [attachment, bytes] : follow([&] { return stream.write(); }, kOwl).attachments) {
    const std::optional<TracedTime> traced = traced_time_of(attachment);
    if (traced && !traced->span.empty()) lacking.push_back(traced->lacks_frames);
  }
  ASSERT_GE(lacking.size(), 2U);
  EXPECT_FALSE(lacking.front());
  EXPECT_TRUE(lacking.back());
}

TEST(LiveCauses, DoNotDependOnHowTheBytesAreCut) {
  const Watched run(12, "jank_every = 1", 3500 * kMillisecond);
  std::mt19937 random(1);
  std::string_view rest = run.whole;
  const Followed again = follow(
      [&]() -> std::optional<std::string> {
        if (rest.empty()) return std::nullopt;
        std::string piece(rest.substr(0, 1 + random() % (random() % 2 == 0 ? 5 : 20'000)));
        rest.remove_prefix(piece.size());
        return piece;
      },
      kOwl);
  EXPECT_EQ(again.incidents.size(), 3U);
  EXPECT_EQ(count_differences(again.incidents, run.found.incidents), 0U);
}

TEST(LiveCauses, SurviveDamageOrRefuseIt) {
  const std::string whole = Watched(16, "jank_every = 0.4", 1500 * kMillisecond).whole;
  std::mt19937 random(1);
  int survived = 0;
  for (int round = 0; round < 20; ++round) {
    std::optional<std::string> damaged = whole;
    for (int count = 0; count < 5; ++count) (*damaged)[random() % whole.size()] = static_cast<char>(random());
    try {
      follow([&] { return std::exchange(damaged, std::nullopt); }, kOwl);
      ++survived;
    } catch (const Error& error) {
      EXPECT_THAT(error.cause().english(), testing::HasSubstr("corrupt"));
    }
  }
  EXPECT_GT(survived, 0);
}

TEST(LiveCauses, KeepAnExcerptThatShowsTheSameCause) {
  const Watched run(15, "jank_every = 2\njank_cause = 'binder'", 3 * kSecond);
  const auto& [attachment, bytes] = run.found.attachments.back();
  ASSERT_EQ(attachment.kind, Attachment::kTrace);
  const frameowl::Run excerpt = read_any_trace(open_memory(bytes), "excerpt", 1);
  const Analysis analysis = analyze(excerpt, {.app = kOwl});
  EXPECT_TRUE(analysis.health.complete);
  EXPECT_TRUE(excerpt.capture.simulated);
  EXPECT_LT(excerpt.span.length(), kSecond / 2);
  EXPECT_EQ(count_differences(analysis.apps.at(0).incidents, run.found.incidents), 0U);
  EXPECT_EQ(count_differences(read_attached(attachment.description).incidents, run.found.incidents), 0U);
}

TEST(Excerpts, AreThoseOfTheWorstIncidentsThatFit) {
  recorder::Excerpts excerpts(35);
  const Stretch stretch = {.excerpt = [](Interval) { return std::string(10, 'x'); }};
  Nanos time = 0;
  for (const Nanos lost : {5, 1, 9, 2, 7, 3, 8}) {
    time += kSecond;
    excerpts.offer(stretch, {{.span = {time, time + lost}, .lost = lost}}, 0);
  }
  std::vector<Nanos> kept;
  std::ranges::transform(excerpts.take(), std::back_inserter(kept), &recorder::Excerpts::Excerpt::worst);
  EXPECT_THAT(kept, ElementsAre(9, 7, 8));
  EXPECT_THAT(excerpts.take(), IsEmpty());
}

TEST(WorstTraces, GiveUpTheMildestForAWorseOne) {
  tracing::WorstTraces worst(2, 100);
  for (const Nanos weight : {200, 100}) worst.add(worst.place_for(weight, 40).value(), weight, 40);
  EXPECT_FALSE(worst.place_for(101, 1));
  EXPECT_THAT(worst.place_for(150, 40).value().displaced, ElementsAre(2));
  EXPECT_EQ(worst.place_for(150, 40).value().number, 2);
  EXPECT_FALSE(worst.place_for(150, 70)) << "it would displace a worse one";
  EXPECT_THAT(worst.place_for(300, 70).value().displaced, ElementsAre(2, 1));
  EXPECT_FALSE(worst.place_for(300, 101));
}

TEST(LiveCauses, AgreeWithTheWholeTraceOnRealCaptures) {
  SKIP_WITHOUT_SHARED();
  for (const char* name : {"motog32_a15_cold_start", "nexus5x_cold_start", "cuttlefish_a16_db_on_ui_before",
                           "cuttlefish_a16_db_on_ui_after", "cuttlefish_a16_binder_spam_before",
                           "cuttlefish_a16_lock_contention_before", "pixel4_a12_commas_in_slice_names"}) {
    const std::string trace =
        read_file(shared_path(fmt::format("captures/android/perfetto/{}.perfetto-trace", name)));
    const frameowl::Run run = read_any_trace(open_memory(trace), name, 1);
    const std::vector<TimedPacket> packets = in_order_of_time(trace);
    for (const App& app : analyze(run, {}).apps) {
      if (app.incidents.empty()) continue;
      // Where the flushes fall decides what is still under way in a stretch.
      const Nanos step = name == std::string_view("motog32_a15_cold_start") ? kSecond / 10 : kSecond;
      for (Nanos phase = 0; phase < perfetto::kStreamFlushPeriod; phase += step) {
        auto next = packets.begin();
        Nanos time = run.sched_span.start;
        const Followed found = follow(
            [&]() -> std::optional<std::string> {
              if (next == packets.end()) return std::nullopt;
              std::string bytes = next == packets.begin() ? flush_markers(time) : "";
              time += perfetto::kStreamFlushPeriod - (next == packets.begin() ? phase : 0);
              for (; next != packets.end() && next->time <= time; ++next) bytes += next->bytes;
              return bytes + flush_markers(std::min(time, run.sched_span.end));
            },
            std::to_string(app.pid));
        EXPECT_EQ(count_differences(found.incidents, app.incidents), 0U)
            << name << ' ' << app.name << ' ' << phase;
      }
    }
  }
}

}  // namespace
}  // namespace frameowl::test
