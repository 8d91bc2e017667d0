// Real captures against values from Perfetto's trace_processor, and against model-labelled causes.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include <boost/algorithm/string.hpp>
#include <fstream>
#include <map>
#include <set>

#include "analysis/analyze.h"
#include "analysis/frames/latches.h"
#include "import/open_run.h"
#include "output/analysis/analysis_views.h"
#include "tests/support/files.h"

namespace frameowl::test {
namespace {

using Row = std::vector<std::string>;

Row split(const std::string& text, const char* separator) {
  Row cells;
  boost::split(cells, text, boost::is_any_of(separator));
  return cells;
}

// Without the header; none if there is no such file.
std::vector<Row> read_rows(const std::string& path, const char* separator = ",") {
  std::ifstream file(shared_path("reference/" + path));
  std::vector<Row> rows;
  std::string line;
  for (std::getline(file, line); std::getline(file, line);)
    rows.push_back(split(boost::trim_right_copy_if(line, boost::is_any_of("\r")), separator));
  return rows;
}

struct Result {
  Run trace;
  Analysis analysis;
};

const Result& analyzed(const std::string& file) {
  static std::map<std::string, Result> cache;
  if (!cache.contains(file)) {
    Result& result = cache[file] = {open_run(shared_path("captures/android/" + file), 2)};
    result.analysis = analyze(result.trace, {.threads = 2});
  }
  return cache.at(file);
}

void expect_frames(const Result& result, const std::vector<Row>& reference) {
  std::multiset<std::string> expected;
  std::multiset<std::string> found;
  for (const Row& row : reference) expected.insert(boost::join(Row(row.begin(), row.begin() + 6), ","));
  for (const App& app : result.analysis.apps) {
    for (const Frame& frame : app.frames) {
      if (frame.source != FrameSource::kTimeline) continue;
      found.insert(fmt::format("{},{},{},{},{},{}", app.pid, result.trace.strings[frame.layer], *frame.token,
                               frame.span.start, frame.span.end,
                               frame.deadline ? std::to_string(*frame.deadline) : ""));
    }
  }
  EXPECT_EQ(found, expected);
}

void expect_thread_states(const Run& trace, const std::vector<Row>& reference) {
  if (reference.empty()) return;
  const TraceView view(trace, 2);
  std::set<std::string> found;
  for (ThreadId id = 0; id < trace.threads.size(); ++id) {
    const Thread& thread = trace.threads[id];
    for (const SliceId slice : view.landmarks(id).do_frames) {
      const Interval span = thread.slices[slice].interval();
      const StateTimes times = view.state_times({id, span}).value_or(StateTimes());
      found.insert(fmt::format("{},{},{},{},{},{},{},{}", trace.processes[thread.process].pid, thread.tid,
                               span.start, span.length(), times.running, times.runnable, times.sleeping,
                               times.blocked));
    }
  }
  for (const Row& row : reference)
    EXPECT_TRUE(found.contains(boost::join(row, ","))) << boost::join(row, ",");
}

TEST(RealTraces, EqualTheReferenceToTheNanosecond) {
  SKIP_WITHOUT_SHARED();
  const std::vector<Row> traces = read_rows("counts.csv");
  ASSERT_FALSE(traces.empty());
  int with_states = 0;
  for (const Row& counts : traces) {
    SCOPED_TRACE(counts[0]);
    const Result& result = analyzed("perfetto/" + counts[0]);
    const std::string table = counts[0].substr(0, counts[0].find('.')) + ".csv";
    expect_frames(result, read_rows("frames/" + table));
    const std::vector<Row> states = read_rows("ui/" + table);
    with_states += states.empty() ? 0 : 1;
    expect_thread_states(result.trace, states);
    std::int64_t unreleased = 0;
    for (const HeapSite& site : result.trace.profile.heap_sites) unreleased += site.unreleased_bytes;
    EXPECT_EQ(unreleased, counts[7].empty() ? 0 : std::stoll(counts[7]));
    // A flag about the config warns of a loss that may not have happened.
    EXPECT_EQ(result.analysis.health.complete, counts[8].empty() || counts[8].starts_with("config_"));
  }
  // A trace without such rows has no file, so only their number shows that one is absent.
  EXPECT_GE(with_states, 8);
}

// What is wrong with the answer for one labelled incident; empty if nothing.
std::string mistake_in(const Row& labelled, std::size_t among_largest) {
  const std::vector<App>& apps = analyzed(labelled[0]).analysis.apps;
  const auto app = std::ranges::find(apps, std::stoll(labelled[1]), &App::pid);
  if (app == apps.end()) return "no such app";
  const auto incident = std::ranges::find_if(
      app->incidents, [&](const Incident& one) { return one.span.contains(std::stoll(labelled[2])); });
  if (incident == app->incidents.end()) return "no incident";
  std::vector<Share> shares = incident->breakdown;
  std::ranges::stable_sort(shares, std::greater(), &Share::lost);
  std::string text = incident->top().full_text().english();
  for (const Share& share : std::span(shares).first(std::min(among_largest, shares.size())))
    text += "; " + share.full_text().english();
  const std::string_view cause = info_of(incident->cause()).id;
  const auto is_named = [&](const std::string& name) { return boost::contains(text, name); };
  const bool is_right = std::ranges::count(split(labelled[3], "|"), cause) > 0 &&
                        std::ranges::any_of(split(labelled[4], "|"), is_named);
  return is_right ? "" : fmt::format("{}: {}", cause, text);
}

void expect_right(const std::string& table, std::size_t among_largest, std::size_t percent) {
  const std::vector<Row> cases = read_rows(table, "\t");
  ASSERT_FALSE(cases.empty());
  std::size_t right = 0;
  std::string mistakes;
  for (const Row& labelled : cases) {
    const std::string mistake = mistake_in(labelled, among_largest);
    right += mistake.empty() ? 1 : 0;
    if (!mistake.empty()) mistakes += fmt::format("{} at {}: {}\n", labelled[0], labelled[2], mistake);
  }
  fmt::print("{}: {} of {} are right\n{}", table, right, cases.size(), mistakes);
  EXPECT_GE(right * 100, cases.size() * percent);
}

TEST(RealTraces, GetTheLabelledCauses) {
  SKIP_WITHOUT_SHARED();
  expect_right("causes.tsv", SIZE_MAX, 100);
  expect_right("causes-sampled.tsv", 2, 95);
}

TEST(RealTraces, HaveNoIncidentWhereTheScreenMissedNothing) {
  SKIP_WITHOUT_SHARED();
  const std::vector<App>& apps = analyzed("systrace/xiaomi_scroll.html.zip").analysis.apps;
  const App& launcher = *std::ranges::find(apps, 3553, &App::pid);
  // Its layer's count shows one vsync without a buffer while it drew.
  EXPECT_EQ(launcher.incidents.size(), 1U);
  EXPECT_GE(std::ranges::count_if(launcher.frames, is_hidden_by_buffer), 10);
}

Nanos lost_to(const std::string& trace, const std::string& name, std::size_t among_top) {
  Nanos lost = 0;
  const std::vector<CulpritTotal>& culprits =
      analyzed("perfetto/" + trace + ".perfetto-trace").analysis.apps.at(0).culprits;
  for (const CulpritTotal& total : std::span(culprits).first(std::min(among_top, culprits.size()))) {
    if (boost::contains(total.culprit.text().english(), name)) lost += total.lost;
  }
  return lost;
}

TEST(RealTraces, ShowAPlantedProblemBeforeItsFixAndNotAfter) {
  SKIP_WITHOUT_SHARED();
  for (const auto& [pair, name] :
       {std::pair("binder_spam", "checkNetwork"), std::pair("db_on_ui", "openAndQuery")}) {
    const Nanos before = lost_to(fmt::format("cuttlefish_a16_{}_before", pair), name, 3);
    EXPECT_LT(lost_to(fmt::format("cuttlefish_a16_{}_after", pair), name, SIZE_MAX), before / 2) << pair;
  }
}

TEST(RealTraces, GiveTheSameResultOnOneThread) {
  SKIP_WITHOUT_SHARED();
  const std::string file = "perfetto/motog32_a15_cold_start.perfetto-trace";
  const frameowl::Run trace = open_run(shared_path("captures/android/" + file), 1);
  EXPECT_EQ(analysis_json(trace, analyze(trace, {}), ""),
            analysis_json(analyzed(file).trace, analyzed(file).analysis, ""));
}

}  // namespace
}  // namespace frameowl::test
