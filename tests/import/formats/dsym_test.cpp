#include <boost/algorithm/string/case_conv.hpp>

#include "import/symbols/mach_o.h"
#include "import/symbols/symbols.h"
#include "tests/import/formats/support.h"
#include "tests/import/support/thread_exports.h"

namespace frameowl::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::vector<MachOFacts> facts_of(const std::string& file) {
  return read_mach_o_facts([&](std::uint64_t at, std::uint64_t size) {
    return file.substr(std::min<std::uint64_t>(at, file.size()), size);
  });
}

class Dsym : public testing::Test {
 protected:
  ~Dsym() override { use_symbols({}); }

  void SetUp() override {
    if (!std::filesystem::exists(app)) GTEST_SKIP() << "needs Clang, lld and dsymutil";
    uuid = boost::to_upper_copy(facts_of(read_file(app)).at(0).uuid).insert(8, "-");
  }

  // As an export has a frame of a program that was loaded elsewhere than it was linked for.
  std::string frame(std::uint64_t offset, std::string name = "") const {
    constexpr std::uint64_t kLoadedAt = 0x104A00000;
    if (name.empty()) name = fmt::format("{:#x}", kLoadedAt + offset);
    return fmt::format(
        R"(<frame name="{}" addr="{:#x}"><binary name="Owl" UUID="{}" load-addr="{:#x}" path="/var/Owl"/></frame>)",
        name, kLoadedAt + offset, uuid, kLoadedAt);
  }

  Texts calls_with(const std::vector<std::string>& symbols, const std::string& frames) {
    use_symbols({symbols});
    const frameowl::Run run = opened(
        table_of("time-profile", {"time", "thread", "stack"},
                 "<row><t>1</t>" + thread_cell(kMainTid) + "<backtrace>" + frames + "</backtrace></row>"));
    remarks = say_sentences(run.capture.remarks).english();
    return calls_of(run, run.profile.samples.at(0).stack);
  }

  // In the build without optimization: inside inflate, inside load, and where load's first instruction
  // follows decode's last.
  static constexpr std::uint64_t kInInflate = 0x4014;
  static constexpr std::uint64_t kInLoad = 0x4034;
  static constexpr std::uint64_t kAfterDecode = 0x4028;
  const std::string app = binary_path("iphone_app/0/Owl").string();
  std::string uuid;
  std::string remarks;
};

TEST_F(Dsym, GivesFunctionFileLineAndInliningByUuid) {
  const std::string frames = frame(kInInflate) + frame(kInLoad) + frame(kAfterDecode);
  for (const std::string& path : {app + ".app.dSYM", binary_path("iphone_app").string()}) {
    EXPECT_THAT(calls_with({path}, frames),
                ElementsAre("+inflate feed.c:3", "decode feed.c:6", "load feed.c:10", "decode feed.c:6"));
    EXPECT_EQ(remarks, "");
  }
  EXPECT_THAT(calls_with({app + ".app.dSYM"}, frame(kInLoad, "Feed.load()")),
              ElementsAre("Feed.load() feed.c:10"));
}

TEST_F(Dsym, WithoutTheRightOneCodeIsNamedByItsOffset) {
  EXPECT_THAT(calls_with({}, frame(kInLoad)), ElementsAre("Owl+0x4034"));
  EXPECT_THAT(calls_with({binary_path("iphone_app/1").string()}, frame(kInLoad)), ElementsAre("Owl+0x4034"));
  EXPECT_THAT(remarks, HasSubstr("another build"));
}

TEST_F(Dsym, AUniversalFileHasEachArchitectureAndDamageIsHarmless) {
  const std::string one = read_file(app);
  const std::string other = read_file(binary_path("iphone_app/1/Owl"));
  const auto big_endian_of = [](std::uint64_t value) {
    const std::string bytes = little_endian_of(value, 4);
    return std::string(bytes.rbegin(), bytes.rend());
  };
  std::string file = big_endian_of(0xCAFEBABE) + big_endian_of(2);
  for (const std::size_t offset : {std::size_t{48}, 48 + one.size()})
    file += std::string(8, '\0') + big_endian_of(offset) + std::string(8, '\0');
  const std::vector<MachOFacts> both = facts_of(file + one + other);
  ASSERT_EQ(both.size(), 2);
  EXPECT_EQ(both[1].uuid, facts_of(other).at(0).uuid);
  EXPECT_NE(both[0].uuid, both[1].uuid);
  EXPECT_EQ(both[0].text_address, 0x100000000);
  std::mt19937 random(1);
  int read = 0;
  for (int round = 0; round < 500; ++round)
    read += facts_of(damaged(one.substr(0, 900), random)).empty() ? 0 : 1;
  EXPECT_GT(read, 0);
  EXPECT_LT(read, 500);
}

}  // namespace
}  // namespace frameowl::test
