#include "base/error.h"
#include "import/open_run.h"
#include "tests/import/perfetto/support.h"

namespace frameowl::perfetto::writer {
namespace {

using namespace std::string_literals;

constexpr std::uint32_t kFtraceEvents = 1;
constexpr std::uint32_t kZlibPackets = 50;
constexpr std::uint32_t kZstdPackets = 133;

std::string framed(const Message& packet) { return packet.child().message(1, packet).bytes(); }

std::string nested(std::string packets, int levels, Compression compression) {
  const Encoding plain;
  for (; levels > 0; --levels) packets = framed(compressed(Message(plain), packets, compression));
  return packets;
}

testing::AssertionResult is_refused(const std::string& bytes, std::string_view cause) {
  try {
    read_any_trace(open_memory(bytes), "input", 2);
  } catch (const Error& error) {
    const bool names_cause = std::string_view(error.what()).find(cause) != std::string_view::npos;
    if (names_cause && error.exit_code() == ExitCode::kBadInput && !error.next_step().empty()) {
      return testing::AssertionSuccess();
    }
    return testing::AssertionFailure() << error.what();
  }
  return testing::AssertionFailure() << "it was read";
}

class BadInput : public testing::Test {
 protected:
  BadInput() { out.slice(ui, {10, 20}, "whole"); }

  void expect_only_damage() {
    const frameowl::Run trace = read(out);
    EXPECT_EQ(slices(trace, 100), Lines{"whole 10-20"});
    EXPECT_EQ(losses(trace), Lines{"damaged x1"});
  }
  void add_bundle(const Message& bundle) { out.raw_packet(0, out.message().message(kFtraceEvents, bundle)); }

  TraceWriter out;
  const Task ui = out.process(100, "app");
};

TEST_F(BadInput, EmptyAndForeignFilesAreRefused) {
  EXPECT_TRUE(is_refused("", "is empty"));
  EXPECT_TRUE(is_refused("\nA text that starts with a blank line.\n", "is not a"));
  EXPECT_TRUE(is_refused("\x89PNG\r\n\x1a\n"s + std::string(100, '\0'), "a picture"));
}

TEST_F(BadInput, ACutInTheFirstPacketIsRefused) {
  EXPECT_TRUE(is_refused(out.bytes().substr(0, 20), "cut off"));
}

TEST_F(BadInput, BrokenFramingNamesItsPlace) {
  const std::string whole = out.bytes();
  EXPECT_TRUE(is_refused(whole + "garbage", "byte " + std::to_string(whole.size())));
}

TEST_F(BadInput, AHugePacketIsRefusedWithoutWaitingForIt) {
  EXPECT_TRUE(is_refused(out.bytes() + "\x0a\xff\xff\xff\xff\x7f", "limit of 256 MiB"));
}

TEST_F(BadInput, AFileOfOnlyDamagedPacketsIsRefused) {
  EXPECT_TRUE(is_refused("\x0a\x02\x0a\x05\x0a\x02\x0a\x05", "corrupt"));
}

TEST_F(BadInput, CompressedPacketsNestOnlyUpToTheLimit) {
  for (const Compression compression : {Compression::kZlib, Compression::kZstd}) {
    EXPECT_EQ(slices(read(nested(out.bytes(), kMaxCompressedNesting, compression)), 100),
              Lines{"whole 10-20"});
    EXPECT_TRUE(is_refused(nested(out.bytes(), kMaxCompressedNesting + 1, compression), "nested deeper"));
  }
}

TEST_F(BadInput, APacketThatUnpacksToTooMuchIsRefused) {
  EXPECT_TRUE(is_refused(nested(std::string(std::size_t{65} << 20, '\0'), 1, Compression::kZstd), "limit"));
}

TEST_F(BadInput, ADamagedPacketCostsOnlyItself) {
  out.raw_packet(0, out.message().text(kFtraceEvents, "\x12\x7f cut short"));
  expect_only_damage();
}

TEST_F(BadInput, ADamagedZlibStreamCostsOnlyItself) {
  out.raw_packet(0, out.message().text(kZlibPackets, "not zlib"));
  expect_only_damage();
}

TEST_F(BadInput, ADamagedZstdStreamCostsOnlyItself) {
  out.raw_packet(0, out.message().text(kZstdPackets, "not zstd"));
  expect_only_damage();
}

TEST_F(BadInput, CompactColumnsOfUnequalLengthAreDamage) {
  enum { kCompactSched = 4, kSwitchTimes = 1, kNextPids = 3 };
  const std::vector<std::int64_t> values = {5, 6};
  add_bundle(
      out.message().message(kCompactSched, out.message().packed(kSwitchTimes, values).number(kNextPids, 1)));
  expect_only_damage();
}

TEST_F(BadInput, AnImpossibleCpuIsDamage) {
  out.at(30, 4'000'000'000, ui).switch_to(idle_task());
  expect_only_damage();
}

TEST_F(BadInput, AnImpossibleTimeIsDamage) {
  out.at(kMaxTime + 1, 1, ui).begin("too late");
  expect_only_damage();
}

TEST_F(BadInput, ARecordingWithoutItsClosingStatisticsWasCut) {
  out.tracing_started(1);
  EXPECT_EQ(losses(read(out)), Lines{"cut x1 20-"});
  out.trace_stats({});
  EXPECT_EQ(losses(read(out)), Lines{});
}

TEST_F(BadInput, EveryCutInsideTheLastPacketKeepsTheOthers) {
  const std::size_t whole = out.bytes().size();
  out.trace_stats({.buffers = {{4096, 100}}});
  const std::string bytes = out.bytes();
  for (std::size_t size = whole + 1; size < bytes.size(); ++size) {
    const frameowl::Run trace = read(bytes.substr(0, size));
    EXPECT_EQ(slices(trace, 100), Lines{"whole 10-20"});
    EXPECT_EQ(losses(trace), Lines{"cut x1 20-"});
  }
}

}  // namespace
}  // namespace frameowl::perfetto::writer
