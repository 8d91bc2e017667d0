#include "capture_config/text_parser.h"

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include "capture_config/presets.h"
#include "capture_config/repairs.h"
#include "tests/capture_config/configs.h"

namespace frameowl::config {
namespace {

std::size_t pick_below(std::size_t count) {
  return *rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, count));
}
std::string pick(const Words& choices) { return std::string(choices[pick_below(choices.size())]); }

// One tree in two spellings.
struct Spelled {
  std::string plain;
  std::string free;
};

// `foreign` adds the forms that other protobuf parsers take, and a phone does not.
void spell_fields(Spelled& text, int depth, bool foreign) {
  for (std::size_t count = pick_below(4); count > 0; --count) {
    const std::string name = pick({"a_b", "size_kb", "X_1"});
    const bool odd = foreign && pick_below(2) == 0;
    text.plain += name;
    text.free += name + pick({": ", ":", " ", " :\n", " # c\n"});
    if (depth < 3 && pick_below(3) == 0) {
      text.plain += "{";
      text.free += odd ? "<" : "{";
      spell_fields(text, depth + 1, foreign);
      text.plain += "}";
      text.free += odd ? ">" : "}";
    } else if (pick_below(2) == 0) {
      const std::string value = pick({"", "x", "# {", "a\\b", "\"", "//", "é\n"});
      const std::string literal = string_literal(value);
      text.plain += "=" + value + ";";
      text.free += odd ? "['" + literal.substr(1, literal.size() - 2) + "']" : literal;
    } else {
      const std::string value = pick({"0", "-12", "0.5", "true", "RING_BUFFER"});
      text.plain += "=" + value + ";";
      text.free += value;
    }
    text.free += foreign ? pick({" ", ", ", " // c\n", "/* c\n */ ", "# c\n"})
                         : pick({" ", ";", "\r\n", " # }\n", "\t; "});
  }
}

std::string plain(const Node& block) {
  std::string text;
  for (const Node& node : block.children) {
    text += node.name + (node.kind == Node::Kind::kBlock ? "{" + plain(node) + "}" : "=" + node.value + ";");
  }
  return text;
}

void assert_reads_as(const std::string& text, const std::string& expected) {
  Report report(text, {});
  RC_ASSERT(plain(parse_text(report).root) == expected);
  RC_ASSERT(report.problems().empty());
}

TEST(TextParser, ReadsEverySpellingThatAPhoneTakes) {
  EXPECT_TRUE(rc::check([] {
    Spelled text;
    spell_fields(text, 0, /*foreign=*/false);
    assert_reads_as(text.free, text.plain);
  }));
}

TEST(TextParser, RepairsForeignSpellingsToTheSameTree) {
  EXPECT_TRUE(rc::check([] {
    Spelled text;
    spell_fields(text, 0, /*foreign=*/true);
    for (int round = 0; round < 3; ++round) {
      Report report(text.free, {});
      RC_ASSERT(plain(parse_text(report).root) == text.plain);
      text.free = apply_repairs(text.free, report.problems());
    }
    assert_reads_as(text.free, text.plain);
  }));
}

TEST(TextParser, AfterAnyDamageRepairsSettle) {
  const std::string whole = preset("cpu", "com.example.owl", android_version(14));
  EXPECT_TRUE(rc::check([&] {
    std::string text = whole;
    for (int slips = 0; slips < 2; ++slips) {
      text.replace(pick_below(text.size()), pick_below(3),
                   pick({"", "{", "}", "\"", "'", "[", "]", ",", "\\", "/*", "#", "\n", "x"}));
    }
    RC_ASSERT(fix(fix(text, {}).text, {}).repaired.empty());
  }));
}

}  // namespace
}  // namespace frameowl::config
