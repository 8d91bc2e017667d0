#include "output/terminal/terminal_text.h"

#include <gtest/gtest.h>

namespace frameowl {
namespace {

std::string repeated(std::string_view text, int times) {
  std::string all;
  for (int i = 0; i < times; ++i) all += text;
  return all;
}

std::string wrapped(const std::string& lead, const std::string& text) {
  TerminalText out(false);
  out.line(lead, text);
  return out.take();
}

TEST(TerminalText, BreaksEnglishAtTheLastSpaceThatFits) {
  const std::string word(48, 'a');
  EXPECT_EQ(wrapped("- ", word + " " + word + "b c"), "- " + word + " " + word + "b\n  c\n");
  EXPECT_EQ(wrapped("", std::string(120, 'a') + " b"), std::string(120, 'a') + "\nb\n");
}

TEST(TerminalText, BreaksChineseByItsWidth) {
  EXPECT_EQ(wrapped("帧率 ", repeated("帧", 50)),
            "帧率 " + repeated("帧", 47) + "\n     " + repeated("帧", 3) + "\n");
}

TEST(TerminalText, StartsNoLineWithPunctuation) {
  EXPECT_EQ(wrapped("", repeated("帧", 50) + "。"), repeated("帧", 49) + "\n帧。\n");
}

TEST(TerminalText, EndsNoLineWithASpace) {
  EXPECT_EQ(wrapped("", std::string(99, 'a') + " 帧"), std::string(99, 'a') + "\n帧\n");
}

TEST(TerminalText, LinesLabelsUpByTheirWidth) {
  TerminalText out(false);
  out.labelled("帧间隔", "1");
  out.labelled("PerfDog", "2");
  EXPECT_EQ(out.take(), "  帧间隔      1\n  PerfDog     2\n");
  EXPECT_EQ(right_aligned("最高", 6), "  最高");
}

}  // namespace
}  // namespace frameowl
