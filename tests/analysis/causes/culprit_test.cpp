#include <gmock/gmock.h>

#include "analysis/frames/contention.h"
#include "analysis/frames/slice_names.h"
#include "analysis/recording/attachments.h"
#include "analysis/result/incident_json.h"
#include "catalog/language.h"
#include "tests/analysis/support/phone.h"

namespace frameowl::test {
namespace {

using testing::HasSubstr;

std::string in_chinese(const Message& words) { return catalog::spelled(words, catalog::Language::kChinese); }

// The UI thread waits in "load" for a worker that has other numbers in each run.
Incident wait_for_worker(int run) {
  Phone phone;
  const std::string number = std::to_string(run);
  const writer::Task worker =
      phone.trace.thread(phone.ui, 110 + run, "pool-" + number + "-thread-1" + number);
  phone.slice(phone.ui, 0, 200, "load #" + number + " Item@ab1" + number + "f (0x7f" + number + ")");
  phone.run(phone.ui, 0, 10);
  phone.run(worker, 5, 191);
  phone.slice(worker, 6, 190, "parse");
  phone.wake(worker, 189.75, phone.ui);
  phone.run(phone.ui, 190, 200);
  return phone.analyze().app().incidents.at(0);
}

TEST(Catalog, HasTheCausesThatTheCodeNamesInTheirOrderAndInBothLanguages) {
  EXPECT_EQ(cause_named("ui-work"), Cause::kUiWork);
  EXPECT_EQ(cause_named("slow-cpu"), Cause::kSlowCpu);
  EXPECT_EQ(cause_named("unknown"), Cause::kUnknown);
  EXPECT_EQ(phase_named("list"), UiPhase::kList);
  EXPECT_LE(all_causes().size(), kMostCauses);
  for (const Cause cause : all_causes()) {
    const CauseInfo& info = info_of(cause);
    EXPECT_NE(in_chinese(info.title), info.title.english()) << info.id;
    EXPECT_NE(in_chinese(info.usual_fix), info.usual_fix.english()) << info.id;
    EXPECT_FALSE(info.colour.empty()) << info.id;
  }
  EXPECT_EQ(causes_unseen([](std::string_view) { return false; }), causes_besides({}));
}

TEST(Culprit, IsTheSameInTwoRunsWhateverTheirNumbers) {
  const Culprit culprit = wait_for_worker(1).top().culprit;
  EXPECT_EQ(culprit, wait_for_worker(2).top().culprit);
  EXPECT_EQ(culprit.text().english(), "load #N Item@N (N) on the UI thread, waiting for pool-*-thread-*");
  EXPECT_EQ(in_chinese(culprit.text()), "load #N Item@N (N)（UI 线程），等待 pool-*-thread-*");
}

TEST(Culprit, KeepsItsIdWhenALineMoves) {
  const auto at = [](const char* party) {
    return Culprit{.cause = Cause::kLock, .form = "lock-in", .party = party};
  };
  EXPECT_EQ(at("Cache.save (Cache.kt:42)").id(), at("Cache.save (Cache.kt:57)").id());
  EXPECT_NE(at("Cache.save (Cache.kt:42)").id(), at("Cache.load (Cache.kt:42)").id());
}

TEST(Culprit, FitsOnALine) {
  EXPECT_EQ(
      shortened("com.example.perfetto.lockcontention.LockActivity.lambda$onCreate$0 (LockActivity.java:42)"),
      "LockActivity.lambda$onCreate$0 (LockActivity.java:42)");
  EXPECT_EQ(shortened("android::uirenderer::renderthread::CanvasContext::draw(bool, const Frame&)"),
            "android::uirenderer::renderthread::CanvasContext::draw");
  std::string wide;
  for (int count = 0; count < 50; ++count) wide += "帧";
  EXPECT_THAT(shortened(wide), testing::MatchesRegex("(帧){6}\\.\\.\\.(帧){12}"));
}

TEST(SliceNames, FoldCountersAndTellTheAppsOwn) {
  StringPool strings;
  const StringId counter = strings.intern("dispatch#17");
  const StringId method = strings.intern("AIDL::java::IFoo::#12::server");
  const StringId framework = strings.intern("performCreate:com.example.Main2");
  const SliceNames names(strings);
  EXPECT_EQ(names.text_of(names.of(counter).label), "dispatch#N");
  EXPECT_EQ(names.text_of(names.of(method).label), strings[method]);
  EXPECT_EQ(names.text_of(names.of(framework).label), strings[framework]);
  EXPECT_TRUE(names.of(counter).is_own);
  EXPECT_FALSE(names.of(framework).is_own);
}

TEST(Contention, IsReadFromEveryBeginningOfItsSlicesName) {
  const std::string name =
      "monitor contention with owner db (io) (102) at void a.Cache.save(int, long)(Cache.java:42) waiters=0 "
      "blocking from int a.Cache.get()(Cache.java:-2)";
  const Contention whole = contention_of(name);
  EXPECT_EQ(whole.owner_thread, "db (io)");
  EXPECT_EQ(whole.owner_tid, 102);
  EXPECT_EQ(whole.held_in, "a.Cache.save (Cache.java:42)");
  EXPECT_EQ(whole.wanted_in, "a.Cache.get (Cache.java)");
  for (std::size_t size = 0; size < name.size(); ++size)
    EXPECT_TRUE(whole.held_in.starts_with(contention_of(name.substr(0, size)).held_in)) << size;
}

TEST(AttachedTrace, ComesBackWholeAndInEitherLanguage) {
  const AttachedTrace saved = {
      .trigger = {"trigger-key"}, .incidents = {wait_for_worker(1)}, .offset = -990 * kSecond, .subject = 0};
  const AttachedTrace read = read_attached(describe_attached(saved));
  ASSERT_EQ(read.incidents.size(), 1U);
  EXPECT_EQ(incident_json(read.incidents[0]).text(), incident_json(saved.incidents[0]).text());
  EXPECT_EQ(read.incidents[0].threads.at(1).tid, 111);
  EXPECT_EQ(read.incidents[0].calls.back().name, "parse");
  EXPECT_EQ(read.offset, saved.offset);
  EXPECT_EQ(read.subject, 0U);
  EXPECT_THAT(in_chinese(read.incidents[0].top().detail()), HasSubstr("唤醒"));
  EXPECT_EQ(in_chinese(read.trigger.text()), "一次按键");
}

TEST(AttachedTrace, WithAnyByteChangedStillGivesSentences) {
  const std::string description = describe_attached({.incidents = {wait_for_worker(1)}});
  for (std::size_t at = 0; at < description.size(); ++at) {
    std::string changed = description;
    changed[at] = "9x-{"[at % 4];
    for (const Incident& incident : read_attached(changed).incidents) {
      ASSERT_FALSE(incident.breakdown.empty());
      EXPECT_NO_THROW(in_chinese(incident.top().full_text()));
    }
  }
}

TEST(AttachedTrace, OfFormat1HasTodaysCulprits) {
  const AttachedTrace read =
      read_attached(R"({"trigger": "a key press", "incidents": [{"start_ns": 7, "end_ns": 9,
      "lost_ms": 9, "breakdown": [
      {"cause": "binder", "ms": 5, "where": "get in load on the UI thread, calling system_server", "detail": "late"},
      {"cause": "slow-cpu", "ms": 4, "where": "RenderThread on a slow core"}]}]})");
  const std::vector<Share>& shares = read.incidents.at(0).breakdown;
  EXPECT_EQ(shares.at(0).culprit,
            (Culprit{Cause::kBinder, {}, "call", "system_server", {Place::Role::kUi, "", {"load", "get"}}}));
  EXPECT_EQ(shares.at(0).detail().english(), "late");
  EXPECT_EQ(shares.at(1).full_text().english(), "RenderThread on a slow core");
  EXPECT_EQ(read.trigger.text().english(), "a key press");
}

TEST(AttachedTraces, ThatOverlapGiveEachIncidentOnce) {
  const auto incident = [](double from, double to, Nanos skew, std::size_t frames) {
    return Incident{.span = {at_ms(from) + skew, at_ms(to) + skew}, .breakdown = {{}}, .frames = frames};
  };
  // The first ends inside its second incident.
  const std::vector<AttachedTrace> traces = {
      {.incidents = {incident(0, 150, 0, 1), incident(900, 1000, 0, 0)}, .offset = 0},
      {.incidents = {incident(0, 150, 37, 1), incident(900, 1100, 37, 2), incident(1090, 1200, 37, 1)},
       .offset = 0}};
  const std::vector<Incident> once = incidents_of({}, traces, {0, kMaxTime});
  ASSERT_EQ(once.size(), 3U);
  EXPECT_EQ(once[1].frames, 2U);

  std::vector<AttachedTrace> one_knows = traces;
  one_knows[1].incidents[0].breakdown[0].culprit.cause = Cause::kGc;
  EXPECT_EQ(incidents_of({}, one_knows, {0, kMaxTime}).at(0).cause(), Cause::kGc);
}

}  // namespace
}  // namespace frameowl::test
