#include <boost/algorithm/string/replace.hpp>

#include "tests/import/formats/support.h"

namespace frameowl::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr std::string_view kAbout =
    "*version\n3\ndata-file-overflow=false\nclock=dual\npid=70000\n*threads\n70000\tmain\n9\tworker\n*"
    "methods\n";
constexpr std::array<std::string_view, 2> kMethods = {"0\tcom.owl.Feed\tbind\t()V\tFeed.kt\n",
                                                      "0x4\tcom/owl/Disk\tread\t(I)V\tDisk.java\n"};

std::string header(int version) {
  return "SLOW" + little_endian_of(version, 2) + little_endian_of(32, 2) + little_endian_of(1000, 8) +
         little_endian_of(14, 16);
}

// The main thread leaves a call that began before the trace, binds with a read inside, and reads again for
// good.
std::string records() {
  std::string bytes;
  for (const auto& [tid, method, micros] : std::vector<std::tuple<int, int, int>>{{70000, 5, 0},
                                                                                  {70000, 0, 1},
                                                                                  {9, 4, 2},
                                                                                  {70000, 4, 2},
                                                                                  {9, 6, 9},
                                                                                  {70000, 5, 5},
                                                                                  {70000, 1, 7},
                                                                                  {70000, 4, 8}})
    bytes += little_endian_of(tid, 2) + little_endian_of(method, 4) + little_endian_of(0, 4) +
             little_endian_of(micros, 4);
  return bytes;
}

std::string whole_trace() {
  return fmt::format("{}{}{}*end\n", kAbout, kMethods[0], kMethods[1]) + header(3) + records();
}

std::string streamed_trace() {
  std::string bytes = header(0xF3);
  for (const std::string_view method : kMethods)
    bytes += little_endian_of(1 << 16, 3) + little_endian_of(method.size(), 2) + std::string(method);
  const std::string about = fmt::format("{}*end\n", kAbout);
  return bytes + records() + little_endian_of(3 << 16, 3) + little_endian_of(about.size(), 4) + about;
}

Texts slices_of(const Run& run, std::int64_t tid) {
  Texts texts;
  for (const Slice& slice : std::ranges::find(run.threads, tid, &Thread::tid)->slices) {
    texts.push_back(fmt::format("{} {}-{}", run.strings[slice.name], slice.start / 1000,
                                slice.finished() ? slice.end / 1000 : 0));
  }
  return texts;
}

TEST(ArtTraces, BothFormsGiveEachCallAsASlice) {
  for (const std::string& file : {whole_trace(), streamed_trace()}) {
    const frameowl::Run run = opened(file);
    EXPECT_EQ(run.capture.format, "art");
    ASSERT_EQ(run.processes.size(), 1);
    EXPECT_EQ(run.processes[0].pid, 70000);
    EXPECT_THAT(slices_of(run, 70000),
                ElementsAre("com.owl.Feed.bind 1001-1007", "com.owl.Disk.read 1002-1005",
                            "com.owl.Disk.read 1008-0"));
    EXPECT_THAT(slices_of(run, 9), ElementsAre("com.owl.Disk.read 1002-1009"));
    EXPECT_THAT(faults_of(run, Source::kSlices), IsEmpty());
    EXPECT_THAT(refusal_of(file + file), HasSubstr("several traces"));
  }
}

TEST(ArtTraces, WhatCannotBeReadOrIsMissingIsSaid) {
  const auto changed = [](const char* from, const char* to) {
    return boost::replace_first_copy(whole_trace(), from, to);
  };
  EXPECT_THAT(faults_of(opened(changed("=false", "=true")), Source::kSlices),
              ElementsAre("central-buffer-full?"));
  EXPECT_THAT(slices_of(opened(changed("0x4\t", "0x8\t")), 9), ElementsAre("<unnamed method> 1002-1009"));
  EXPECT_THAT(refusal_of(changed("dual", "thread-cpu")), HasSubstr("only each thread's CPU time"));
  EXPECT_THAT(refusal_of(header(0xF5)), HasSubstr("version 5"));
  EXPECT_THAT(refusal_of(boost::replace_all_copy(streamed_trace(), "\n", "\r\n")), HasSubstr("text mode"));
  expect_cuts_and_damage_are_told(streamed_trace(), Source::kSlices, 200);
  expect_cuts_and_damage_are_told(whole_trace(), Source::kSlices, whole_trace().size() - 13);
}

TEST(ArtTraces, AMessageLoopIsNoWork) {
  const std::string file =
      boost::replace_first_copy(whole_trace(), "com.owl.Feed\tbind", "android.os.Looper\tloop");
  EXPECT_THAT(slices_of(opened(file), 70000),
              ElementsAre("com.owl.Disk.read 1002-1005", "com.owl.Disk.read 1008-0"));
}

TEST(ArtTraces, AMappingNamesTheirCalls) {
  const TempDir folder;
  use_symbols(
      {{},
       folder.write("mapping.txt", "com.owl.Cache -> com.owl.Disk:\n    1:2:void load(int):7:8 -> read\n")});
  EXPECT_THAT(slices_of(opened(whole_trace()), 9), ElementsAre("com.owl.Cache.load 1002-1009"));
  use_symbols({});
}

TEST(ArtTraces, ACutBetweenRecordsIsToldByTheirCount) {
  const std::string file = boost::replace_first_copy(whole_trace(), "pid=", "num-method-calls=8\npid=");
  EXPECT_THAT(faults_of(opened(file), Source::kSlices), IsEmpty());
  EXPECT_THAT(faults_of(opened(file.substr(0, file.size() - 14)), Source::kSlices), ElementsAre("cut-file?"));
}

TEST(ArtTraces, RealOnesHaveAllTheirEntries) {
  SKIP_WITHOUT_SHARED();
  for (const auto& [name, entries, seconds] : std::vector<std::tuple<std::string, std::size_t, double>>{
           {"art_unity.trace", 42056, 2.276367}, {"art_streaming.trace.gz", 19828, 9.43059}}) {
    const frameowl::Run run = open_run(shared_path("captures/android/studio/" + name), 1);
    std::size_t slices = 0;
    for (const Thread& thread : run.threads) slices += thread.slices.size();
    EXPECT_EQ(slices, entries);
    EXPECT_NEAR(to_seconds(run.span.length()), seconds, 1e-6);
    EXPECT_THAT(faults_of(run, Source::kSlices), IsEmpty());
  }
}

}  // namespace
}  // namespace frameowl::test
