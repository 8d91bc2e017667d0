#include "import/symbols/symbols.h"

#include <dlfcn.h>

#include <boost/algorithm/string/replace.hpp>
#include <sstream>

#include "import/symbols/elf.h"
#include "import/symbols/r8_mapping.h"
#include "sim/perfetto_writer/trace_writer.h"
#include "tests/import/formats/support.h"

namespace frameowl::test {
namespace {

using namespace std::string_literals;
using perfetto::writer::Task;
using perfetto::writer::TraceWriter;
using testing::ElementsAre;
using testing::HasSubstr;

std::string remarks_of(const Run& run) { return say_sentences(run.capture.remarks).english(); }

class Symbols : public testing::Test {
 protected:
  ~Symbols() override { use_symbols({}); }

  frameowl::Run opened_with(const SymbolFiles& files) {
    use_symbols(files);
    return opened(out.bytes());
  }

  TraceWriter out;
  const Task app = out.process(100, "com.owl");
};

// The trace has a sample in the stripped library, where a profiler finds no name.
class NativeSymbols : public Symbols {
 protected:
  void SetUp() override {
    void* const library = dlopen(binary_path("game/0-stripped/libgame.so").c_str(), RTLD_NOW);
    if (library == nullptr) GTEST_SKIP() << "this host builds no ELF files";
    const void* const after_call =
        reinterpret_cast<const void* (*)(int*)>(dlsym(library, "play"))(lines.data());
    Dl_info where = {};
    dladdr(after_call, &where);
    address = static_cast<const char*>(after_call) - 1 - static_cast<const char*>(where.dli_fbase);
    out.profiles().sample(10, app, {{"_Z4loopv"}, {"", "/data/app/libgame.so", build_id, address}});
  }

  const std::string build_id = "\xf0\x0d\xfe\xed\0\0\0\1"s;
  std::array<int, 2> lines = {};
  std::int64_t address = 0;
};

TEST_F(NativeSymbols, GiveFunctionFileLineAndInliningByBuildId) {
  const frameowl::Run run = opened_with({{binary_path("game")}});
  EXPECT_THAT(calls_of(run, run.profile.samples.at(0).stack),
              ElementsAre(testing::MatchesRegex(fmt::format("\\+.*collide.* game.cpp:{}", lines[0])),
                          fmt::format("game::step(int*) game.cpp:{}", lines[1]), "loop()"));
  EXPECT_EQ(remarks_of(run), "");
}

TEST_F(NativeSymbols, AnotherBuildOrAStrippedFileIsNotUsed) {
  for (const auto& [path, remark] :
       {std::pair("game/2/libgame.so",
                  "another build, and were not used. Give those with the build id f00dfeed00000001"),
        std::pair("game/0-stripped", "has no lines")}) {
    const frameowl::Run run = opened_with({{binary_path(path)}});
    EXPECT_THAT(calls_of(run, run.profile.samples.at(0).stack), ElementsAre("", "loop()"));
    EXPECT_THAT(remarks_of(run), HasSubstr(remark));
  }
  const TempDir empty;
  EXPECT_THROW(use_symbols({{empty.path()}}), Error);
  EXPECT_THROW(use_symbols({{empty.path("none")}}), Error);
}

TEST_F(NativeSymbols, ThoseThatATraceCarriesAreUsed) {
  const auto line = out.message().text(1, "step").text(2, "/home/ann/game.cpp").number(3, 7);
  const auto found = out.message().number(1, address).message(2, line);
  out.raw_packet(0, out.message().message(61, out.message().text(2, build_id).message(3, found)));
  const frameowl::Run run = opened_with({});
  EXPECT_THAT(calls_of(run, run.profile.samples.at(0).stack), ElementsAre("step game.cpp:7", "loop()"));
}

TEST_F(NativeSymbols, ACutLibraryHasItsOwnBuildIdOrNone) {
  const std::string library = read_file(binary_path("game/0-stripped/libgame.so"));
  std::mt19937 random(1);
  for (int round = 0; round < 300; ++round) {
    std::istringstream cut(library.substr(0, random() % library.size()));
    EXPECT_THAT(read_elf_facts(cut).value_or(ElfFacts()).build_id, testing::AnyOf("", "f00dfeed00000001"));
    std::istringstream bad_header(damaged(library.substr(0, 64), random) + library.substr(64));
    EXPECT_LT(read_elf_facts(bad_header).value_or(ElfFacts()).build_id.size(), library.size());
  }
}

TEST_F(Symbols, CallsThatDifferOnlyByAddressAreOne) {
  out.profiles().heap_dump(10, app,
                           {{{{"grow", "libc.so", "id", 16}}, 5}, {{{"grow", "libc.so", "id", 32}}, 7}});
  const frameowl::Run run = opened_with({});
  ASSERT_EQ(run.profile.heap_sites.size(), 1);
  EXPECT_EQ(run.profile.heap_sites[0].unreleased_bytes, 12);
}

constexpr std::string_view kMapping = R"(# compiler: R8
# pg_map_id: 1234567
com.owl.Main -> com.owl.Main:
    1:4:void onCreate():10:13 -> onCreate
com.owl.Feed -> a.b:
# {"id":"sourceFile","fileName":"Feed.kt"}
    int size -> c
    1:3:int com.owl.Cache.get(int):40:42 -> c
    1:3:void bind():21 -> c
    4:9:void bind():22:22 -> c
    1:2:void open():5:5 -> d
    3:4:void close(int):9:9 -> d
com.owl.Cache -> a.c:
# {"id":"sourceFile","fileName":"Cache.kt"}
)";

class Mapping : public Symbols {
 protected:
  frameowl::Run retraced(std::string_view mapping = kMapping) {
    return opened_with({{}, folder.write("mapping.txt", mapping)});
  }

