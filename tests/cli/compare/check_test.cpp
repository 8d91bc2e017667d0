#include <gmock/gmock.h>

#include <future>
#include <nlohmann/json.hpp>

#include "app/gates/budget_file.h"
#include "devices/wire/stream.h"
#include "gate/compare/runs_of.h"
#include "os/sockets.h"
#include "output/compare/page.h"
#include "tests/analysis/support/phone.h"
#include "tests/support/program.h"
#include "tests/support/runs/runs.h"

namespace frameowl::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;
using Words = std::vector<std::string>;

class Check : public testing::Test {
 protected:
  Finished check(const std::string& budget, Words words) const {
    words.insert(words.begin(), {"check", "--budget", folder_.write("budget.toml", budget)});
    return run_frameowl(words);
  }

  json limits(const std::string& budget, Words words, int exit_code) const {
    words.insert(words.end(), {"--json", "-"});
    const Finished run = check(budget, words);
    EXPECT_EQ(run.exit_code, exit_code) << budget << run.out << run.err;
    return json::parse(run.out)["limits"];
  }

  const TempDir folder_;
};

TEST_F(Check, NoStallIsRuledOutWithoutSlices) {
  for (const bool has_slices : {false, true}) {
    Phone phone;
    for (const double from : {10, 2100}) phone.run(phone.ui, from, from + 10);
    if (has_slices) phone.slice(phone.ui, 11, 19, "activityResume");
    const std::string trace = folder_.write("run", phone.trace.bytes());
    limits("[max]\nstalls = 0", {trace, "--app", std::to_string(phone.ui.tid)}, has_slices ? 0 : 3);
  }
}

TEST_F(Check, PassesFailsOrCannotTellOnAShortTrace) {
  const std::string smooth = write_trace(folder_, "smooth", {});
  const std::string janky = write_trace(folder_, "janky", {Cause::kBinder});
  EXPECT_THAT(check("[max]\nlate = 0\ncause.binder.incidents = 0\nfinding.slow-dequeue = 0\n[min]\nfps = 59",
                    {smooth})
                  .out,
              StartsWith("PASS: 4 limits kept"));
  const json broken =
      limits("[max]\nlate = 0\ncause.binder.incidents = 0\nfirst_frame_ms = 500", {smooth, janky}, 1);
  EXPECT_EQ(broken[0]["run"], janky);
  EXPECT_EQ(broken[1]["value"], 1);
  EXPECT_EQ(broken[2]["verdict"], "inconclusive");
  EXPECT_EQ(limits("[max]\nlate = 0\nfirst_frame_ms = 500", {smooth}, 3)[1]["reason"], "no-start-up");

  const std::string whole = read_file(smooth);
  const std::string cut = folder_.write("cut", whole.substr(0, whole.size() - 3));
  EXPECT_EQ(limits("[max]\nlate = 0", {cut}, 3)[0]["reason"], "partial-data");
  EXPECT_EQ(run_frameowl({"check", "--init", cut}).exit_code, 3);
}

