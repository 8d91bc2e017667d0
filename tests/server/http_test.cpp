#include <fmt/core.h>
#include <gmock/gmock.h>
#include <rapidcheck.h>

#include <csignal>
#include <set>

#include "base/text.h"
#include "server/listener.h"
#include "server/routes/groups.h"
#include "tests/server/client.h"

namespace frameowl::server {
namespace {

using test::Headers;
using test::Workbench;
using testing::HasSubstr;

const Headers kNoToken = {{"Authorization", ""}};

// Each as "METHOD /path".
std::set<std::string> documented_routes(const std::string& yaml) {
  std::set<std::string> routes;
  std::string path;
  for (const std::string_view line : lines_of(std::string_view(yaml).substr(0, yaml.find("\ncomponents:")))) {
    if (line.starts_with("  /")) path = line.substr(2, line.size() - 3);
    for (const std::string method : {"GET", "POST", "PUT", "PATCH", "DELETE"}) {
      if (line == fmt::format("    {}:", lower_case(method))) {
        routes.insert(fmt::format("{} {}", method, path));
      }
    }
  }
  return routes;
}

TEST(OpenApi, HasEveryRouteAndNoOther) {
  const test::TempDir home;
  Services services{{.home = home.path("home")}};
  std::set<std::string> routes;
  for (const Route& route : all_routes(services)) routes.insert(route.method + " " + route.pattern);
  EXPECT_EQ(documented_routes(Workbench()->ask("GET", "/api/openapi.yaml").body), routes);
}

TEST(OpenApi, ServesTheSchemasThatItRefersTo) {
  const Workbench server;
  EXPECT_EQ(server->ask("GET", "/api/schemas/result.yaml").body,
            test::read_file(test::source_path("docs/schemas/result.yaml")));
  EXPECT_EQ(server->ask("GET", "/api/schemas/none.yaml").status, 404);
}

TEST(Language, IsThatOfEachRequest) {
  const Workbench server;
  EXPECT_THAT(server->ask("GET", "/api/library/none?lang=zh").body, HasSubstr("资料库中没有这一项"));
  EXPECT_THAT(server->ask("GET", "/api/library/none").body, HasSubstr("the library has no such item"));
  EXPECT_THAT(server->ask("GET", "/api/status?lang=fr").body, HasSubstr("lang must be one of en, zh"));
}

TEST(Guard, RefusesEveryRouteWithoutTheTokenOrWithAForeignHostOrOrigin) {
  const Workbench server;
  const auto routes = documented_routes(test::read_file(test::source_path("docs/openapi.yaml")));
  ASSERT_GT(routes.size(), 25);
  for (const std::string& route : routes) {
    const std::vector<std::string_view> words = words_of(route);
    const auto status = [&](const Headers& headers) {
      return server->ask(std::string(words[0]), std::string(words[1]), "", headers).status;
    };
    EXPECT_EQ(status(kNoToken), 401) << route;
    EXPECT_EQ(status({{"Host", fmt::format("example.test:{}", server->address.port)}}), 403) << route;
    EXPECT_EQ(status({{"Origin", "http://example.test"}}), 403) << route;
  }
}

TEST(Guard, TakesTheWholeTokenOfThisServerOnly) {
  const Workbench server;
  const auto status = [&](const std::string& token) {
    return server->ask("GET", "/api/status?token=" + token, "", kNoToken).status;
  };
  EXPECT_EQ(status(server->token), 200);
  EXPECT_EQ(status(server->token.substr(0, 47)), 401);
  EXPECT_EQ(status(""), 401);
  EXPECT_EQ(status(Workbench()->token), 401);
}

TEST(Guard, LetsOnlyItsOwnPageUseTheCookie) {
  const Workbench server;
  const std::string cookie = fmt::format("frameowl_{}={}", server->address.port, server->token);
  EXPECT_THAT(server->ask("GET", "/?token=" + server->token, "", kNoToken).head,
              HasSubstr("Set-Cookie: " + cookie + "; Path=/; HttpOnly; SameSite=Strict"));
  const auto status = [&](const std::string& name, const std::string& value) {
    const Headers headers = {{"Authorization", ""}, {"Cookie", "other=1; " + cookie}, {name, value}};
    return server->ask("GET", "/api/status", "", headers).status;
  };
  EXPECT_EQ(status("Origin", "http://" + server->address.text()), 200);
  EXPECT_EQ(status("Sec-Fetch-Site", "same-origin"), 200);
  EXPECT_EQ(status("Sec-Fetch-Site", "same-site"), 401);
  EXPECT_EQ(status("Origin", "http://127.0.0.1:1"), 403);
  EXPECT_EQ(status("Origin", "null"), 403);
}

TEST(Http, SaysWhatIsWrongWithARequest) {
  const Workbench server;
  const auto lint = [&](const std::string& body) { return server->ask("POST", "/api/configs/lint", body); };
  EXPECT_EQ(server->ask("GET", "/api/nothing").status, 404);
  EXPECT_EQ(server->ask("PUT", "/api/library").json()["fix"], "Use GET or POST.");
  EXPECT_EQ(server->ask("GET", "/api/%zz").status, 400);
  EXPECT_EQ(server->ask("GET", "/api/events").status, 400);
  EXPECT_EQ(server->exchange("hello\r\n\r\n").status, 400);
  EXPECT_EQ(server->ask("GET", "/api/status", "", {{"Padding", std::string(100'000, 'x')}}).status, 400);
  EXPECT_EQ(lint("[1]").json()["error"], "the body must be a JSON object");
  EXPECT_EQ(lint(R"({"txet":""})").json()["error"], "the field txet is not known");
  EXPECT_EQ(lint(R"({"fix":"yes"})").json()["error"], "fix must be true or false");
  EXPECT_EQ(lint(std::string(3 << 20, ' ')).status, 413);
}

TEST(Http, RefusesAnUploadPastTheLimitAndKeepsNothingOfIt) {
  const test::TempDir home;
  const Workbench server({.home = home.path(""), .upload_limit = 1000});
  EXPECT_EQ(server->exchange(server->head("POST", "/api/library", {{"Content-Length", "1001"}})).status, 413);
  const std::string chunk = "320\r\n" + std::string(800, 'x') + "\r\n";
  const std::string chunked = server->head("POST", "/api/library", {{"Transfer-Encoding", "chunked"}});
  EXPECT_EQ(server->exchange(chunked + chunk + chunk + "0\r\n\r\n").status, 413);
  EXPECT_EQ(server->exchange(chunked + chunk + "0\r\n\r\n").status, 422);
  for (const auto& entry : std::filesystem::directory_iterator(home.path("library"))) {
    EXPECT_EQ(entry.path().filename(), "trash");
  }
}

TEST(Http, DecodesWhatWasEncoded) {
  EXPECT_TRUE(rc::check([](const std::string& text) {
    std::string encoded;
    for (const unsigned char c : text) encoded += fmt::format("%{:02x}", c);
    const Request request("GET", fmt::format("/a/x{0}?q={0}&r=1+2", encoded));
    RC_ASSERT(request.path == (std::vector<std::string>{"a", "x" + text}));
    RC_ASSERT(request.text("q") == text);
    RC_ASSERT(request.text("r") == "1 2");
  }));
}

TEST(Events, DropAStalledClientAndReachTheOthers) {
  Events events;
  Listener listener(0);
  const auto stop = std::make_shared<Cancellation>();
  const Handler handle = [&](const Request&) {
    Response response = Json();
    response.subscribe = [&](Send send) {
      return events.subscribe(std::move(send), [] { return Json{{"type", "hello"}}; });
    };
    return response;
  };
  std::signal(SIGPIPE, SIG_IGN);
  auto serving = std::async(std::launch::async, [&] { listener.run(handle, stop, [&] { events.close(); }); });
  const test::Client client(fmt::format("http://127.0.0.1:{}/?token=none", listener.port()));
  test::EventStream stalled = client.events();
  test::EventStream lively = client.events();
  stalled.next("hello");
  lively.next("hello");

  // More than the limit and the kernel's buffers together.
  constexpr int kEvents = 40;
  for (int i = 0; i < kEvents; ++i) {
    events.publish(Json::raw(fmt::format(R"({{"type":"tick","t":{}}})", i) + std::string(1 << 19, '\t')));
    EXPECT_EQ(lively.next("tick")["t"], i);
  }
  EXPECT_THROW(for (int i = 0; i < kEvents; ++i) stalled.next("tick"), Error);
  stop->cancel();
  serving.get();
}

}  // namespace
}  // namespace frameowl::server