  const TempDir folder;
};

TEST_F(Mapping, UndoesNamesAndInliningInTheAppsStacksOnly) {
  auto profiles = out.profiles();
  profiles.sample(10, app, {{"com.owl.Main.onCreate"}, {.function = "a.b.c", .line = 2}});
  profiles.sample(20, app, {{"void a.b.c()"}, {"a.b.d"}, {"memcpy"}});
  profiles.sample(30, out.process(200, "com.other"), {{"a.b.c"}});
  for (const std::string& text :
       {std::string(kMapping),
        "\xef\xbb\xbf" + boost::replace_all_copy(std::string(kMapping), "\n", "\r\n\r\n")}) {
    const frameowl::Run run = retraced(text);
    EXPECT_THAT(calls_of(run, run.profile.samples.at(0).stack),
                ElementsAre("+com.owl.Cache.get Cache.kt:41", "com.owl.Feed.bind Feed.kt:21",
                            "com.owl.Main.onCreate"));
    EXPECT_THAT(calls_of(run, run.profile.samples.at(1).stack),
                ElementsAre("memcpy", "com.owl.Feed.close|open", "com.owl.Feed.bind"));
    EXPECT_THAT(calls_of(run, run.profile.samples.at(2).stack), ElementsAre("a.b.c"));
  }
}

TEST_F(Mapping, NamesBothSidesOfALock) {
  out.slice(app, {10, 20},
            "monitor contention with owner io (7) at void a.b.c()(SourceFile:3) waiters=0 blocking from void "
            "a.b.d(int)(r8-map-id-1234567abc:4)");
  const frameowl::Run run = retraced();
  EXPECT_EQ(
      run.strings[run.threads[run.processes[0].main_thread].slices[0].name],
      "monitor contention with owner io (7) at void com.owl.Cache.get()(Cache.kt:42) waiters=0 blocking "
      "from void com.owl.Feed.close(int)(Feed.kt:9)");
  EXPECT_THAT(remarks_of(retraced(boost::replace_first_copy(std::string(kMapping), "123", "999"))),
              HasSubstr("another build"));
}

TEST_F(Mapping, EachSideOfAComparisonHasItsOwn) {
  out.profiles().sample(10, app, {{"a.b.c"}});
  const std::string trace = folder.write("trace", out.bytes());
  const std::string mapping = folder.write("mapping.txt", kMapping);
  const auto calls = [&](Build build) {
    const frameowl::Run run = open_run(trace, 1, {.build = build});
    return calls_of(run, run.profile.samples.at(0).stack);
  };
  use_symbols({{}, mapping});
  EXPECT_THAT(calls(Build::kUnderTest), ElementsAre("com.owl.Feed.bind"));
  EXPECT_THAT(calls(Build::kBefore), ElementsAre("a.b.c"));
  use_symbols({{}, "", mapping});
  EXPECT_THAT(calls(Build::kBefore), ElementsAre("com.owl.Feed.bind"));
}

TEST_F(Mapping, OneThatLacksTheAppsMethodsIsNotUsed) {
  out.profiles().sample(10, app, {{"a.b.c"}, {"a.b.z"}});
  const frameowl::Run run = retraced();
  EXPECT_THAT(calls_of(run, run.profile.samples.at(0).stack), ElementsAre("a.b.z", "a.b.c"));
  EXPECT_THAT(remarks_of(run), HasSubstr("another build"));
  EXPECT_THROW(retraced("not a mapping\n"), Error);
}

TEST(R8Mappings, ADamagedOneStillGivesACall) {
  std::mt19937 random(1);
  for (std::uint32_t round = 0; round < 2000; ++round) {
    const R8Mapping mapping(damaged(std::string(kMapping), random) + "\nA -> z:\n");
    EXPECT_FALSE(mapping.retrace({"a.b", round % 2 == 0 ? "c" : "d", "", round % 11}).empty());
  }
}

// Each call is "type.method file:line", the innermost first, as in a stack trace.
Texts retraced_by(const std::string& name, const std::vector<JavaCall>& stack) {
  const R8Mapping mapping(read_file(shared_path("captures/android/r8/" + name + ".mapping.txt")));
  Texts texts;
  for (std::size_t depth = 0; depth < stack.size(); ++depth) {
    for (const JavaCall& call : mapping.retrace(stack[depth], depth > 0 ? &stack[depth - 1] : nullptr))
      texts.push_back(fmt::format("{}.{} {}:{}", call.type.substr(call.type.rfind('.') + 1), call.method,
                                  call.file, call.line));
  }
  return texts;
}

TEST(R8Mappings, RealOnesGiveTheStacksOfTheirSource) {
  SKIP_WITHOUT_SHARED();
  EXPECT_THAT(
      retraced_by("small",
                  {{"a.a", "a", "", 12}, {"io.wzieba.r8fullmoderenamessources.MainActivity", "b", "", 6}}),
      ElementsAre("Foobar.foo Foobar.kt:10", "MainActivity.onCreate$lambda$1$lambda$0 MainActivity.kt:14"));
  EXPECT_THAT(
      retraced_by("compose_outlines", {{"ev.h", "b", "", 3},
                                       {"uu0.k", "l", "", 43},
                                       {"h1.y", "m", "", 6},
                                       {"w2.q0$c", "doFrame", "", 48}}),
      ElementsAre(
          "MapProjectionViewController.onProjectionView MapProjectionViewController.kt:160",
          "MapProjectionViewController.createProjectionMarkerInternal MapProjectionViewController.kt:133",
          "MapProjectionViewController.createProjectionMarker MapProjectionViewController.kt:79",
          "MapAnnotations.createProjectionMarker MapAnnotations.kt:63",
          "CompositionImpl.applyChanges Composition.kt:1149",
          "AndroidUiDispatcher.performFrameDispatch AndroidUiDispatcher.android.kt:108",
          "AndroidUiDispatcher.access$performFrameDispatch AndroidUiDispatcher.android.kt:41",
          "AndroidUiDispatcher$dispatchCallback$1.doFrame AndroidUiDispatcher.android.kt:69"));
  EXPECT_THAT(retraced_by("zero_lines", {{"id2.b", "c", "", 9}}),
              ElementsAre("MapProjectionViewController.attach MapProjectionViewController.kt:38"));
}

}  // namespace
}  // namespace frameowl::test
