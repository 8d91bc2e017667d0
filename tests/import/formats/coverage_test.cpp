#include "sim/perfetto_writer/trace_writer.h"
#include "tests/import/formats/support.h"
#include "tests/import/systrace/support.h"

namespace frameowl::test {
namespace {

using perfetto::writer::idle_task;
using perfetto::writer::Task;
using perfetto::writer::TraceWriter;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr Nanos kMs = kMillisecond;

// The thread runs a slice of 1 ms in every 10.
void work(TraceWriter& out, const Task& thread, std::uint32_t cpu, Interval span) {
  for (Nanos time = span.start; time < span.end; time += 10 * kMs) {
    out.at(time, cpu, idle_task()).switch_to(thread);
    out.slice(thread, {time + 1, time + kMs}, "work", cpu);
    out.at(time + kMs + 1, cpu, thread).switch_to(idle_task());
  }
}

std::string trace_of(Interval span, bool says_when_it_started = true) {
  TraceWriter out({.events_per_bundle = 8});
  out.config({.sources = {{"linux.ftrace"}}});
  if (says_when_it_started) out.tracing_started(span.start);
  work(out, out.process(100, "app"), 0, span);
  out.trace_stats({});
  return out.bytes();
}

TEST(Coverage, ARingIsSeenFromWhereEveryCpuHasItsEvents) {
  for (const bool wrapped : {true, false}) {
    TraceWriter out({.events_per_bundle = 8});
    const Task ui = out.process(100, "app");
    out.config({.sources = {{"linux.ftrace"}}});
    // The end of this slice was on the other CPU, and is gone.
    out.at(10 * kSecond, 0, ui).begin("whose end is gone");
    work(out, out.process(200, "other"), 0, {10 * kSecond + 1, 12 * kSecond});
    work(out, ui, 1, {10'400 * kMs, 12 * kSecond});
    out.trace_stats({.buffers = {{.size_bytes = 4096, .chunks_overwritten = wrapped ? 9 : 0}}});
    const frameowl::Run run = opened(out.bytes());
    EXPECT_EQ(run.sched_span.start, wrapped ? 10'400 * kMs : 10 * kSecond);
    EXPECT_EQ(std::ranges::find(run.threads, 100, &Thread::tid)->slices[0].finished(), wrapped);
    EXPECT_EQ(run.saw(Source::kSlices, {10'100 * kMs, 11 * kSecond}), !wrapped);
    EXPECT_THAT(faults_of(run, Source::kScheduling), IsEmpty());
  }
}

TEST(Coverage, ACpuThatWakesLateDoesNotCostARingItsContent) {
  TraceWriter out({.events_per_bundle = 8});
  work(out, out.process(100, "app"), 0, {10 * kSecond, 20 * kSecond});
  work(out, out.process(200, "other"), 1, {19 * kSecond, 20 * kSecond});
  out.trace_stats({.buffers = {{.size_bytes = 4096, .chunks_overwritten = 9}}});
  EXPECT_TRUE(opened(out.bytes()).saw(Source::kScheduling, {12 * kSecond, 19 * kSecond}));
}

TEST(Coverage, ALossSpoilsOnlyItsTimeAndSources) {
  TraceWriter out;
  const Task ui = out.process(100, "app");
  work(out, ui, 0, {kSecond, 2 * kSecond});
  out.at(3 * kSecond, 0, idle_task()).lost_events();
  work(out, ui, 0, {3 * kSecond, 4 * kSecond});
  out.profiles().sample(kSecond, ui, {{"main"}});
  const frameowl::Run run = opened(out.bytes());
  EXPECT_THAT(faults_of(run, Source::kSlices), ElementsAre("kernel-buffer-overrun"));
  EXPECT_FALSE(run.saw(Source::kScheduling, {2500 * kMs, 2501 * kMs}));
  EXPECT_TRUE(run.saw(Source::kScheduling, {3 * kSecond, 3900 * kMs}));
  EXPECT_THAT(faults_of(run, Source::kStacks), IsEmpty());
  EXPECT_FALSE(run.observed.contains(Source::kFrameTimeline));
}

TEST(Coverage, TracesInOneFileAreRefusedIfTheyOverlapAndElseHaveAGap) {
  const Interval first = {kSecond, 2 * kSecond};
  for (const bool says_when : {true, false}) {
    EXPECT_THAT(refusal_of(trace_of(first, says_when) + trace_of({kSecond, 3 * kSecond}, says_when)),
                HasSubstr("count twice"));
  }
  const frameowl::Run run = opened(trace_of(first) + trace_of({5 * kSecond, 6 * kSecond}));
  EXPECT_THAT(faults_of(run, Source::kScheduling), ElementsAre("joined-traces"));
  EXPECT_FALSE(run.saw(Source::kSlices, {3 * kSecond, 4 * kSecond}));
}

TEST(Coverage, TheSameHoldsForSystraces) {
  const auto text = [](int from_ms, int to_ms, std::string header = "# tracer: nop\n") {
    for (int ms = from_ms; ms < to_ms; ms += 10)
      header +=
          systrace::switch_line(0, 1000 * ms, 0, "R", 5) + systrace::switch_line(0, 1000 * ms + 9, 5, "S", 0);
    return header;
  };
  EXPECT_THAT(refusal_of(text(0, 500) + text(480, 900)), HasSubstr("count twice"));
  EXPECT_THAT(refusal_of(text(0, 500, "") + text(0, 900, "")), HasSubstr("count twice"));
  EXPECT_THAT(faults_of(opened(text(0, 500) + text(700, 900)), Source::kScheduling),
              ElementsAre("joined-traces"));
}

TEST(Sources, OneThatIsNotReadIsNamed) {
  TraceWriter out;
  out.slice(out.process(100, "app"), {10, 20}, "work");
  out.raw_packet(10, out.message().text(56, "").number(8, 10));
  EXPECT_THAT(opened(out.bytes()).capture.unread_sources, ElementsAre("android.java_hprof"));
}

std::vector<double> values_of(const Counter* counter) {
  std::vector<double> values;
  for (const CounterSample& sample : counter != nullptr ? counter->samples : std::vector<CounterSample>())
    values.push_back(sample.value);
  return values;
}

TEST(Sources, RssStatGoesToTheProcessWhoseMemoryItIs) {
  for (const bool throttled : {false, true}) {
    TraceWriter out;
    const Task worker = out.thread(out.process(100, "app"), 101, "worker");
    const Task kswapd = out.process(9, "kswapd0");
    out.at(10, 0, worker).rss(1, 4096, 77, true, throttled);
    out.at(20, 1, kswapd).rss(1, 1024, 77, false, throttled);
    out.at(25, 1, kswapd).rss(1, 5, 78, false, throttled);
    out.process_stats(15, {100, 100, "app"}, {.anon_kb = 3});
    const frameowl::Run run = opened(out.bytes());
    EXPECT_THAT(values_of(run.find_counter(CounterKind::kProcessMemory, 100, "anon")),
                ElementsAre(4096, 3072, 1024));
    EXPECT_EQ(run.find_counter(CounterKind::kProcessMemory, 9, "anon"), nullptr);
  }
}

TEST(Sources, PowerRailsGiveEnergyAndTheRunItsLength) {
  TraceWriter out;
  const auto rails = [&](std::uint32_t field, const perfetto::writer::Message& content) {
    out.raw_packet(0, out.message().message(40, out.message().message(field, content)));
  };
  rails(1, out.message().number(1, 4).text(2, "S2M_VDD").text(3, "CPU"));
  rails(2, out.message().number(1, 4).number(2, 1000).number(3, 50));
  rails(2, out.message().number(1, 4).number(2, 3500).number(3, 90));
  const frameowl::Run run = opened(out.bytes());
  EXPECT_EQ(run.span.length(), 2500 * kMs);
  EXPECT_THAT(values_of(run.find_counter(CounterKind::kEnergy, 0, "CPU (S2M_VDD)")), ElementsAre(50, 90));
}

TEST(Sources, ARealTraceOfPowerRailsIsAsLongAsItsReadings) {
  SKIP_WITHOUT_SHARED();
  const frameowl::Run run =
      open_run(shared_path("captures/android/other/pixel7a_power_rails.perfetto-trace"), 1);
  EXPECT_NEAR(to_seconds(run.span.length()), 9.79, 0.01);
}

}  // namespace
}  // namespace frameowl::test
