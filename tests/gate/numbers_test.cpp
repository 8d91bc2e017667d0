#include "gate/compare/numbers.h"

#include <gmock/gmock.h>

#include "analysis/result/time_use.h"

namespace frameowl::compare {
namespace {

TEST(Numbers, EachThatAnAppNamesHasAnEntry) {
  for (const std::vector<NamedValue>& values : {named_values(App()), named_values(TimeUse())}) {
    for (const NamedValue& named : values) EXPECT_EQ(number_of(named.name).entry->id, named.name);
  }
}

TEST(Numbers, EachEntryIsWholeInBothLanguages) {
  std::vector<std::string_view> sources;
  for (auto source = 0; source <= static_cast<int>(Source::kSeries); ++source)
    sources.push_back(name_of(static_cast<Source>(source)));
  for (const Number& number : catalog::numbers()) {
    for (const char* key : {"title_zh", "tells", "tells_zh"})
      EXPECT_NE(number.entry->text(key), "") << number.id << " " << key;
    if (number.better != Better::kNeither) {
      EXPECT_NE(number.unit, "") << number.id;
      EXPECT_GT(number.tolerance.at(1), 0) << number.id;
    }
    for (const std::string_view source : number.sources()) EXPECT_THAT(sources, testing::Contains(source));
  }
}

TEST(Numbers, ANameFindsItsEntryByItsPatternItsMetricOrItsUnit) {
  EXPECT_EQ(number_of("section.Feed.load#N.mean_ms").title(), "Feed.load#N, mean of a call");
  EXPECT_EQ(number_of("ios.app.cpu.usage.max").summary, Number::Summary::kMax);
  EXPECT_EQ(number_of("android.device.cpu.core_usage[3]").unit,
            number_of("android.device.cpu.core_usage").unit);
  EXPECT_EQ(number_of("memory_heap_size_max_kb").unit, "KiB");
  EXPECT_EQ(number_of("own_metric").better, Better::kNeither);
}

}  // namespace
}  // namespace frameowl::compare
