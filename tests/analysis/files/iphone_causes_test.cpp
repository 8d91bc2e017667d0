#include <numeric>
#include <random>

#include "analysis/result/time_use.h"
#include "import/export_folder.h"
#include "tests/analysis/files/analyzed.h"
#include "tests/import/support/thread_exports.h"
#include "tests/support/damage.h"

namespace frameowl::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::ThrowsMessage;

constexpr Interval ms(Nanos start, Nanos end) { return {start * kMillisecond, end * kMillisecond}; }

// From 1.0 s to 1.3 s.
std::string with_a_hang(const std::string& tables) {
  return contents_of("2") + export_of(node_of(3, hang_row(kSecond, 300 * kMillisecond, "Microhang"))) +
         tables;
}

std::string hitch_at(Interval span, std::string_view issue) {
  return export_of(node_of(2, hitch_row(span.start, span.length(), issue)));
}

std::string decoding(Interval span) {
  return sample_rows(kMainTid, span, {"inflate", "Owl.decode", "Owl.main"});
}

// The main thread waits from 1.01 s to 1.29 s.
std::string waiting(int waker) {
  return state_row(kMainTid, ms(0, 1000), "Blocked") + state_row(kMainTid, ms(1000, 1010), "Running") +
         state_row(kMainTid, ms(1010, 1290), "Blocked") +
         state_row(kMainTid, ms(1290, 1291), "Runnable", waker) +
         state_row(kMainTid, ms(1291, 1300), "Running") + state_row(kMainTid, ms(1300, 2000), "Blocked");
}

std::string top_of(const Analyzed& run) { return run.app().incidents.at(0).top().full_text().english(); }

TEST(IphoneCauses, AHangIsSharedAmongItsFunctionsAndTheTimeWithoutSamples) {
  const Analyzed run(with_a_hang(profile_of(decoding(ms(1000, 1200)))));
  const Incident& hang = run.app().incidents.at(0);
  ASSERT_EQ(hang.breakdown.size(), 2);
  EXPECT_EQ(hang.cause(), Cause::kUiWork);
  EXPECT_EQ(hang.top().lost, 200 * kMillisecond);
  EXPECT_THAT(top_of(run), HasSubstr("inflate in Owl.decode on the UI thread"));
  EXPECT_THAT(hang.top().culprit.usual_fix().english(), HasSubstr("main actor"));
  EXPECT_EQ(hang.breakdown[1].culprit.form, "unsampled");
  EXPECT_EQ(run["hang_time_ms"], 300);
  EXPECT_EQ(run.analysis.findings.at(0).id, "hot-stacks-in-late-frames");
  EXPECT_THAT(run.text(), Not(testing::AnyOf(HasSubstr("atrace"), HasSubstr("adb"), HasSubstr("Android"))));
}

TEST(IphoneCauses, AWaitIsFollowedToTheThreadThatEndedIt) {
  const Analyzed run(
      with_a_hang(states_of(waiting(kWorkerTid) + state_row(kWorkerTid, ms(900, 1295), "Running"))));
  EXPECT_EQ(run.app().incidents.at(0).cause(), Cause::kLock);
  EXPECT_THAT(top_of(run), HasSubstr("waiting for Loader"));
}

TEST(IphoneCauses, OnlyItsCallSaysWhatAWaitWithoutAWakerWasFor) {
  const std::string states = states_of(waiting(0));
  EXPECT_EQ(Analyzed(with_a_hang(states)).app().incidents.at(0).cause(), Cause::kUnknown);
  EXPECT_FALSE(Analyzed(with_a_hang(states)).app().time_use->main_thread_io_ms);
  for (const auto& [call, cause] :
       {std::pair("pread_nocancel", Cause::kIo), std::pair("__semwait_signal", Cause::kSleep),
        std::pair("ulock_wait2", Cause::kLock), std::pair("mach_msg2_trap", Cause::kBinder)}) {
    const Analyzed called(
        with_a_hang(states + calls_of(call_row(ms(1009, 1292), call, {call, "Owl.load", "Owl.main"}))));
    EXPECT_EQ(called.app().incidents.at(0).cause(), cause) << call;
    EXPECT_THAT(top_of(called), HasSubstr("in Owl.load"));
    const Analyzed sampled(with_a_hang(profile_of(
        decoding(ms(1000, 1010)) + sample_rows(kMainTid, ms(1010, 1290), {call, "Owl.load"}, "Blocked"))));
    EXPECT_EQ(sampled.app().incidents.at(0).cause(), cause) << call;
    EXPECT_THAT(top_of(sampled), HasSubstr("Owl.load"));
  }
}

