#include "app/gates/budget_file.h"

#include <gmock/gmock.h>
#include <rapidcheck.h>

#include "base/error.h"
#include "output/compare/compare_views.h"
#include "tests/support/files.h"

namespace frameowl::test {
namespace {

using compare::Budget;
using compare::Limit;
using testing::HasSubstr;

std::string refusal_of(const std::string& text) {
  try {
    Budget budget = compare::parse_budget(text, "b");
    resolve_names(budget, "b", {});
    return "";
  } catch (const Error& error) {
    return error.what();
  }
}

TEST(BudgetFile, ReadsTheSameHoweverItIsSaved) {
  const TempDir folder;
  const std::string clean = "[max]\nlate = 0\n\"ios.app.cpu.usage\" = 50.5\n";
  for (const char* text : {"\xEF\xBB\xBF[max]\r\n\r\nlate = 0\r\nios.app.cpu.usage = 50.5",
                           "# Ours\n  [ MAX ]\n\tLate=0 # none\n[MAX.ios.app]\ncpu.usage = 50.5"}) {
    Budget budget = compare::read_budget(folder.write("b", text));
    resolve_names(budget, "b", {});
    EXPECT_THAT(to_toml(budget), testing::EndsWith(clean));
  }
}

TEST(BudgetFile, AnAmountMayCarryItsUnit) {
  const std::pair<std::string, double> cases[] = {
      {"[max]\nios.app.memory.footprint.max = '300 MiB'", 300 << 20},
      {"[max_increase]\nios.app.memory.footprint = '1.5gib'", 1536 << 20},
      {"[max]\nframe_time_p95_ms = '0.02 s'", 20},
      {"[max]\nmemory_growth_mib_per_minute = '60 MiB/h'", 1},
      {"[max]\nios.app.cpu.usage = '80%'", 80},
      {"[min]\nfps = '58 FPS'", 58}};
  for (const auto& [text, amount] : cases)
    EXPECT_DOUBLE_EQ(compare::parse_budget(text, "b").limits.at(0).amount, amount) << text;
  for (const char* wrong :
       {"[max]\nframe_time_p95_ms = '3 MiB'", "[max]\nframe_time_p95_ms = 'ms'", "[max]\nlate = '3'"})
    EXPECT_THAT(refusal_of(wrong), HasSubstr("is not a number"));
}

TEST(BudgetFile, RefusesWithTheLineAndTheCause) {
  const std::pair<std::string, const char*> cases[] = {
      {"", "b has no limits"},
      {"[max]", "b has no limits"},
      {"late = 0", R"(line 1: "late" is under neither [max] nor [min])"},
      {"\n[mxa]\nlate = 0", R"(line 2: "mxa" is not part of a budget; did you mean "max"?)"},
      {"[max-increase]\nlate = 0", R"(did you mean "max_increase"?)"},
      {"[max]\nlate = 0\nlate = 1", "line 3"},
      {"[max]\nlate: 0", "line 2"},
      {"[max]\nlate = 1,5", "line 2"},
      {"[max]\nlate = '5%'", "is not a number"},
      {"[max]\nlate = nan", "is not a number"},
      {"[max]\nlate = true", "is not a number"},
      {"[max_increase]\nlate = -1", "is not a number"},
      {"[[max]]\nlate = 0", "must be a table"},
      {"runs = 'mean'", "unknown value"},
      {"[max]\ncause.binder = 5", R"(did you mean "cause.binder.lost_ms"?)"},
      {"[max]\nfinding.slow_dequeue = 0", R"(did you mean "finding.slow-dequeue"?)"},
      {"[max]\n" + std::string(100'000, '.'), "line 2: it has over 40 dots"},
  };
  for (const auto& [text, cause] : cases) EXPECT_THAT(refusal_of(text), HasSubstr(cause));
}

TEST(BudgetFile, KnowsEveryFindingOfTheManual) {
  const std::string manual = read_file(source_path("docs/findings.md"));
  std::size_t rows = 0;
  for (std::size_t at = 0; (at = manual.find("\n| `", at)) != std::string::npos; ++rows) {
    at += 4;
    EXPECT_EQ(refusal_of("[max]\nfinding." + manual.substr(at, manual.find('`', at) - at) + " = 0"), "");
  }
  EXPECT_GE(rows, 20);
}

TEST(BudgetFile, ReadsBackWhatItWritesAndSurvivesDamage) {
  EXPECT_TRUE(rc::check([] {
    const auto name = rc::gen::container<std::string>(rc::gen::inRange<char>(1, 127));
    const Limit limit = {.name = "ios.app.cpu.usage",
                         .kind = static_cast<Limit::Kind>(*rc::gen::inRange(0, 4)),
                         .amount = *rc::gen::inRange(0, 1'000'000) / 8.0,
                         .device = *name,
                         .scene = *name};
    std::string text = compare::to_toml({{limit}});
    const Limit read = compare::parse_budget(text, "b").limits.at(0);
    RC_ASSERT(read.name == limit.name && read.kind == limit.kind && read.amount == limit.amount &&
              read.device == limit.device && read.scene == limit.scene);
    text[*rc::gen::inRange<std::size_t>(0, text.size())] = *rc::gen::arbitrary<char>();
    refusal_of(text);
  }));
}

}  // namespace
}  // namespace frameowl::test
