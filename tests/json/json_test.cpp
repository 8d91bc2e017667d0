#include "json/json.h"

#include <gtest/gtest.h>

#include <cmath>
#include <nlohmann/json.hpp>
#include <random>

#include "base/utf8.h"
#include "catalog/language.h"
#include "json/both_languages.h"
#include "model/raw_json.h"

namespace frameowl {
namespace {

TEST(Json, GivesTheReasonsOfMissingValuesLast) {
  Json json{{"fps", Measured(60)}, {"late", Measured::missing("no-frame-timeline")}, {"name", "a"}};
  json.set("jank", Measured::missing("too-few-frames")).set("inner", Json{{"p95", Measured(1.5)}});
  EXPECT_EQ(json.text(), R"({"fps":60,"late":null,"name":"a","jank":null,"inner":{"p95":1.5,"missing":{}},)"
                         R"("missing":{"late":"no-frame-timeline","jank":"too-few-frames"}})");
  EXPECT_EQ((Json{{"nan", NAN}}).text(), R"({"nan":null})");
}

TEST(Json, WritesAMessageInTheLanguageOfItsReader) {
  const Message words = Message::from_patterns("{} late", "{} 帧超时", {std::int64_t{3}});
  EXPECT_EQ(Json(words).text(), "\"3 late\"");
  const catalog::WritingIn chinese(catalog::Language::kChinese);
  EXPECT_EQ(Json(words).text(), "\"3 帧超时\"");
}

TEST(Json, KeepsEachMessageOnceInBothLanguages) {
  const Message words = Message::from_patterns("late", "超时", {});
  const BothLanguages languages;
  EXPECT_EQ(Json::array({words, Message("name"), words}).text(), R"([{"$":0},"name",{"$":0}])");
  EXPECT_EQ(languages.table().text(), R"([["late","超时"]])");
}

TEST(Json, KeepsAnyBytesTextWhetherCompactOrIndented) {
  std::mt19937 random(1);
  constexpr std::string_view kLikely = "\"\\{}[]:, \n";
  for (int round = 0; round < 500; ++round) {
    std::string text;
    while (random() % 12 != 0)
      text += random() % 2 == 0 ? kLikely[random() % kLikely.size()] : static_cast<char>(random());
    const Json json{{text, Json::array({text, Json::array(), Json::object(), 1})}};
    const auto read = nlohmann::ordered_json::parse(json.text());
    ASSERT_EQ(read.at(valid_utf8(text)).at(0), valid_utf8(text));
    ASSERT_EQ(json.indented(), read.dump(1) + '\n');
  }
}

TEST(Json, WritesLongValuesWholeAtEveryDepth) {
  const Json rows = Json::array_of(std::vector<int>(700, 12));
  Json json = rows;
  auto expected = nlohmann::ordered_json::parse(rows.text());
  for (int depth = 0; depth < 5; ++depth) {
    json = Json{{"gone", Measured::missing("no-frames")}, {"in", Json::array({json, rows})}}.set("n", depth);
    expected = {{"gone", nullptr},
                {"in", {expected, nlohmann::ordered_json::parse(rows.text())}},
                {"n", depth},
                {"missing", {{"gone", "no-frames"}}}};
    ASSERT_EQ(json.text(), expected.dump());
    ASSERT_EQ(nlohmann::ordered_json::parse(json.indented()), expected);
  }
  EXPECT_EQ((Json{{"rows", rows}}.indented()),
            nlohmann::ordered_json::parse(Json{{"rows", rows}}.text()).dump(1) + '\n');
}

TEST(RawJson, KeepsTheKindOfEachNumber) {
  const std::string text =
      R"({"real":25.0,"large":1e+300,"integer":-25,"unsigned":18446744073709551615,"list":[null,true]})";
  EXPECT_EQ(to_json(parse_json(text).value()), text);
}

TEST(RawJson, RefusesDeepNesting) {
  EXPECT_TRUE(parse_json(std::string(60, '[') + std::string(60, ']')));
  EXPECT_FALSE(parse_json(std::string(100, '[') + std::string(100, ']')));
}

}  // namespace
}  // namespace frameowl
