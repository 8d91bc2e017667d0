#include <rapidcheck.h>

#include <protozero/pbf_reader.hpp>

#include "base/error.h"
#include "sim/traces/scene.h"
#include "tests/import/perfetto/story.h"

namespace frameowl::perfetto::writer {
namespace {

// From `low` up to, but not including, `high`, however small the case.
std::size_t pick(std::size_t low, std::size_t high) {
  return *rc::gen::resize(100, rc::gen::inRange(low, high));
}
bool toss() { return pick(0, 2) == 1; }

Encoding any_encoding() {
  Encoding encoding{toss(), pick(1, 40), toss(), toss()};
  if (toss()) encoding.field_order = pick(0, 1000);
  if (toss()) encoding.packet_order = pick(0, 1000);
  encoding.compression = static_cast<Compression>(pick(0, 3));
  encoding.packets_per_compressed = pick(1, 30);
  return encoding;
}

ReadOptions any_reading() { return {static_cast<unsigned>(pick(1, 4)), std::size_t{1} << pick(4, 17)}; }

std::vector<Story::Move> any_moves() {
  std::vector<Story::Move> moves;
  for (const std::size_t move : *rc::gen::container<std::vector<std::size_t>>(
           rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, 1 << 24)))) {
    moves.push_back({static_cast<std::uint8_t>(move), static_cast<std::uint8_t>(move >> 8),
                     static_cast<std::uint8_t>(move >> 16)});
  }
  return moves;
}

// Fails on the first line that differs, which says more than two long lists.
void require_same(const Lines& found, const Lines& expected) {
  for (std::size_t line = 0; line < std::min(found.size(), expected.size()); ++line) {
    if (found[line] != expected[line])
      RC_FAIL("found '" + found[line] + "', expected '" + expected[line] + "'");
  }
  RC_ASSERT(found.size() == expected.size());
}

std::size_t whole_packets_in(std::string_view bytes, std::size_t limit) {
  std::size_t whole = 0;
  for (protozero::pbf_reader packets(bytes.data(), bytes.size()); packets.next();) {
    packets.skip();
    if (bytes.size() - packets.length() <= limit) whole = bytes.size() - packets.length();
  }
  return whole;
}

// When slices and states began, for those that began before `time`.
Lines beginnings(const Run& trace, Nanos time) {
  Lines lines;
  for (const Thread& thread : trace.threads) {
    const auto add = [&](Nanos start, std::string_view what) {
      if (start < time)
        lines.push_back(std::to_string(start) + " " + std::to_string(thread.tid) + " " + std::string(what));
    };
    for (const Slice& slice : thread.slices) {
      add(slice.start, trace.strings[slice.name]);
      add(slice.end, "end");
    }
    for (const StateChange& change : thread.states)
      add(change.start, std::to_string(static_cast<int>(change.state)));
  }
  std::sort(lines.begin(), lines.end());
  return lines;
}

TEST(Property, TheReaderFindsWhatWasWritten) {
  EXPECT_TRUE(rc::check([] {
    const std::vector<Story::Move> moves = any_moves();
    const Story story(moves, any_encoding());
    const frameowl::Run trace = read(story.bytes(), any_reading());
    for (const auto& [tid, lives] : story.lives()) {
      for (int life = 0; life < std::ssize(lives); ++life) {
        require_same(states(trace, tid, life), lives[life].states);
        require_same(slices(trace, tid, life), lives[life].slices);
        const Thread& thread = thread_of(trace, tid, life);
        require_same({std::string(trace.strings[thread.name])}, {lives[life].task.name});
        RC_ASSERT(thread.process == thread_of(trace, 100).process);
      }
    }
    require_same(counters(trace), story.counters());
    require_same(losses(trace), {});
  }));
}

TEST(Property, AnyCutGivesTheWholePacketsAndSaysSo) {
  EXPECT_TRUE(rc::check([] {
    const std::vector<Story::Move> moves = any_moves();
    Encoding encoding = any_encoding();
    // The service writes its statistics last; without that a cut between packets leaves no sign.
    encoding.packet_order.reset();
    const std::string bytes = Story(moves, encoding).bytes();
    std::size_t size = pick(1, bytes.size());
    const std::size_t whole = whole_packets_in(bytes, size);
    if (whole == 0) {
      RC_ASSERT_THROWS_AS(read(bytes.substr(0, size)), Error);
      return;
    }
    if (toss()) size = whole;
    const frameowl::Run cut = read(bytes.substr(0, size), any_reading());
    require_same(describe(cut), describe(read(bytes.substr(0, whole))));
    if (size == whole && cut.threads.empty()) return;  // Cut before the recording began.

    RC_ASSERT(cut.capture.losses.size() == 1U);
    const Loss& loss = cut.capture.losses[0];
    RC_ASSERT(loss.kind == Loss::Kind::kCutFile);
    const frameowl::Run full = read(bytes);
    const auto has_runs = [](const Cpu& cpu) { return !cpu.runs.empty(); };
    if (loss.window && std::ranges::count_if(cut.cpus, has_runs) == std::ssize(full.cpus)) {
      require_same(beginnings(cut, loss.window->start), beginnings(full, loss.window->start));
    }
  }));
}

TEST(Property, NoEncodingOrderOrThreadCountChangesAScene) {
  sim::SceneOptions options{.cold_start = true, .smooth_frames = 1, .janks = {{Cause::kBinder, Cause::kIo}}};
  const Lines expected = describe(read(sim::make_scene(options).trace));
  ASSERT_GT(expected.size(), 500);
  rc::detail::TestParams few = rc::detail::configuration().testParams;
  few.maxSuccess = 25;
  const auto result = rc::detail::checkTestable(
      [&] {
        options.encoding = any_encoding();
        const frameowl::Run trace = read(sim::make_scene(options).trace, any_reading());
        require_same(describe(trace), expected);
        require_same(losses(trace), {});
      },
      rc::detail::TestMetadata{}, few);
  if (!result.is<rc::detail::SuccessResult>()) {
    rc::detail::printResultMessage(result, std::cerr);
    FAIL();
  }
}

TEST(Property, ChangedBytesGiveATraceOrAnError) {
  EXPECT_TRUE(rc::check([] {
    const std::vector<Story::Move> moves = any_moves();
    std::string bytes = Story(moves, {.compact_sched = toss(), .events_per_bundle = 8}).bytes();
    for (std::size_t changes = pick(1, 4); changes > 0; --changes) {
      const std::size_t at = pick(0, bytes.size());
      bytes[at] = static_cast<char>(pick(0, 256));
    }
    try {
      for (const Thread& thread : read(bytes, any_reading()).threads) {
        RC_ASSERT(std::ranges::is_sorted(thread.slices, {}, &Slice::start));
        RC_ASSERT(std::ranges::is_sorted(thread.states, {}, &StateChange::start));
      }
    } catch (const Error& error) {
      RC_ASSERT(error.exit_code() == ExitCode::kBadInput);
    }
  }));
}

}  // namespace
}  // namespace frameowl::perfetto::writer
