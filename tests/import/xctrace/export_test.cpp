#include "import/xctrace/export.h"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <boost/algorithm/string/replace.hpp>

#include "base/error.h"
#include "import/xctrace/reader.h"
#include "tests/import/support/exports.h"
#include "tests/support/files.h"

namespace frameowl::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Pair;
using xctrace::Export;

Export read(const std::string& text) { return xctrace::read_export(*open_memory(text)); }

Export read_real(const std::string& name) {
  return read(read_file(shared_path("captures/ios/xctrace/" + name)));
}

std::string refusal_of(const std::string& text) {
  try {
    xctrace::read_trace(*open_memory(text));
  } catch (const Error& error) {
    return error.what();
  }
  return "accepted";
}

TEST(XctraceContents, GivesTheRunAndItsTables) {
  const std::string text = contents_of("39.75", "Device disconnected");
  const xctrace::ListedRun run = xctrace::read_contents(*open_memory(text)).runs.at(0);
  EXPECT_EQ(run.duration, 39'750 * kMillisecond);
  EXPECT_EQ(run.end_reason, "Device disconnected");
  EXPECT_EQ(run.device_model, "iPhone 15");
  EXPECT_EQ(run.process_name, "Owl");
  EXPECT_EQ(run.pid, 7);
  EXPECT_THAT(run.tables, ElementsAre("displayed-surfaces-interval", "hitches", "potential-hangs"));
  EXPECT_EQ(read(contents_of("nan")).tables.contents.runs.at(0).duration, std::nullopt);
  EXPECT_THROW(xctrace::read_contents(*open_memory(std::string_view(text).substr(0, 300))), Error);
}

TEST(XctraceTables, ANodeWithoutASchemaIsNamedByTheContents) {
  const std::string tables = export_of(node_of(1, surfaces_schema() + surface_row(0, 10)) +
                                       node_of(2, hitch_row(5, 20, "Slow")) + node_of(3, ""));
  const Export named = read(contents_of("1") + tables);
  EXPECT_THAT(named.hitches, ElementsAre(xctrace::Delay{{5, 25}, "Owl", 7, "Slow"}));
  EXPECT_THAT(named.tables.row_counts, ElementsAre(Pair("displayed-surfaces-interval", 1), Pair("hitches", 1),
                                                   Pair("potential-hangs", 0)));

  EXPECT_TRUE(read(tables).hitches.empty());
  EXPECT_EQ(xctrace::read_trace(*open_memory(tables)).capture.losses.size(), 1);
}

TEST(XctraceTables, ALaterNodeOfTheSameTypesContinuesTheTable) {
  const Export found = read(export_of(node_of(1, surfaces_schema() + surface_row(0, 10)) +
                                      node_of(2, surface_row(0, 10) + surface_row(10, 10))));
  EXPECT_EQ(found.surfaces.size(), 2);
}

TEST(XctraceTables, OnlyTheLastRunCounts) {
  const Export found = read(export_of(node_of(1, surfaces_schema() + surface_row(0, 10), 1) +
                                      node_of(1, surfaces_schema() + surface_row(50, 10), 2)));
  EXPECT_EQ(found.run, 2);
  ASSERT_EQ(found.surfaces.size(), 1);
  EXPECT_EQ(found.surfaces[0].shown.start, 50);
}

TEST(XctraceTables, ALabelMayNameWhoDrewTheSurface) {
  const Export found = read(export_of(
      node_of(1, schema_of("displayed-surfaces-interval", column_of("event-label", "narrative")) +
                     row_of(0, 1, "<narrative fmt=\"Surface 2 (Owl (beta) (42):Frame 7:Surface 9)\"/>"))));
  EXPECT_EQ(found.surfaces.at(0).process, "Owl (beta)");
  EXPECT_EQ(found.surfaces.at(0).pid, 42);
}

TEST(XctraceTables, ClockAndDisplayRowsAreNotFrames) {
  const std::string text =
      "<trace-toc><run><data><table schema='time-info'/><table schema='device-display-info'/></data></run>"
      "</trace-toc>" +
      export_of(
          node_of(1,
                  "<row><sample-time>0</sample-time><mach-absolute-time>3000</mach-absolute-time>"
                  "<sentinel/><mach-timebase-info><f>125</f><f>3</f></mach-timebase-info><sentinel/></row>") +
          node_of(2,
                  "<row><event-time>0</event-time><uint64 id='1'>1</uint64><uint64 ref='1'/>"
                  "<metal-object-label>LCD</metal-object-label><uint32>0</uint32><sentinel/>"
                  "<boolean id='2'>1</boolean><uint32>120</uint32><boolean ref='2'/></row>"));
  const Export found = read(text);
  EXPECT_TRUE(found.surfaces.empty());
  EXPECT_EQ(found.time_bases.at(0).to_uptime(7), 125'007);
  EXPECT_EQ(found.displays.at(0).name, "LCD");
  EXPECT_EQ(found.displays.at(0).id, 1);
  EXPECT_THAT(refusal_of(text), HasSubstr("holds only device-display-info, time-info"));
}

TEST(XctraceTables, RefusesDamageWithItsCause) {
  const auto with = [](const std::string& rows) {
    return refusal_of(export_of(node_of(1, surfaces_schema() + rows)));
  };
  EXPECT_THAT(with(row_of(0, 1, "<display-name ref='9'/>")), HasSubstr("no value has the id 9"));
  EXPECT_THAT(with(row_of(0, 1, "")), HasSubstr("2 cells for 3 columns"));
  EXPECT_THAT(with(surface_row(-5, 1)), HasSubstr("\"-5\" cannot be a start-time"));
  EXPECT_THAT(with(surface_row(kMaxTime, kMaxTime)), HasSubstr("too late"));
  EXPECT_THAT(with("<row></node>"), HasSubstr("tags mismatch at byte"));
  EXPECT_THAT(
      refusal_of("<!DOCTYPE x [<!ENTITY a '1'>]>" +
                 export_of(node_of(
                     1, surfaces_schema() +
                            "<row><start-time>&a;</start-time><duration>1</duration><sentinel/></row>"))),
      HasSubstr("\"&a;\" cannot be"));
  std::string deep;
  for (int depth = 0; depth < 70; ++depth) deep += "<a>";
  EXPECT_THAT(with(deep + boost::replace_all_copy(deep, "<", "</")), HasSubstr("nest over 64"));
  EXPECT_THAT(refusal_of(contents_of("1")), HasSubstr("only a table of contents"));
}

TEST(XctraceTables, RefusesAnEndlessSourceAtTheLimit) {
  class Endless final : public ByteSource {
    std::size_t read_some(std::span<char> buffer) override { return buffer.size(); }
  } source;
  EXPECT_THAT([&] { xctrace::read_export(source); }, testing::ThrowsMessage<Error>(HasSubstr("1024 MiB")));
}

RC_GTEST_PROP(XctraceTables, ReferencesGiveWhatRepeatsWould, (const std::vector<std::uint8_t>& lengths)) {
  std::string rows = surfaces_schema();
  std::set<int> defined;
  std::vector<Interval> expected;
  for (const int length : lengths) {
    const Nanos start = expected.empty() ? 0 : expected.back().end + 1;
    const std::string duration = defined.insert(length).second
                                     ? fmt::format("<duration id='{0}' fmt='rounded'>{0}</duration>", length)
                                     : fmt::format("<duration ref='{}'/>", length);
    rows += fmt::format("<row><start-time>{}</start-time>{}<sentinel/></row>", start, duration);
    expected.push_back({start, start + length});
  }
  // The prompt moves the documents across the edge of a block.
  const std::string prompt(*rc::gen::inRange(64'000, 65'600), '$');
  const Export found = read(prompt + contents_of("1") + "$ more\r\n" + export_of(node_of(1, rows)));
  RC_ASSERT(found.tables.contents.runs.size() == 1U);
  RC_ASSERT(std::ranges::equal(found.surfaces, expected, {}, &xctrace::DisplayedSurface::shown));
}

TEST(XctraceTables, RowsAndNodesAcrossManyBatchesComeInOrderOnAnyNumberOfThreads) {
  std::string nodes;
  for (Nanos node = 0; node < 7; ++node) {
    std::string rows = surfaces_schema();
    for (Nanos row = 0; row < 1000; ++row) rows += surface_row(node * 1000 + row, 1);
    nodes += node_of(1, rows);
  }
  const std::string text = export_of(nodes) + "<trace-query-result/>" + export_of(nodes);
  for (const unsigned threads : {1, 3}) {
    std::int64_t next = 0;
    const auto visit = [&](const xctrace::Row& row) { EXPECT_EQ(row.at("start").integer(), next++ % 7000); };
    EXPECT_FALSE(xctrace::read_tables(*open_memory(text), visit, {}, threads).was_cut);
    EXPECT_EQ(next, 14'000);
  }
}

TEST(XctraceTables, ACutAnywhereKeepsTheWholeRowsAndSaysSo) {
  const std::string text =
      export_of(node_of(1, surfaces_schema() + surface_row(0, 10) + surface_row(10, 10)));
  for (std::size_t size = text.find("<node"); size + 1 < text.size(); ++size) {
    const Export found = read(text.substr(0, size));
    EXPECT_TRUE(found.tables.was_cut);
    EXPECT_EQ(found.surfaces.size(), (size >= text.find("</row>") + 6) + (size >= text.rfind("</row>") + 6));
  }
}

RC_GTEST_PROP(XctraceTables, ChangedBytesGiveAResultOrAnError,
              (const std::vector<std::pair<unsigned, char>>& changes)) {
  std::string text = contents_of("1") + export_of(node_of(1, surfaces_schema() + surface_row(0, 10)) +
                                                  node_of(2, hitch_row(5, 20, "Slow")));
  for (const auto& [at, byte] : std::span(changes).first(std::min<std::size_t>(3, changes.size())))
    text[at % text.size()] = byte;
  RC_ASSERT(!refusal_of(text).empty());
}

TEST(RealExports, Surfaces) {
  SKIP_WITHOUT_SHARED();
  const Export found = read_real("surfaces-120hz.xml");
  ASSERT_EQ(found.surfaces.size(), 40);
  EXPECT_EQ(found.surfaces.front().shown.start, 626'419'125);
  EXPECT_EQ(found.surfaces.back().shown.end, 626'419'125 + 708'380'083);
  EXPECT_EQ(found.surfaces.back().display, "Built-In Display 1");
}

TEST(RealExports, HitchesAndHangs) {
  SKIP_WITHOUT_SHARED();
  const std::vector<xctrace::Delay> hitches = read_real("hitches-120hz.xml").hitches;
  ASSERT_EQ(hitches.size(), 5);
  EXPECT_EQ(
      hitches[0],
      (xctrace::Delay{{751'427'166, 813'931'541}, "Settings", 1235, "Potentially expensive app update(s)"}));
  EXPECT_EQ(hitches[2].label, "");
  EXPECT_EQ(hitches[4].span.length(), 20'834'791);
  EXPECT_EQ(read_real("hitches-xcode27.xml").hitches.at(0).span.length(), 216'666'666);
  EXPECT_EQ(read_real("hangs-microhangs.xml").hangs.at(0),
            (xctrace::Delay{{27'967'573'916, 28'264'872'625}, "DemoApp", 12345, "Microhang"}));
}

TEST(RealExports, EachHasItsRows) {
  SKIP_WITHOUT_SHARED();
  for (const auto& [file, schema, rows] : std::vector<std::tuple<std::string, std::string, std::size_t>>{
           {"hang-risks-empty-xcode27.xml", "hang-risks", 0},
           {"hangs-microhangs.xml", "potential-hangs", 35},
           {"hangs-xcode27.xml", "potential-hangs", 23},
           {"hitches-renders-xcode27.xml", "hitches-renders", 12},
           {"hitches-xcode27.xml", "hitches", 11},
           {"runloop-intervals-xcode27.xml", "runloop-intervals", 12},
           {"surface-swap-xcode27.xml", "display-surface-swap", 12},
           {"vsyncs-xcode27.xml", "display-vsyncs-interval", 10}}) {
    EXPECT_THAT(read_real(file).tables.row_counts, ElementsAre(Pair(schema, rows)));
  }
}

TEST(RealExports, FitTheKnownLayoutsWithoutTheirSchemas) {
  SKIP_WITHOUT_SHARED();
  for (const std::string file : {"surfaces-120hz.xml", "hitches-120hz.xml", "hangs-xcode27.xml"}) {
    std::string text = read_file(shared_path("captures/ios/xctrace/" + file));
    const Export whole = read(text);
    xctrace::Contents contents = {{xctrace::ListedRun()}};
    contents.runs[0].tables.assign(40, whole.tables.row_counts.begin()->first);
    const std::size_t from = text.find("<schema");
    text.erase(from, text.find("<row>") - from);
    const Export bare = xctrace::read_export(*open_memory(text), contents);
    EXPECT_TRUE(bare.surfaces == whole.surfaces && bare.hitches == whole.hitches &&
                bare.hangs == whole.hangs);
  }
}

}  // namespace
}  // namespace frameowl::test