TEST(IphoneCauses, AHitchLosesItsOwnLengthAndOneInAHangIsPartOfIt) {
  const std::string update = "Potentially expensive app update(s)";
  const Analyzed alone(contents_of("2") + hitch_at(ms(1033, 1083), update) +
                       profile_of(decoding(ms(1000, 1060))));
  EXPECT_EQ(alone.app().incidents.at(0).lost, 50 * kMillisecond);
  EXPECT_THAT(top_of(alone), HasSubstr("Owl.decode"));
  const Analyzed within(with_a_hang(hitch_at(ms(1033, 1316), update) + profile_of(decoding(ms(1000, 1300)))));
  ASSERT_EQ(within.app().incidents.size(), 1);
  EXPECT_EQ(within.app().incidents[0].frames, 1);
  EXPECT_EQ(within["hitches"], 1);
}

TEST(IphoneCauses, AHitchIsNotBlamedOnAMainThreadThatWasInTime) {
  const std::string in_time = contents_of("2") + profile_of(decoding(ms(1000, 1012)));
  const auto cause_with = [&](const std::string& tables) {
    return Analyzed(in_time + tables).app().incidents.at(0).cause();
  };
  EXPECT_EQ(cause_with(hitch_at(ms(1033, 1066), "")), Cause::kUnknown);
  EXPECT_EQ(cause_with(hitch_at(ms(1033, 1066), "Potentially expensive GPU work")), Cause::kGpu);
  const auto stage = [](std::string_view table, Nanos length) {
    return table_of(table, {"start", "duration", "display", "swap-id"},
                    row_of(1016 * kMillisecond, length * kMillisecond, "<d>Display 1</d><uint32>1</uint32>"));
  };
  EXPECT_EQ(cause_with(hitch_at(ms(1033, 1066), "") + stage("hitches-renders", 40) + stage("hitches-gpu", 3)),
            Cause::kRenderWork);
  EXPECT_EQ(cause_with(hitch_at(ms(1033, 1066), "") + stage("hitches-renders", 3) + stage("hitches-gpu", 40)),
            Cause::kGpu);
}

TEST(IphoneCauses, HangsAreFoundWhereIdlingShowsAndNotInAProfileAlone) {
  const std::string profile = profile_of(decoding(ms(1000, 1300)));
  const Analyzed alone(profile);
  EXPECT_THAT(alone.app().incidents, IsEmpty());
  EXPECT_NE(alone.why_not("stalls"), "");
  EXPECT_THAT(alone.analysis.findings.at(0).observation.english(),
              HasSubstr("300 in inflate under Owl.decode"));
  const auto idle = [](Interval span) {
    return row_of(span.start, span.length(), "<s>Waiting For Events</s>" + thread_cell(kMainTid));
  };
  const Analyzed looped(profile + table_of("runloop-intervals",
                                           {"start", "duration", "interval-type", "thread"},
                                           idle(ms(0, 1000)) + idle(ms(1300, 1500)) + idle(ms(1510, 2000))));
  EXPECT_EQ(looped["stalls"], 1);
  EXPECT_EQ(looped.app().incidents.at(0).span, ms(1000, 1300));
}

TEST(IphoneCauses, TheAppsSignpostsAreItsSectionsAndCountOnce) {
  const auto signpost = [](Nanos at, std::string_view kind, std::string_view name, std::string_view subsystem,
                           int tid) {
    return fmt::format("<row><t>{}</t>{}<e>{}</e><n>{}</n><s>{}</s><i>1</i></row>", at * kMillisecond,
                       thread_cell(tid), kind, name, subsystem);
  };
  const std::string table = table_of(
      "os-signpost", {"time", "thread", "event-type", "name", "subsystem", "identifier"},
      signpost(1000, "Begin", "load", "owl", kMainTid) +
          signpost(1010, "Begin", "Commit", "com.apple.coreanimation", kMainTid) +
          signpost(1020, "End", "Commit", "com.apple.coreanimation", kMainTid) +
          signpost(1030, "Begin", "fetch", "owl", kMainTid) +
          signpost(1040, "End", "fetch", "owl", kWorkerTid) + signpost(1250, "End", "load", "owl", kMainTid));
  const Analyzed run(with_a_hang(table + table));
  ASSERT_EQ(run.app().time_use->sections.size(), 1);
  EXPECT_THAT(run.app().time_use->sections[0].calls, ElementsAre(250 * kMillisecond));
  EXPECT_THAT(top_of(run), HasSubstr("load"));
}

