#include "base/glob.h"

#include <fnmatch.h>
#include <gtest/gtest.h>

#include <random>
#include <string>

namespace frameowl {
namespace {

TEST(Glob, TakesWhatAShellDoes) {
  EXPECT_TRUE(matches_glob("app.*.usage", "app.cpu.usage"));
  EXPECT_FALSE(matches_glob("app.*", "system.app.cpu"));
  EXPECT_TRUE(matches_glob("p9[05]", "p95"));
  EXPECT_FALSE(matches_glob("p9[!05]", "p95"));
  EXPECT_TRUE(matches_glob("a[b", "a[b"));
  EXPECT_FALSE(matches_glob("a\\*", "ab"));
}

TEST(Glob, AgreesWithTheCLibrary) {
  const char* const pieces[] = {"a",     "b",    "c",    "*",   "?", "[ab]", "[!a]",
                                "[a-c]", "[]a]", "[a-]", "\\*", "-", "]"};
  std::mt19937 random(1);
  int matches = 0;
  for (int round = 0; round < 20000; ++round) {
    std::string pattern;
    std::string text;
    for (auto left = random() % 5; left > 0; --left) pattern += pieces[random() % std::size(pieces)];
    for (auto left = random() % 5; left > 0; --left) text += "abc*-]"[random() % 6];
    const bool expected = fnmatch(pattern.c_str(), text.c_str(), 0) == 0;
    ASSERT_EQ(matches_glob(pattern, text), expected) << pattern << " on " << text;
    matches += expected ? 1 : 0;
  }
  EXPECT_GT(matches, 1000);
}

}  // namespace
}  // namespace frameowl
