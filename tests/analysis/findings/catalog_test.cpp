#include <gmock/gmock.h>

#include "analysis/findings/kind.h"
#include "tests/support/files.h"

namespace frameowl::findings {
namespace {

std::string all_text_in(std::string_view folder) {
  std::string text;
  for (const auto& file : std::filesystem::recursive_directory_iterator(test::source_path(folder))) {
    if (file.is_regular_file()) text += test::read_file(file.path());
  }
  return text;
}

TEST(FindingsCatalog, HasEachSentenceInBothLanguages) {
  const std::vector<std::string_view> no_words = {"owner", "sources", "stands_out", "limit",
                                                  "when",  "record",  "harmless",   "on_apple"};
  for (const catalog::Entry& kind : kinds().all()) {
    for (const char* key : {"title", "observation", "next_check", "cannot_conclude", "remedy", "sources"})
      EXPECT_NE(kind.text(key), "") << kind.id << ' ' << key;
    // By its place, so that an entry cannot keep the Chinese of the one that it is like.
    for (auto field = kind.fields.begin(); field != kind.fields.end(); ++field) {
      const auto& [key, english] = *field;
      if (key.ends_with("_zh") || english.empty() || std::ranges::count(no_words, key) > 0) continue;
      ASSERT_TRUE(field + 1 != kind.fields.end() && field[1].first == std::string(key) + "_zh")
          << kind.id << ' ' << key;
      EXPECT_EQ(std::ranges::count(english, '{'), std::ranges::count(field[1].second, '{'))
          << kind.id << ' ' << key;
    }
  }
}

// Else a budget could limit a finding that can never be reported.
TEST(FindingsCatalog, NamesOnlyWhatTheAnalysisKnows) {
  const std::string code = all_text_in("src/analysis");
  const auto is_in_code = [&](std::string_view id) {
    return code.find('"' + std::string(id) + '"') != std::string::npos;
  };
  for (const catalog::Entry& kind : kinds().all()) {
    EXPECT_TRUE(is_in_code(kind.id)) << kind.id;
    for (const std::string_view source : kind.list("sources")) EXPECT_TRUE(is_in_code(source)) << source;
  }
}

TEST(FindingsCatalog, IsTheManualsTable) {
  std::string rows;
  for (const catalog::Entry& kind : kinds().all()) {
    rows += fmt::format("| `{}`{} | {} | {} | {} |\n", kind.id, kind.flag("stands_out") ? " ★" : "",
                        kind.text("when"), kind.text("record"),
                        kind.text("owner").empty() ? "app" : kind.text("owner"));
  }
  EXPECT_TRUE(test::read_file(test::source_path("docs/findings.md")).ends_with("---|\n" + rows))
      << "run tools/make-findings-reference";
}

}  // namespace
}  // namespace frameowl::findings