TEST(IphoneCauses, AFolderOfOneRunsExportsIsThatRun) {
  const TempDir folder;
  const std::string hangs = export_of(node_of(3, hang_row(kSecond, 300 * kMillisecond, "Microhang")));
  const std::string profile = profile_of(decoding(ms(1000, 1200)));
  folder.write("a.xml", hangs);
  folder.write("b.xml", profile);
  folder.write("toc.xml", contents_of("2"));
  EXPECT_TRUE(is_export_folder(folder.path("")));
  EXPECT_EQ(Analyzed(open_run(folder.path(""), 2)).json(), Analyzed(with_a_hang(profile)).json());
  folder.write("c.xml", profile);
  EXPECT_FALSE(is_export_folder(folder.path("")));
  EXPECT_THAT([&] { open_run(folder.path(""), 1); }, ThrowsMessage<Error>(HasSubstr("two runs")));
}

TEST(IphoneCauses, DamageGivesAResultOrAnError) {
  const std::string file = with_a_hang(hitch_at(ms(1033, 1316), "") + states_of(waiting(kWorkerTid)) +
                                       calls_of(call_row(ms(1009, 1292), "read", {"Owl.load"})) +
                                       profile_of(decoding(ms(1000, 1003))));
  std::mt19937 random(1);
  int accepted = 0;
  for (int round = 0; round < 400; ++round)
    accepted += refusal_of(damaged(file, random)) == "accepted" ? 1 : 0;
  EXPECT_GT(accepted, 0);
  EXPECT_LT(accepted, 400);
}

struct ProfileFacts {
  std::size_t samples = 0;
  std::int64_t weight = 0;
  std::map<std::string, int> leaves;
};

ProfileFacts facts_of(const std::string& name) {
  const Analyzed run(capture("ios/xctrace/" + name));
  ProfileFacts facts = {run.trace.profile.samples.size()};
  for (const StackSample& sample : run.trace.profile.samples) {
    facts.weight += sample.weight;
    if (sample.stack != kNone)
      ++facts.leaves[std::string(run.trace.strings[run.trace.profile.stacks[sample.stack].function])];
  }
  EXPECT_EQ(run.analysis.findings.at(0).id, "hot-stacks");
  EXPECT_TRUE(run.trace.is_main_thread(run.trace.profile.samples[0].thread));
  return facts;
}

TEST(RealExports, ProfilesInEachShapeOfStack) {
  SKIP_WITHOUT_SHARED();
  const ProfileFacts old = facts_of("time-profile-xcode12.xml");
  EXPECT_EQ(std::pair(old.samples, old.weight), (std::pair<std::size_t, std::int64_t>(98, 98'000'000)));
  ProfileFacts tagged = facts_of("time-profile-xcode26.xml");
  EXPECT_EQ(tagged.weight, 85'000'000);
  EXPECT_EQ(tagged.leaves["c"], 83);
  ProfileFacts large = facts_of("time-profile-large.xml");
  EXPECT_EQ(large.samples, 9581);
  EXPECT_EQ(large.leaves["rust_test2::foo::ha31fba0d06a8a3eb"], 3214);
  EXPECT_EQ(large.leaves["rust_test2::main::h2640131654657f56"], 1490);
  ProfileFacts cycles = facts_of("cpu-profile-xcode26.xml");
  EXPECT_EQ(std::pair(cycles.samples, cycles.weight), (std::pair<std::size_t, std::int64_t>(21, 343'225)));
  EXPECT_EQ(cycles.leaves["write"], 20);
}

TEST(RealExports, CallsAndRunLoops) {
  SKIP_WITHOUT_SHARED();
  const auto lengths_in = [](const std::string& name) {
    std::vector<Nanos> lengths;
    const Analyzed run(capture("ios/xctrace/" + name));
    for (const Thread& thread : run.trace.threads) {
      for (const Slice& slice : thread.slices) lengths.push_back(slice.interval().length());
    }
    return std::tuple(lengths.size(), std::accumulate(lengths.begin(), lengths.end(), Nanos{0}),
                      std::ranges::max(lengths));
  };
  EXPECT_THAT(lengths_in("fs-syscall-xcode27.xml"), testing::FieldsAre(10, 64'583, 12'291));
  EXPECT_THAT(lengths_in("core-data-fetch-xcode27.xml"), testing::FieldsAre(969, 286'838'797, 10'919'417));
  EXPECT_GT(std::get<0>(lengths_in("runloop-events-xcode27.xml")), 0);
  EXPECT_GT(std::get<0>(lengths_in("runloop-intervals-xcode27.xml")), 0);
}

}  // namespace
}  // namespace frameowl::test
