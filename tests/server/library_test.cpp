#include "app/library/library.h"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <cstdlib>

#include "tests/import/support/exports.h"
#include "tests/server/client.h"

namespace frameowl::server {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;
using test::Workbench;
using testing::HasSubstr;
using testing::Not;

// Three frames on the main thread, the second of which is long, and a worker.
constexpr const char* kSystrace = R"(# tracer: nop
owl-100 (100) [000] ...1 10.000000: tracing_mark_write: B|100|Choreographer#doFrame
owl-100 (100) [000] ...1 10.004000: tracing_mark_write: E|100
owl-100 (100) [000] ...1 10.016000: tracing_mark_write: B|100|Choreographer#doFrame
owl-100 (100) [000] ...1 10.017000: tracing_mark_write: B|100|Decode </script><b>
worker-101 (100) [001] ...1 10.020000: tracing_mark_write: B|100|decode more
worker-101 (100) [001] ...1 10.021000: tracing_mark_write: E|100
owl-100 (100) [000] ...1 10.097000: tracing_mark_write: E|100
owl-100 (100) [000] ...1 10.098000: tracing_mark_write: E|100
owl-100 (100) [000] ...1 10.112000: tracing_mark_write: B|100|Choreographer#doFrame
owl-100 (100) [000] ...1 10.116000: tracing_mark_write: E|100
)";

// Returns the item's route.
std::string upload(const Workbench& server, const std::string& name = "run.txt") {
  return "/api/library/" +
         server->send("POST", "/api/library?name=" + name, kSystrace)["id"].get<std::string>();
}

std::vector<std::string> names(const Workbench& server, const std::string& query = "") {
  json found = server->get("/api/library" + query);
  std::vector<std::string> all;
  for (json& item : found["items"]) all.push_back(item["name"]);
  std::ranges::sort(all);
  return all;
}

TEST(LibraryApi, KeepsAnUploadWithItsNumbersAndGivesTheSameBytesBack) {
  const Workbench server;
  test::EventStream events = server->events();
  events.next("hello");
  const std::string route = upload(server);
  json item = server->get(route);
  EXPECT_EQ(events.next("library")["id"], item["id"]);
  EXPECT_EQ(item["kind"], "trace");
  EXPECT_EQ(item["format"], "systrace");
  EXPECT_EQ(item["headline"]["frames"], 3);
  EXPECT_TRUE(item["headline"]["jank"].is_null() && item["headline"]["missing"].contains("jank"));
  EXPECT_EQ(server->ask("GET", route + "/file").body, kSystrace);
}

TEST(LibraryApi, NamesAFileThatItCannotReadAsTheUserDid) {
  const Workbench server;
  const test::Answer answer = server->ask("POST", "/api/library?name=notes.txt", "Buy milk.\n");
  EXPECT_EQ(answer.status, 422);
  EXPECT_THAT(answer.json()["error"].get<std::string>(), testing::StartsWith("notes.txt is not"));
  EXPECT_THAT(names(server), testing::IsEmpty());
}

TEST(LibraryApi, FindsByEveryWordAndUndoesADelete) {
  const Workbench server;
  const std::string first = upload(server, "a");
  upload(server, "b");
  server->send("PATCH", first, R"({"name":"Boss","tags":["nightly"],"notes":"卡顿 at the door"})");
  using Names = std::vector<std::string>;
  EXPECT_EQ(names(server, "?q=NIGHT+boss+%E5%8D%A1"), Names{"Boss"});
  EXPECT_EQ(names(server, "?q=boss+weekly"), Names{});
  EXPECT_EQ(names(server, "?kind=recording"), Names{});

  const json before = server->send("DELETE", first);
  EXPECT_EQ(names(server), Names{"b"});
  EXPECT_EQ(server->ask("GET", first + "/analysis").status, 404);
  EXPECT_EQ(server->send("POST", first + "/restore"), before);
  EXPECT_EQ(names(server), (Names{"Boss", "b"}));
}

