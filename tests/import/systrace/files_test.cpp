#include "tests/support/files.h"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>
#include <zlib.h>

#include <algorithm>

#include "base/error.h"
#include "base/unpack.h"
#include "base/utf8_source.h"
#include "os/input_file.h"
#include "tests/import/systrace/support.h"

namespace frameowl::systrace {
namespace {

using testing::ElementsAre;
using testing::Field;

// All that a trace says, in an order that does not depend on ids.
std::string describe(const Run& trace) {
  std::vector<std::string> parts;
  for (const Thread& thread : trace.threads) {
    std::string& text = parts.emplace_back(fmt::format("{} {}:", thread.tid, trace.strings[thread.name]));
    for (const Slice& one : thread.slices)
      text += fmt::format(" {}-{} {}", one.start, one.end, trace.strings[one.name]);
    for (const StateChange& one : thread.states)
      text += fmt::format(" {}={}", one.start, static_cast<int>(one.state));
  }
  for (const Loss& loss : trace.capture.losses) {
    const Interval window = loss.window.value_or(Interval{});
    parts.push_back(
        fmt::format("loss {} {} {}-{}", static_cast<int>(loss.kind), loss.count, window.start, window.end));
  }
  std::ranges::sort(parts);
  std::string all;
  for (const std::string& part : parts) all += part + '\n';
  return all;
}

std::string replaced(std::string_view text, char from, std::string_view to) {
  std::string result;
  for (const char c : text) result += c == from ? std::string(to) : std::string(1, c);
  return result;
}

std::string compressed(std::string_view text) {
  std::string packed(compressBound(text.size()), '\0');
  uLongf size = packed.size();
  compress(reinterpret_cast<Bytef*>(packed.data()), &size, reinterpret_cast<const Bytef*>(text.data()),
           text.size());
  return "capturing trace... done\nTRACE:\n" + packed.substr(0, size);
}

std::string utf16(std::string_view ascii) {
  std::string text = "\xff\xfe";
  for (const char c : ascii) text += {c, '\0'};
  return text;
}

std::string header(int kept, int written) {
  return fmt::format("# tracer: nop\n#\n# entries-in-buffer/entries-written: {}/{}   #P:2\n", kept, written);
}

// With 3 events a step. Its slices begin and end at equal times, where only the file's order tells them
// apart.
std::string steps(int count) {
  std::string text;
  for (int step = 0; step < count; ++step) {
    text += line(5, 0, step * 10, "tracing_mark_write: E|5") +
            line(5, 0, step * 10, fmt::format("tracing_mark_write: B|5|</script> {}", step * step)) +
            switch_line(1, step * 10, 7 + step % 2, "S", 8 - step % 2);
  }
  return text;
}

constexpr std::string_view kBlock = "  <script class=\"trace-data\" type=\"application/text\">\n";
const std::string kViewer = "<!DOCTYPE html>\n<script>find('<script class=\"trace-data\">');\n" +
                            line(99, 0, 0, "tracing_mark_write: B|99|an example in the viewer") +
                            "</script>\n";

TEST(Containers, AllHoldTheSameTrace) {
  const std::string text = header(1200, 1200) + steps(400);
  const std::string expected = describe(read_text(text));
  ASSERT_THAT(expected, testing::Not(testing::HasSubstr("loss")));
  ASSERT_THAT(compressed(text).substr(40), testing::HasSubstr("\n"));
  int index = 0;
  const std::vector<std::string> files = {
      "$ adb shell atrace gfx\ncapturing trace... done\nTRACE:\n" + text + "$ ",
      replaced(text, '\n', " \r\r\n\n"),
      text.substr(0, text.size() - 1),
      "\xef\xbb\xbf" + text,
      utf16(replaced(text, '\n', "\r\n")),
      compressed(text),
      replaced(compressed(text), '\n', "\r\n"),
      replaced(compressed(text), '\n', "\r\r\n"),
      kViewer + std::string(200'000, 'x') + '\n' + std::string(kBlock) + text + "  </script>\n</html>",
      kViewer + "  var linuxPerfData = \"\\\n" + replaced(text, '\n', "\\n\\\n") +
          "dummy-0000 [000] 0.0: 0: trace_event_clock_sync: parent_ts=0.0\\n\";\n</script>",
  };
  for (const std::string& file : files) {
    SCOPED_TRACE(index++);
    const auto source = as_utf8(open_memory(file));
    EXPECT_TRUE(looks_like_trace(source->peek(kHeadBytes)));
    EXPECT_EQ(describe(read_trace(*source, {2, 30'000})), expected);
  }
}

TEST(Containers, OtherFilesAreRefused) {
  EXPECT_FALSE(looks_like_trace("Applications Graphics Acceleration Info:\n"));
  EXPECT_THROW(read_text(replaced(steps(3), '\n', "\r")), Error);
  EXPECT_THROW(read_text(kViewer), Error);
  EXPECT_THROW(read_text(header(0, 0)), Error);
  EXPECT_THROW(read_text("TRACE:\n\x78\x9c\xff\xff\xff\xff"), Error);
  EXPECT_THROW(read_text(compressed(std::string(kUnpackRatioAppliesFrom + 1, 'x'))), Error);
}

TEST(Losses, ACutFileKeepsItsWholeLines) {
  const std::string half = line(5, 0, 9000, "tracing_mark_write: B|5|Chore").substr(0, 68);
  const std::string packed = compressed(steps(300));
  const std::vector<std::string> files = {
      header(900, 900) + steps(200),
      header(900, 900) + steps(200) + half,
      steps(200) + switch_line(0, 9000, 5, "S", 6).substr(0, 70),
      kViewer + std::string(kBlock) + steps(200) + half,
      packed.substr(0, packed.size() * 9 / 10),
  };
  for (const std::string& file : files) {
    const frameowl::Run trace = read_text(file);
    EXPECT_THAT(trace.capture.losses, ElementsAre(Field(&Loss::kind, Loss::Kind::kCutFile)));
    EXPECT_GE(thread_of(trace, 5).slices.size(), 200U);
    EXPECT_LT(trace.span.end, at(9000));
  }
}

TEST(Losses, AMarkerSpoilsOnlyItsCpuAndTime) {
  const frameowl::Run trace = read_text(switch_line(1, 0, 0, "R", 7) + switch_line(0, 5, 0, "R", 9) +
                                        "CPU:1 [LOST 31 EVENTS]\n" + switch_line(1, 50, 7, "S", 0));
  ASSERT_EQ(trace.capture.losses.size(), 1U);
  EXPECT_EQ(trace.capture.losses[0].count, 31U);
  EXPECT_EQ(trace.capture.losses[0].window, (Interval{at(0), at(50)}));
  EXPECT_EQ(thread_of(trace, 7).states[0].state, ThreadState::kUnknown);
  EXPECT_EQ(thread_of(trace, 9).states[0].state, ThreadState::kRunning);
}

TEST(Losses, AWrappedTraceStartsWhereEveryFullBufferDoes) {
  std::string text = header(21, 500);
  for (int step = 0; step < 10; ++step) text += switch_line(0, step * 100, 5 + step % 2, "S", 6 - step % 2);
  for (int step = 0; step < 10; ++step) text += switch_line(1, 450 + step, 7 + step % 2, "S", 8 - step % 2);
  const frameowl::Run trace = read_text(text + switch_line(2, 890, 0, "R", 9));
  EXPECT_THAT(trace.capture.losses, ElementsAre(Field(&Loss::kind, Loss::Kind::kBufferWrapped)));
  EXPECT_EQ(trace.capture.losses[0].count, 479U);
  EXPECT_EQ(trace.sched_span, (Interval{at(450), at(900)}));
}

TEST(Losses, ACpuThatGetsWorkAndRecordsNothingHadAFullBuffer) {
  const auto with_target = [](int cpu) {
    return read_text(
        switch_line(1, 0, 0, "R", 7) +
        line(5, 0, 900'000, fmt::format("sched_wakeup: comm=a pid=8 prio=1 target_cpu=00{}", cpu)));
  };
  EXPECT_THAT(with_target(1).capture.losses, ElementsAre(Field(&Loss::window, Interval{at(0), at(900'000)})));
  EXPECT_THAT(with_target(0).capture.losses, testing::IsEmpty());
}

TEST(Losses, DamagedLinesAreCountedButANamesSecondLineIsNot) {
  const frameowl::Run trace =
      read_text(steps(1) + "FROM notes WHERE id = 1\n" + line(5, 0, 1, "cpu_frequency: state=") +
                "x-5 [000] d..3 1x0.000002: sched_wakeup: comm\n" + steps(1));
  EXPECT_THAT(trace.capture.losses, ElementsAre(Field(&Loss::count, 2U)));
}

RC_GTEST_PROP(Reader, PiecesAndThreadsDoNotChangeTheResult, ()) {
  const std::string text =
      steps(4) + "CPU:1 [LOST 2 EVENTS]\n" + switch_line(1, 70, 7, "S", 0) + "x [000] y\n";
  const ReadOptions options = {*rc::gen::inRange(1U, 4U), *rc::gen::inRange<std::size_t>(1, 700)};
  RC_ASSERT(describe(read_text(text, options)) == describe(read_text(text)));
}

RC_GTEST_PROP(Reader, AChangedByteCostsAtMostTwoLines, (char byte)) {
  std::string text = steps(8);
  text[*rc::gen::inRange<std::size_t>(0, text.size())] = byte;
  RC_ASSERT(thread_of(read_text(text), 5).slices.size() >= 7U);
}

// The counts are grep's, of sched_switch lines and of marks that begin a slice.
TEST(RealCaptures, HaveAllTheirEvents) {
  SKIP_WITHOUT_SHARED();
  struct Case {
    std::string name;
    std::size_t switches;
    std::size_t slices;
    bool cut = false;
  };
  // What is taken off are the slices that a driver began in an interrupt of some thread.
  for (const Case& one : std::initializer_list<Case>{
           {"atrace_app_frames_no_header.txt", 0, 631},
           {"atrace_compressed.ctrace", 0, 463},
           {"atrace_decompressed.txt", 0, 463},
           {"atrace_raw_short.txt", 72, 0},
           {"atrace_surfaceflinger_no_header.txt", 0, 6293},
           {"atrace_with_thread_list.txt", 72, 0},
           {"launcher_scroll.html.gz", 16397, 4539 - 9},
           {"legacy_launcher.html", 11074, 5984},
           {"list_jank.html", 37736, 20258 - 119},
           {"surfaceflinger_short.html", 715, 70, true},
           {"systemui_tiny.html", 4, 0, true},
           {"unity_game.html.zip", 39334, 7943 - 126},
       }) {
    SCOPED_TRACE(one.name);
    const auto source = unpack(open_file(test::shared_path("captures/android/systrace/" + one.name)));
    EXPECT_TRUE(looks_like_trace(source->peek(kHeadBytes)));
    const frameowl::Run trace = read_trace(*source, {2});
    std::size_t switches = 0;
    std::size_t slices = 0;
    for (const Cpu& cpu : trace.cpus) switches += cpu.runs.size();
    for (const Thread& thread : trace.threads) slices += thread.slices.size();
    EXPECT_EQ(switches, one.switches);
    EXPECT_EQ(slices, one.slices);
    EXPECT_EQ(trace.capture.losses.size(), one.cut ? 1U : 0U);
  }
}

}  // namespace
}  // namespace frameowl::systrace
