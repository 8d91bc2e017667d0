#include <sys/stat.h>

#include <cstdlib>

#include "import/open_instruments.h"
#include "tests/analysis/files/analyzed.h"
#include "tests/import/support/exports.h"

namespace frameowl::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::ThrowsMessage;

constexpr Nanos kMs = kMillisecond;

std::string surfaces() {
  return export_of(node_of(1, surfaces_schema() + surface_row(0, 10 * kMs) + surface_row(10 * kMs, 30 * kMs) +
                                  surface_row(40 * kMs, 10 * kMs) + surface_row(900 * kMs, 10 * kMs)));
}

std::string hitches() {
  return export_of(node_of(2, hitch_row(kSecond, 30 * kMs, "Potentially expensive app update(s)") +
                                  hitch_row(2 * kSecond, 10 * kMs, "")));
}

std::string hangs() {
  return export_of(
      node_of(3, hang_row(3 * kSecond, 500 * kMs, "Hang") + hang_row(5 * kSecond, 100 * kMs, "Brief")));
}

TEST(Instruments, RatesAreOverTheRunsDuration) {
  const Analyzed run(contents_of("10") + surfaces() + hitches() + hangs());
  ASSERT_EQ(run.analysis.apps.size(), 1);
  EXPECT_EQ(run.app().name, "Owl");
  EXPECT_EQ(run["frames"], 4);
  EXPECT_EQ(run["frame_time_max_ms"], 30);
  EXPECT_EQ(run["hitches"], 2);
  EXPECT_EQ(run["hitch_time_ratio"], 4);
  EXPECT_EQ(run["hangs"], 1);
  EXPECT_EQ(run["stalls"], 2);
  EXPECT_EQ(run["hang_rate"], 180);
  EXPECT_EQ(run.app().incidents.at(0).cause(), Cause::kUiWork);
  EXPECT_EQ(run.app().incidents.at(1).cause(), Cause::kUnknown);
  // Rows of surfaces are missing before the last one.
  EXPECT_THAT(run.faults(), ElementsAre("unobserved"));
  EXPECT_TRUE(run.analysis.health.coverage.at(Source::kHitches).is_whole());
  EXPECT_EQ(
      Analyzed(contents_of("10") + hitches(), {.from = 1500 * kMs, .to = 2500 * kMs})["hitch_time_ratio"],
      10);
}

TEST(Instruments, ARangeInsideAHangOrHitchHasItsPartOfIt) {
  const std::string text = contents_of("10") + hitches() + hangs();
  const Analyzed hung(text, {.from = 3100 * kMs, .to = 3300 * kMs});
  EXPECT_EQ(hung["hangs"], 1);
  EXPECT_EQ(hung["hang_time_ms"], 200);
  EXPECT_DOUBLE_EQ(hung["hang_rate"], 3600);
  EXPECT_EQ(Analyzed(text, {.from = 1010 * kMs, .to = 1020 * kMs})["hitch_time_ms"], 10);
}

TEST(Instruments, ATableWithoutRowsIsZeroAndOneThatIsAbsentIsNot) {
  const Analyzed run(contents_of("10") + export_of(node_of(2, "")));
  EXPECT_EQ(run["hitch_time_ratio"], 0);
  EXPECT_NE(run.why_not("hang_rate"), "");
  EXPECT_NE(run.why_not("frames"), "");
}

TEST(Instruments, WithoutTheDurationARateIsOnlyABound) {
  const std::string text =
      export_of(node_of(1, schema_of("hitches-summary", "") + row_of(1950 * kMs, 50 * kMs, "")));
  const Analyzed run(text);
  EXPECT_EQ(run.why_not("hitch_time_ratio"), "unknown-duration");
  EXPECT_EQ(run["hitch_time_ratio_at_most"], 25);
  EXPECT_THAT(run.text(), HasSubstr("at most 25.0 ms/s"));
  EXPECT_EQ(Analyzed(text, {.to = 10 * kSecond})["hitch_time_ratio"], 5);
}

TEST(Instruments, DisplaysStayApart) {
  const Analyzed run(
      export_of(node_of(1, surfaces_schema() + surface_row(0, 10 * kMs, "A") +
                               surface_row(kMs, 20 * kMs, "B") + surface_row(10 * kMs, 10 * kMs, "A") +
                               surface_row(21 * kMs, kMs, "B"))),
      {.app = "B"});
  EXPECT_EQ(run["frame_time_max_ms"], 20);
}