TEST(LibraryApi, ChangesNothingForAnEditThatIsPartlyWrong) {
  const Workbench server;
  const std::string route = upload(server);
  EXPECT_EQ(
      server->ask("PATCH", route, json{{"name", "new"}, {"notes", std::string(20'001, 'x')}}.dump()).status,
      400);
  EXPECT_EQ(server->ask("PATCH", route, R"({"name":""})").status, 400);
  EXPECT_EQ(server->get(route)["name"], "run.txt");
}

TEST(LibraryApi, KeepsMarkupAsText) {
  const Workbench server;
  const std::string route = upload(server);
  const std::string name = "=1+1<img src=x>\"\r\nX-Added: 1";
  server->send("PATCH", route, json{{"name", name}, {"notes", name}}.dump());
  EXPECT_EQ(server->get(route)["notes"], name);
  const test::Answer report = server->ask("GET", route + "/export?format=html");
  EXPECT_THAT(report.head,
              HasSubstr("filename*=UTF-8''%3D1%2B1%3Cimg%20src%3Dx%3E%22%0D%0AX-Added%3A%201.html\r\n"));
  EXPECT_THAT(report.body, HasSubstr(R"(=1+1\u003cimg src=x>)"));
  EXPECT_THAT(report.body, Not(HasSubstr("<img src=x>")));
  EXPECT_THAT(report.body, Not(HasSubstr("</script><b>")));
}

TEST(LibraryApi, ServesNoPathOutsideTheLibrary) {
  const test::TempDir home;
  const Workbench server({.home = home.path("")});
  const std::string id = server->get(upload(server, "..%2F..%2Fname"))["id"];
  fs::copy(home.path("library/" + id), home.path("outside"));
  for (const std::string& name : {std::string("..%2Foutside"), id + "%2F..%2F..%2Foutside", id + "%00"}) {
    EXPECT_EQ(server->ask("GET", fmt::format("/api/library/{}/file", name)).status, 404) << name;
  }
  EXPECT_EQ(server->ask("GET", "/../outside/file").status, 404);
  EXPECT_FALSE(fs::exists(home.path("name")));
}

TEST(Library, AddsAFileOnceUntilItChanges) {
  const test::TempDir folder;
  library::Library library(folder.path("home"));
  const std::string path = folder.write("run.txt", kSystrace);
  const std::string id = library.add_file(path).id;
  EXPECT_EQ(library.add_file(path).id, id);
  folder.write("run.txt", std::string(kSystrace) + "\n");
  EXPECT_NE(library.add_file(path).id, id);
  EXPECT_THROW(library.add_file(folder.path("absent")), Error);
}

TEST(Library, KeepsTheExportOfAnInstrumentsFolder) {
  const test::TempDir folder;
  fs::create_directory(folder.path("run.trace"));
  const std::string script = fmt::format(
      "#!/bin/sh\ncase $5$6 in --toc) cat '{}' ;; *hitches*) cat '{}' ;; esac\n",
      folder.write("toc", test::contents_of("10")),
      folder.write("hitches", test::export_of(test::node_of(2, test::hitch_row(0, kSecond, "")))));
  fs::permissions(folder.write("xcrun", script), fs::perms::owner_all);
  const std::string usual_path = std::getenv("PATH");
  setenv("PATH", (folder.path("") + ":" + usual_path).c_str(), 1);
  library::Library library(folder.path("home"));
  const library::Item item = library.add_file(folder.path("run.trace/"));
  setenv("PATH", usual_path.c_str(), 1);
  EXPECT_EQ(item.name, "run.trace.xml");
  EXPECT_EQ(item.format, "xctrace");
}

TEST(Library, EmptiesTheTrashOnlyOfWhatWasDeletedAWeekAgo) {
  const test::TempDir folder;
  library::Library library(folder.path(""));
  const auto age = [&](const std::string& path) {
    fs::last_write_time(library.folder() / path, fs::file_time_type::clock::now() - std::chrono::days(8));
  };
  std::vector<std::string> ids;
  for (const char* name : {"kept", "just deleted", "long deleted"}) {
    age(ids.emplace_back(library.add_file(folder.write(name, kSystrace)).id));
  }
  library.move_to_trash(ids[1]);
  library.move_to_trash(ids[2]);
  age("trash/" + ids[2]);

  library::Library later(folder.path(""));
  EXPECT_TRUE(later.find(ids[0]));
  EXPECT_TRUE(later.restore(ids[1]));
  EXPECT_FALSE(later.restore(ids[2]));
}

TEST(TraceApi, GivesTheReportsDataAndAnyWindowOfTheTimeline) {
  const Workbench server;
  const std::string route = upload(server);
  EXPECT_EQ(server->get(route + "/analysis")["charts"]["apps"][0]["frames"].size(), 3);
  EXPECT_EQ(server->get(route + "/analysis?from=100000")["charts"]["apps"][0]["frames"].size(), 1);
  json threads = server->get(route + "/threads")["threads"];
  ASSERT_EQ(threads.size(), 2);
  EXPECT_EQ(threads[0]["main"], true);

  json window = server->get(route + "/timeline?pid=100&from=50000&to=60000");
  EXPECT_EQ(window["timeline"]["tracks"][0]["slices"], (json{-34'000, 82'000, 0, 1, -33'000, 80'000, 1, 2}));
  EXPECT_EQ(window["texts"][2], "Decode </script><b>");
  EXPECT_EQ(server->get(route + "/timeline?threads=" + threads[1]["id"].dump())["threads"][0]["name"],
            "worker");
  for (const char* wrong : {"/timeline?threads=99", "/timeline?pixels=0", "/timeline?from=x", "/series"}) {
    EXPECT_EQ(server->ask("GET", route + wrong).status, 400) << wrong;
  }
}

TEST(TraceApi, SearchesSlices) {
  const Workbench server;
  const std::string search = upload(server) + "/search?q=";
  json found = server->get(search + "decode&from=18000");
  EXPECT_EQ(found["total"], 2);
  ASSERT_EQ(found["matches"].size(), 1);
  EXPECT_EQ(found["matches"][0]["thread"]["name"], "worker");
  EXPECT_EQ(server->get(search + "doframe&order=longest&limit=1")["matches"][0]["start"], 16'000);
}

TEST(ConfigApi, LintsRepairsAndEstimates) {
  const Workbench server;
  EXPECT_THAT(server->get("/api/configs/presets")["presets"].get<std::vector<std::string>>(),
              testing::Contains("jank"));
  const json preset = server->get("/api/configs/presets/jank?app=com.example.owl");
  EXPECT_EQ(server->send("POST", "/api/configs/lint", preset.dump())["problems"], json::array());
  EXPECT_GT(server->send("POST", "/api/configs/estimate", preset.dump())["buffers"][0]["seconds_kept"], 0);

  json broken = {{"text", preset["text"].get<std::string>() + "\nflushPeriodMs: 5000\nnonsense: 1\n"}};
  EXPECT_EQ(server->ask("POST", "/api/configs/estimate", broken.dump()).status, 400);
  broken["fix"] = true;
  json fixed = server->send("POST", "/api/configs/lint", broken.dump());
  EXPECT_THAT(fixed["text"].get<std::string>(), HasSubstr("flush_period_ms: 5000"));
  EXPECT_THAT(fixed["problems"].dump(), HasSubstr("nonsense"));
}

}  // namespace
}  // namespace frameowl::server
