// Real captures against values from Perfetto's trace_processor, and the faults that their author planted.
#include <gmock/gmock.h>

#include <map>
#include <regex>
#include <sstream>

#include "analysis/analyze.h"
#include "analysis/result/time_use.h"
#include "import/open_run.h"
#include "output/analysis/analysis_views.h"
#include "tests/support/files.h"

namespace frameowl::test {
namespace {

using testing::HasSubstr;

struct ReferenceRow {
  std::string file;
  std::string pid;
  std::string what;
  std::string name;
  std::size_t count = 0;
  double total_ms = 0;
};

std::vector<ReferenceRow> reference_rows() {
  std::istringstream text(read_file(shared_path("reference/sections.tsv")));
  std::vector<ReferenceRow> rows;
  std::string line;
  for (std::getline(text, line); std::getline(text, line);) {
    std::istringstream cells(line);
    ReferenceRow& row = rows.emplace_back();
    for (std::string* cell : {&row.file, &row.pid, &row.what, &row.name}) std::getline(cells, *cell, '\t');
    cells >> row.count >> row.total_ms;
  }
  return rows;
}

App app_in(const ReferenceRow& row) {
  const Run run = open_run(shared_path("captures/android/" + row.file), 2);
  return analyze(run, {.app = row.pid, .threads = 2}).apps.at(0);
}

TEST(RealTimeUse, SectionsAndLocksEqualTheReference) {
  SKIP_WITHOUT_SHARED();
  std::size_t compared = 0;
  for (const ReferenceRow& row : reference_rows()) {
    if (row.what == "startup-breakdown") continue;
    SCOPED_TRACE(row.file + ' ' + row.name);
    const App app = app_in(row);
    const TimeUse& use = *app.time_use;
    std::pair<double, double> found = {use.lock_waits ? *use.lock_waits : 0,
                                       use.lock_waits ? *use.lock_wait_ms : 0};
    if (row.what == "section") {
      ASSERT_EQ(use.sections.at(0).name, row.name);
      found = {use.sections[0].calls.size(), to_ms(use.sections[0].total)};
    } else if (row.what == "monitor-top-owner") {
      EXPECT_THAT(use.locks.at(0).place, HasSubstr(row.name.substr(row.name.rfind(' ') + 1)));
      found = {use.locks[0].count, to_ms(use.locks[0].total)};
    }
    EXPECT_EQ(found.first, row.count);
    EXPECT_NEAR(found.second, row.total_ms, 0.001);
    ++compared;
  }
  EXPECT_GE(compared, 12U);
}

// trace_processor gives each instant of the main thread one reason, where Frameowl has phases and then
// causes.
TEST(RealTimeUse, AStartUpAgreesWithTheReference) {
  SKIP_WITHOUT_SHARED();
  std::vector<ReferenceRow> rows = reference_rows();
  std::erase_if(rows, [](const ReferenceRow& row) { return row.what != "startup-breakdown"; });
  std::map<std::string, double> expected;
  double whole = 0;
  for (const ReferenceRow& row : rows) whole += expected[row.name] = row.total_ms;
  const App app = app_in(rows.at(0));
  const Startup& startup = app.startups.at(0);
  std::map<std::string_view, double> found;
  double sum = 0;
  for (const StartupPhase& phase : startup.phases) sum += found[phase.name] = to_ms(phase.span.length());
  EXPECT_NEAR(sum, *startup.first_frame_ms, 1e-6);
  EXPECT_NEAR(sum, whole, whole / 100);
  EXPECT_NEAR(found["launch"], expected["launch_delay"], 0.001);
  EXPECT_NEAR(found["first-frame"], expected["choreographer_do_frame"], whole / 50);
  EXPECT_NEAR(*app.time_use->main_thread_io_ms, expected["io"], 1);
}

TEST(RealTimeUse, TheSummaryLeadsWithThePlantedFault) {
  SKIP_WITHOUT_SHARED();
  for (const auto& [name, words] : std::map<std::string, std::string>{
           {"binder_spam",
            "checkNetwork: 464 calls, 1,062 ms on the UI thread, 484 of them asleep. Most of its waiting is "
            "for binder calls to system_server."},
           {"cpu_spin", "parseQuadratic: 10 calls"},
           {"db_on_ui", "openAndQueryOnUiThread: 1 call, 328 ms on the UI thread"},
           {"lock_contention", "(LockActivity.java:42)"},
           {"long_battery", "4.8 a second"},
           {"native_heap", "NativeHeapActivity_allocate"},
           {"thread_spam", "threads that it did not keep"},
           {"wakelocks", "wake lock"}}) {
    const frameowl::Run run = open_run(
        shared_path("captures/android/perfetto/cuttlefish_a16_" + name + "_before.perfetto-trace"), 2);
    const std::string text = analysis_text(run, analyze(run, {.threads = 2}), name, false);
    EXPECT_THAT(std::regex_replace(text, std::regex("\\s+"), " ").substr(0, 700), HasSubstr(words));
  }
}

TEST(RealTimeUse, AnAppThatWasOnlySampledIsListedWithItsFinding) {
  SKIP_WITHOUT_SHARED();
  const frameowl::Run run = open_run(shared_path("captures/android/studio/simpleperf_cpu_clock.trace.gz"), 2);
  const Analysis analysis = analyze(run, {.threads = 2});
  const App& app = analysis.apps.at(0);
  EXPECT_EQ(app.name, "com.example.sampleapplication");
  EXPECT_EQ(*std::ranges::find(app.finding_counts, "hot-stacks", &NamedValue::name)->value, 1);
  EXPECT_FALSE(app.time_use->cpu_ms);
}

}  // namespace
}  // namespace frameowl::test