TEST(Instruments, ADisconnectOrACutIsPartial) {
  EXPECT_THAT(Analyzed(contents_of("12", "Device disconnected") + hitches()).faults(),
              ElementsAre("disconnected"));
  EXPECT_THAT(Analyzed(surfaces().substr(0, surfaces().size() - 50)).faults(), ElementsAre("cut-file"));
}

// A folder as Instruments leaves it, and a PATH on which xcrun is a script or absent.
class InstrumentsBundle : public testing::Test {
 protected:
  InstrumentsBundle() {
    std::filesystem::create_directory(bundle_);
    setenv("PATH", folder_.path("").c_str(), 1);
  }
  ~InstrumentsBundle() override { setenv("PATH", path_.c_str(), 1); }

  void install(const std::string& script) {
    chmod(folder_
              .write("xcrun",
                     fmt::format("#!/bin/sh\nPATH='{}'\ncd '{}'\n{}\n", path_, folder_.path(""), script))
              .c_str(),
          S_IRWXU);
  }

  std::string path_ = std::getenv("PATH");
  TempDir folder_;
  std::string bundle_ = folder_.path("it's $(mine).trace");
};

TEST_F(InstrumentsBundle, IsExportedTableByTable) {
  folder_.write("toc", contents_of("10"));
  folder_.write("displayed-surfaces-interval", surfaces());
  folder_.write("hitches", hitches());
  folder_.write("potential-hangs", hangs());
  install(R"sh([ "$1 $2 $3" = "xctrace export --input" ] && [ -d "$4" ] || exit 1
[ "$5" = --toc ] && exec cat toc
table=${6#'/trace-toc/run[@number="1"]/data/table[@schema="'}
cat "${table%'"]'}")sh");
  EXPECT_EQ(Analyzed(open_run(bundle_ + "/", 1)).json(),
            Analyzed(contents_of("10") + surfaces() + hitches() + hangs()).json());
}

TEST_F(InstrumentsBundle, ATableThatOnlyExplainsMayFail) {
  std::string contents = contents_of("10");
  folder_.write("toc", contents.insert(contents.find("</data>"), "<table schema='thread-state'/>"));
  folder_.write("hitches", hitches());
  install(R"sh([ "$5" = --toc ] && exec cat toc
case $6 in *thread-state*) echo '<trace-query-result><node>'; exit 139 ;; *hitches*) cat hitches ;; esac)sh");
  const Analyzed run(open_run(bundle_, 1));
  EXPECT_EQ(run["hitches"], 2);
  EXPECT_THAT(run.faults(), IsEmpty());
  EXPECT_THAT(run.text(), HasSubstr("left out: thread-state"));
}

TEST_F(InstrumentsBundle, SaysWhyItCannotBeRead) {
  const auto open = [&] { open_run(bundle_, 1); };
  EXPECT_THAT(open, ThrowsMessage<Error>(HasSubstr("only a Mac with Xcode")));
  install("echo Document Missing Template >&2; exit 10");
  EXPECT_THAT(open, ThrowsMessage<Error>(HasSubstr("ended with 10: Document Missing Template")));
  install("exec sleep 60");
  Nanos now = 0;
  const auto open_slowly = [&] { open_instruments_trace(bundle_, [&] { return now += 50 * kSecond; }); };
  EXPECT_THAT(open_slowly, ThrowsMessage<Error>(HasSubstr("took over 120 s")));
}

TEST(RealExports, GiveTheirNumbers) {
  SKIP_WITHOUT_SHARED();
  const Analyzed shown(capture("ios/xctrace/surfaces-120hz.xml"));
  EXPECT_EQ(shown["frames"], 40);
  EXPECT_NEAR(shown["frame_time_p50_ms"], 8.33, 0.01);
  const Analyzed hitched(capture("ios/xctrace/hitches-120hz.xml"));
  EXPECT_EQ(hitched.app().pid, 1235);
  EXPECT_NEAR(hitched["hitch_time_ms"], 133.34, 0.01);
  EXPECT_EQ(Analyzed(capture("ios/xctrace/hangs-microhangs.xml"))["hangs"], 35);
  EXPECT_EQ(Analyzed(capture("ios/xctrace/hangs-xcode27.xml"))["stalls"], 23);
  EXPECT_THAT(refusal_of(capture("ios/xctrace/vsyncs-xcode27.xml")),
              HasSubstr("holds only display-vsyncs-interval"));
}

}  // namespace
}  // namespace frameowl::test
