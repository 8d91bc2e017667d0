#include <boost/algorithm/string/replace.hpp>

#include "catalog/formats.h"
#include "sim/perfetto_writer/trace_writer.h"
#include "tests/import/formats/support.h"

namespace frameowl::test {
namespace {

using testing::HasSubstr;
using testing::Not;

TEST(Formats, ARefusalListsEachOfThem) {
  for (const catalog::Entry& format : catalog::formats().all())
    EXPECT_THAT(refusal_of("hello"), HasSubstr(format.words("title").english()));
}

TEST(Refusals, NameTheKindOfFileAndTheNextStep) {
  for (const auto& [file, words] : std::vector<std::pair<std::string, std::string>>{
           {"PERFILE2h", "simpleperf report-sample"},
           {"\177ELF\2\1", "--symbols"},
           {"# compiler: R8\na.B -> a:\n", "--mapping"},
           {"data_sources {\r\n  config {}\r\n}\r\n", "a Perfetto config"},
           {"Current Battery Service state:\n", "dumpsys battery, which holds no frames"}})
    EXPECT_THAT(refusal_of(file), HasSubstr(words));
}

TEST(Refusals, ABinaryFileThatWasCopiedAsTextSaysSo) {
  perfetto::writer::TraceWriter trace;
  trace.slice(trace.process(100, "app"), {10, 20}, "work");
  for (const char* const line_end : {"\r\n", "\r\r\n"}) {
    const std::string copy = boost::replace_all_copy(trace.bytes(), "\n", line_end);
    std::string utf16 = "\xff\xfe";
    for (const char byte : copy) utf16 += {byte, '\0'};
    for (const std::string& file : {copy, utf16, "\x1f\x8b" + copy})
      EXPECT_THAT(refusal_of(file), testing::AllOf(HasSubstr("text mode"), HasSubstr("adb pull")));
  }
  EXPECT_THAT(refusal_of("one\r\ntwo\r\nthree\r\n"), Not(HasSubstr("text mode")));
}

TEST(Refusals, EachRealFileOfAnotherToolIsNamed) {
  SKIP_WITHOUT_SHARED();
  for (const char* const name :
       {"android/r8/small.mapping.txt", "android/r8/zero_lines.mapping.txt",
        "android/configs/preset_full.pbtx", "ios/reports/sample-report.txt",
        "ios/reports/metrickit-callstack-tree.json", "ios/reports/metrickit-xcode-simulated.json"})
    EXPECT_THAT(refusal_of(read_file(shared_path("captures") / name)), HasSubstr("looks like")) << name;
}

}  // namespace
}  // namespace frameowl::test