TEST_F(Check, LimitsBufferCallsLowFrequenciesAndSchedulingDelay) {
  Phone phone;
  phone.report(1, 0, 31, writer::kAppDeadlineMissed);
  phone.draw(1, 0, 20, 31);
  phone.trace.at(at_ms(-5), 0, phone.compositor).cpu_frequency(4, 2'000'000);
  phone.trace.at(at_ms(14), 0, phone.compositor).cpu_frequency(4, 500'000);
  phone.trace.at(at_ms(-5), 0, phone.compositor).gpu_frequency(0, 800'000);
  phone.trace.at(at_ms(29), 0, phone.compositor).gpu_frequency(0, 200'000);
  phone.run(phone.compositor, -9, -8);
  phone.wake(phone.server, -3, phone.ui);
  phone.run(phone.ui, 0, 20);
  phone.slice(phone.render, 20, 25, "dequeueBuffer");
  phone.slice(phone.worker, 27, 33, "waiting for GPU completion 1");
  const json found = limits(
      "[max]\ndequeue_p99_ms = 4\ncpu_low_frequency_ms = 6\ngpu_low_frequency_ms = 6\nsched_delay_p99_ms = "
      "6\n"
      "finding.thermal-throttling = 0",
      {folder_.write("trace", phone.trace.bytes())}, 1);
  EXPECT_EQ(found[0]["value"], 5);
  EXPECT_EQ(found[1]["value"], 6);
  EXPECT_EQ(found[1]["verdict"], "pass");
  EXPECT_EQ(found[2]["value"], 4);
  EXPECT_EQ(found[3]["value"], 3);
  EXPECT_EQ(found[4]["reason"], "source-not-recorded");
}

TEST_F(Check, EachPlainNameOfABudgetIsANumberOfAnalyze) {
  const std::string trace = write_trace(folder_, "trace", {Cause::kBinder});
  const json app = json::parse(run_frameowl({"analyze", trace, "--json", "-"}).out)["apps"][0];
  const json listed =
      json::parse(run_frameowl({"check", "--list", trace, "--json", "-"}).out)["runs"][0]["values"];
  Words elsewhere;
  for (const auto& [name, value] : listed.items()) {
    if (name.find('.') == std::string::npos && !app.contains(name) && !app["time_use"].contains(name))
      elsewhere.push_back(name);
  }
  // These are in its start-ups and incidents.
  EXPECT_THAT(elsewhere, testing::ElementsAre("first_frame_ms", "fully_drawn_ms", "lost_ms"));
  EXPECT_NEAR(app.at("late_percent"), 100 * app["late"].get<double>() / app["frames"].get<double>(), 1e-5);
}

TEST_F(Check, TotalsHaveALatePercentAndAreStillToldByTheirOwnNumbers) {
  const std::string totals = write_totals(folder_, "totals", "com.example.owl", 5);
  EXPECT_EQ(limits("[max]\nlate_percent = 4", {totals}, 1)[0]["value"], 5);
  EXPECT_EQ(limits("[max]\nlate = 5", {totals}, 0)[0]["unit"], "count");
  EXPECT_THAT(run_frameowl({"check", "--init", totals}).out, HasSubstr("janky_percent"));
}

TEST_F(Check, ADumpWithAFailedPollOrADamagedRowDoesNotPass) {
  const std::string totals = read_file(write_totals(folder_, "totals", "com.example.owl", 5));
  const std::string failed = totals +
                             "\n** Graphics info for pid 7 [com.example.owl] **\n"
                             "Failure while dumping the app: ProcessRecord{1 7:com.example.owl/u0a1}\n";
  EXPECT_EQ(limits("[max]\nlate = 5", {folder_.write("failed", failed)}, 3)[0]["reason"], "partial-data");
  const auto latency = [&](int damaged_row) {
    std::string text = "16666666\n";
    for (long row = 1; row <= 127; ++row) {
      const std::string time = std::to_string(5'000'000'000 + row * 16'666'666);
      text += fmt::format("{0}\t{1}\t{0}\n", time, row == damaged_row ? "5x" : time);
    }
    return folder_.write("latency", text + "\n");
  };
  limits("[max]\nframe_time_max_ms = 20", {latency(0)}, 0);
  limits("[max]\nframe_time_max_ms = 20", {latency(50)}, 3);
}

TEST_F(Check, BenchmarksOfOneNameInTwoPackagesHaveAMedianEach) {
  const std::string fast = write_benchmarks(folder_, "fast", {{"cold", {100, 100, 100}}});
  std::string slow = read_file(write_benchmarks(folder_, "slow", {{"cold", {900}}}));
  slow.replace(slow.find("com.example"), 3, "org");
  const json found = limits("runs = 'median'\n[max]\ntime_to_initial_display_ms = 600",
                            {fast, folder_.write("slow", slow)}, 1);
  EXPECT_EQ(found[1]["scene"], "org.example.Startup.cold");
}

TEST_F(Check, AnotherAppsRunIsNoBaseline) {
  const std::string budget = "[max_increase]\njanky_percent = 1";
  const std::string now = write_totals(folder_, "now", "com.example.owl", 5);
  limits(budget, {now, "--baseline", write_totals(folder_, "own", "com.example.owl", 5)}, 0);
  const std::string other = write_totals(folder_, "other", "com.example.lark", 50);
  EXPECT_EQ(limits(budget, {now, "--baseline", other}, 3)[0]["reason"], "no-baseline");
}

TEST_F(Check, JudgesEachAppByItselfInAnyOrder) {
  const std::string owl = write_totals(folder_, "owl", "com.example.owl.debug", 5);
  const std::string lark = write_totals(folder_, "lark", "com.example.lark", 50);
  for (const auto& [first, second] : {std::pair(owl, lark), {lark, owl}}) {
    const json found = limits("[max_increase]\njanky_percent = 99", {first, second, "--baseline", owl}, 3);
    EXPECT_EQ(found[0]["app"], "com.example.lark");
    EXPECT_EQ(found[0]["reason"], "no-baseline");
    EXPECT_EQ(found[1]["value"], 5);
    limits("runs = 'median'\n[max]\njanky_percent = 30", {first, second}, 1);
  }
  // A package's name is never taken for the end of another's.
  const std::string other = write_totals(folder_, "other", "ample.owl.debug", 7);
  EXPECT_EQ(limits("[max_increase]\njanky_percent = 1", {owl, "--baseline", other}, 3)[0]["reason"],
            "no-baseline");
}

TEST_F(Check, FramesDoNotPassWhereTheAppMayHaveFrozen) {
  const std::string budget =
      "[min]\nfps = 58\n[max]\njank = 0\nframe_time_max_ms = 20\nios.app.cpu.usage = 45";
  for (const int second : {6, 26}) {
    const std::string frozen = write_recording(folder_, std::to_string(second), {.draws_until = second});
    for (const json& limit : limits(budget, {frozen}, 3)) EXPECT_EQ(limit["reason"], "possible-freeze");
    limits(budget, {frozen, "--to", std::to_string(second)}, 0);
    limits("[min]\nios.frame.fps.min = 58", {frozen}, 1);
    EXPECT_EQ(run_frameowl({"check", "--init", frozen}).exit_code, 3);
  }
  // A deadlocked game uses no CPU either.
  EXPECT_EQ(check(budget, {write_recording(folder_, "idle", {.cpu_percent = 2, .draws_until = 6})}).exit_code,
            3);
}

TEST_F(Check, BatchAndExportRepeatAPossibleFreeze) {
  const std::string frozen = write_recording(folder_, "frozen", {.draws_until = 6});
  EXPECT_EQ(run_frameowl({"batch", frozen, "-o", folder_.path("tables")}).exit_code, 0);
  EXPECT_THAT(read_file(folder_.path("tables/runs.csv")), HasSubstr(",possible-freeze,"));
  EXPECT_THAT(run_frameowl({"export", frozen, "-o", folder_.path("run.xlsx")}).err,
              HasSubstr("may have been frozen"));
}

TEST(Budget, FramesWithoutAVerdictAreNotMeasured) {
  const auto doubt_with = [](double unjudged) {
    Analysis analysis = {.window = {0, kSecond}};
    FrameSummary& summary = analysis.apps.emplace_back().summary = unmeasured_frames("no-deadline");
    summary.frames = 10;
    summary.late = 0.0;
    summary.unjudged = unjudged;
    const compare::Trial run = compare::runs_of(frameowl::Run(), analysis, "file", false).at(0);
    return std::string(run.doubt_about(run.value_of("late")));
  };
  EXPECT_EQ(doubt_with(1), "");
  EXPECT_EQ(doubt_with(3), "low-coverage");
}

TEST_F(Check, TimeInTheBackgroundIsNotMeasured) {
  const std::string file = write_recording(folder_, "run", {.draws_until = 16, .leaves_front = true});
  for (const json& limit : limits("[min]\nfps = 50\nios.frame.fps = 50", {file}, 3))
    EXPECT_EQ(limit["reason"], "low-coverage");
  const Finished of_cpu = check("[max]\nios.app.cpu.usage = 45", {file});
  EXPECT_EQ(of_cpu.exit_code, 0);
  EXPECT_THAT(of_cpu.out, HasSubstr("not in front"));
}

TEST(Budget, NumbersHaveNoExponent) {
  const compare::Quantity ms("ms", 1);
  EXPECT_EQ(ms.number(3.4e-5), "0");
  EXPECT_EQ(ms.with_sign(-5.1e-6), "0");
  EXPECT_EQ(ms.with_sign(5.7e-6), "0");
  EXPECT_EQ(ms.with_sign(0.0204), "+0.02");
  EXPECT_EQ(compare::exact_number(3.4e-5), "0.000034");
  EXPECT_EQ(compare::exact_number(2e6), "2000000");
}

TEST_F(Check, TakesAFolderOfRuns) {
  const TempDir runs;
  write_totals(runs, "good", "com.example.owl", 1);
  const std::string bad = write_totals(runs, "bad", "com.example.owl", 9);
  const json limit = limits("[max]\nlate = 5", {runs.path("")}, 1)[0];
  EXPECT_EQ(limit["runs"], 2);
  EXPECT_EQ(limit["run"], bad);
}

TEST_F(Check, ADevicesLimitReplacesTheGeneralOneAndScenesHaveTheirOwn) {
  const std::string old_phone =
      write_recording(folder_, "old", {.level_frame_ms = 25, .model = "iPhone10,1"});
  const std::string new_phone = write_recording(folder_, "new", {});
  const std::string general = "[max]\nios.app.cpu.usage = 45\n[scene.level.min]\nfps = 58\n";
  EXPECT_EQ(
      limits(general + "[device.'iphone10*'.scene.level.min]\nfps = 38", {old_phone, new_phone}, 0).size(),
      4);
  EXPECT_NEAR(limits(general, {old_phone}, 1)[1]["value"], 40, 0.5);
  const Finished short_run =
      check(general, {new_phone, write_recording(folder_, "short", {.has_level = false})});
  EXPECT_EQ(short_run.exit_code, 3);
  EXPECT_THAT(short_run.out, HasSubstr("no such scene"));
  const Finished other = check("[device.Pixel.max]\nlate = 0", {new_phone});
  EXPECT_EQ(other.exit_code, 3);
  EXPECT_THAT(other.out, HasSubstr("no limit for the device \"iPhone15,2\""));
}

TEST_F(Check, AFailedRunFailsAndAGappyMetricCannotPass) {
  const std::string budget = "[max]\nios.app.cpu.usage.max = 45";
  for (const char* mark : {"crash", "anr", "memory-kill"})
    limits(budget, {write_recording(folder_, mark, {.mark = mark})}, 1);
  limits(budget, {write_recording(folder_, "test", {.failure = "the test exited with 1"})}, 1);
  EXPECT_EQ(limits(budget, {write_recording(folder_, "gappy", {.missing_ticks = 10})}, 3)[0]["reason"],
            "low-coverage");
}

TEST_F(Check, HoldsMediansAgainstABaseline) {
  const std::string base = write_benchmarks(folder_, "base", {{"cold", {490, 500, 700}}});
  const std::string now = write_benchmarks(folder_, "now", {{"cold", {400, 530, 900}}});
  const std::string table = "[max_increase]\ntime_to_initial_display_ms = ";
  EXPECT_EQ(limits(table + "'5%'", {now, "--baseline", base}, 1)[0]["limit"], 525);
  EXPECT_EQ(limits(table + "30", {now, "--baseline", base}, 0)[0]["value"], 530);
  EXPECT_EQ(limits(table + "30", {now}, 3)[0]["reason"], "no-baseline");
  EXPECT_EQ(limits("[max]\ntime_to_initial_display_ms = 600", {now}, 1)[0]["run"], now + " #3");
  limits("runs = 'median'\n[device.oriole.max]\ntime_to_initial_display_ms = 600", {now}, 0);
}

TEST_F(Check, CannotTellIfABenchmarkOfTheBaselineIsGone) {
  const std::string base = write_benchmarks(folder_, "base", {{"cold", {500}}, {"warm", {200}}});
  const std::string now = write_benchmarks(folder_, "now", {{"cold", {500}}});
  const Finished run = check("[max_increase]\ntime_to_initial_display_ms = 30", {now, "--baseline", base});
  EXPECT_EQ(run.exit_code, 3);
  EXPECT_THAT(run.out, HasSubstr("Only the baseline has"));
}

TEST_F(Check, ProposesABudgetThatGoodRunsKeepAndASlowOneBreaks) {
  const Words good = {write_recording(folder_, "a", {}), write_recording(folder_, "b", {.seed = 1})};
  const Finished proposed = run_frameowl({"check", "--init", good[0], good[1]});
  EXPECT_THAT(proposed.out, HasSubstr("# SIMULATED"));
  EXPECT_THAT(proposed.out, HasSubstr("[scene.level.min]\nfps = 5"));
  limits(proposed.out, {good[0], good[1], write_recording(folder_, "c", {.seed = 2})}, 0);
  limits(proposed.out, {write_recording(folder_, "slow", {.level_frame_ms = 18.4})}, 1);
  EXPECT_THAT(check("# mine", {"--init", good[0]}).err, HasSubstr("exists"));
  EXPECT_EQ(read_file(folder_.path("budget.toml")), "# mine");
}

TEST_F(Check, AMisspeltNameIsAnErrorWithASuggestion) {
  const Finished run =
      check("[max]\nlate = 0\nframe_time_p99 = 30", {write_benchmarks(folder_, "a", {{"cold", {1}}})});
  EXPECT_EQ(run.exit_code, 2);
  EXPECT_THAT(
      run.err,
      HasSubstr(
          R"(budget.toml, line 3: no metric is called "frame_time_p99"; did you mean "frame_time_p99_ms"?)"));
}

TEST_F(Check, NamesStayTextInJunitAndMarkdown) {
  const std::string file = write_benchmarks(folder_, "a", {{"<b>|@all&", {700}}, {"fine", {1}}});
  check("[max]\ntime_to_initial_display_ms = 600",
        {file, "--junit", folder_.path("xml"), "--markdown", folder_.path("md")});
  const std::string junit = read_file(folder_.path("xml"));
  EXPECT_THAT(junit, HasSubstr(R"(tests="2" failures="1" errors="0")"));
  EXPECT_THAT(
      junit,
      HasSubstr(R"(<failure message="time_to_initial_display_ms is 700 ms, and must be at most 600 ms)"));
  EXPECT_THAT(junit, Not(HasSubstr("<b>")));
  EXPECT_THAT(read_file(folder_.path("md")), HasSubstr(R"(\<b\>\|@&#8203;all\&)"));
}

// Answers one request with that status, and returns it.
std::string serve_once(LoopbackListener& listener, const std::string& status) {
  const Deadline deadline(60 * kSecond, nullptr);
  devices::Stream stream(listener.accept(deadline), "curl");
  std::string request;
  while (!request.ends_with("]}") && stream.read_some(request, deadline)) continue;
  stream.write("HTTP/1.1 " + status + "\r\nContent-Length: 0\r\nConnection: close\r\n\r\n", deadline);
  return request;
}

TEST_F(Check, PostsToTheWebhookUnlessItPasses) {
  setenv("no_proxy", "127.0.0.1", 1);
  LoopbackListener listener(0);
  const Words words = {write_benchmarks(folder_, "a", {{"cold", {700}}}), "--webhook",
                       "http://" + listener.address().text() + "/secret"};
  EXPECT_EQ(check("[max]\ntime_to_initial_display_ms = 800", words).exit_code, 0);
  EXPECT_FALSE(listener.accept({kMillisecond, nullptr}));

  for (const std::string status : {"200 OK", "500 Failed"}) {
    auto served = std::async(std::launch::async, serve_once, std::ref(listener), status);
    const Finished run = check("[max]\ntime_to_initial_display_ms = 600", words);
    EXPECT_EQ(run.exit_code, 1);
    EXPECT_EQ(run.err.find("the webhook did not take the result") == std::string::npos, status == "200 OK");
    EXPECT_THAT(run.err + run.out, Not(HasSubstr("secret")));
    const std::string request = served.get();
    EXPECT_THAT(request, StartsWith("POST /secret "));
    EXPECT_EQ(json::parse(request.substr(request.find("\r\n\r\n")))["text"],
              "Frameowl: FAIL: 1 of 1 limit broken (time_to_initial_display_ms)");
  }
  EXPECT_THAT(check("", {words[0], "--webhook", "hooks"}).err, HasSubstr("is not a web address"));
}

}  // namespace
}  // namespace frameowl::test
