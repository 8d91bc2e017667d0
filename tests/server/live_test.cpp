#include <fmt/core.h>
#include <gmock/gmock.h>

#include "app/phones/android_phones.h"
#include "app/phones/iphones.h"
#include "devices/wire/fault.h"
#include "os/child_process.h"
#include "recording/reader.h"
#include "sim/ios/simulator.h"
#include "tests/server/client.h"
#include "tests/support/android/simulated_android.h"

namespace frameowl::server {
namespace {

using nlohmann::json;
using testing::HasSubstr;

constexpr const char* kStart = R"({"app":"com.example.owl","tags":{"run":"1"}})";
constexpr const char* kFps = "ios.frame.fps";

class LiveApi : public testing::Test {
 protected:
  Options options() const {
    Options given;
    given.platforms.push_back(std::make_unique<phones::Iphones>(simulator_.link_options()));
    return given;
  }

  sim::IphoneSimulator simulator_{{.versions = {"16.0"}}};
  test::Workbench server_{options()};
};

TEST_F(LiveApi, TellsOfThePhoneItsAppsAndWhatCannotBeRecorded) {
  json phone = server_->events().next("phones")["devices"][0];
  EXPECT_EQ(phone["state"], "ready");
  EXPECT_EQ(server_->get("/api/phones")["devices"][0], phone);
  EXPECT_THAT(server_->get(fmt::format("/api/phones/{}/apps", phone["id"].get<std::string>())).dump(),
              HasSubstr("com.example.owl"));
  EXPECT_THAT(server_->get("/api/metrics?platform=ios").dump(), HasSubstr(kFps));

  EXPECT_THAT(server_->ask("POST", "/api/live", R"({"app":"com.absent"})").body, HasSubstr("com.absent"));
  EXPECT_EQ(server_->ask("POST", "/api/live", R"({"app":"com.example.owl","metrics":["none"]})").status, 400);
  EXPECT_EQ(server_->ask("POST", "/api/live", R"({"app":"com.example.owl","flight":true})").status, 400);
  EXPECT_EQ(server_->ask("POST", "/api/live", R"({"app":"com.example.owl","phone":"other"})").status, 502);
  EXPECT_EQ(server_->get("/api/library")["items"], json::array());
}

TEST_F(LiveApi, RecordsWithoutAClientAndStoresWhatItPublished) {
  const std::string id = server_->send("POST", "/api/live", kStart)["id"];
  const std::string item = "/api/library/" + id;
  EXPECT_EQ(server_->ask("POST", "/api/live", kStart).status, 409);
  EXPECT_EQ(server_->ask("DELETE", item).status, 409);
  server_->events().next("tick");
  EXPECT_EQ(server_->get(item + "/series")["t"][0], 1);

  test::EventStream events = server_->events();
  EXPECT_EQ(events.next("hello")["live"][0]["id"], id);
  server_->send("POST", "/api/live/" + id + "/marks", R"({"text":"=boss <b>"})");
  EXPECT_EQ(events.next("mark")["mark"]["text"], "=boss <b>");
  json tick = events.next("tick");
  while (!tick["samples"][kFps].is_number()) tick = events.next("tick");
  EXPECT_EQ(server_->get(item + "/recording")["state"], "running");
  EXPECT_GE(server_->get(item + "/series")["t"].back(), tick["t"]);
  const test::TempDir folder;
  const recording::Reader so_far(folder.write("copy", server_->ask("GET", item + "/file").body));
  EXPECT_GE(to_seconds(so_far.info().duration), tick["t"]);

  json stopped = server_->send("POST", "/api/live/" + id + "/stop");
  EXPECT_EQ(stopped["state"], "finished");
  EXPECT_EQ(stopped["simulated"], true);
  EXPECT_EQ(stopped["tags"], json{"run=1"});
  EXPECT_GT(stopped["headline"]["frames"], 0);
  EXPECT_EQ(events.next("stopped")["error"], nullptr);
  EXPECT_EQ(server_->get("/api/live")["live"], json::array());

  json stored = server_->get(fmt::format("{0}/series?from={1}&to={1}", item, tick["t"].dump()));
  ASSERT_EQ(stored["series"].size(), tick["samples"].size() - 1);
  for (json& series : stored["series"]) {
    const std::string key = series["key"];
    EXPECT_EQ(series["mean"][0], tick["samples"][key]) << key;
    EXPECT_EQ(series["gaps"].empty() ? json() : series["gaps"][0]["reason"], tick["samples"]["missing"][key])
        << key;
  }
  json receipts = server_->get(item + "/receipts?t=" + tick["t"].dump());
  EXPECT_EQ(receipts["samples"]["ios.foreground.gpu.device_utilization"]["receipt"]["policy"],
            "device-gpu-source-once.v1");
  json summary = server_->get(item + "/summary");
  EXPECT_EQ(summary["recording"]["scenes"].back()["name"], "=boss <b>");
  EXPECT_EQ(server_->get(item + "/statistics")["frames"]["fps"], stopped["headline"]["fps"]);
  EXPECT_EQ(server_->get(item + "/frames")["t"].size(), summary["apps"][0]["frame_time_count"]);

  EXPECT_THAT(server_->ask("GET", item + "/export?format=csv").body, HasSubstr("'=boss <b>"));
  EXPECT_THAT(server_->ask("GET", item + "/export?format=xlsx").body, testing::StartsWith("PK"));
  EXPECT_THAT(server_->ask("GET", item + "/export?format=html").body, HasSubstr(R"("=boss \u003cb>")"));
}

class AndroidApi : public testing::Test {
 protected:
  Options options() const {
    Options given;
    given.platforms.push_back(std::make_unique<phones::AndroidPhones>(phone_.options()));
    return given;
  }

  test::SimulatedAndroid phone_{"16", "janky"};
  test::Workbench server_{options()};
};

TEST_F(AndroidApi, CapturesATraceThatEndsByItself) {
  for (const char* endless : {R"({"app":"com.example.owl","preset":"flight-recorder"})",
                              R"({"app":"com.example.owl","duration":601})"}) {
    EXPECT_EQ(server_->ask("POST", "/api/captures", endless).status, 400) << endless;
  }
  json item = server_->send("POST", "/api/captures", R"({"app":"com.example.owl","duration":0.5})");
  EXPECT_EQ(item["format"], "perfetto");
  EXPECT_EQ(item["simulated"], true);
  EXPECT_GT(item["headline"]["frames"], 10);
}

TEST_F(AndroidApi, LeadsFromAJankToItsScreenshotAndItsTrace) {
  test::EventStream events = server_->events();
  const std::string id = server_->send(
      "POST", "/api/live", R"({"app":"com.example.owl","flight":true,"screenshots":1,"duration":60})")["id"];
  const std::string item = "/api/library/" + id;
  json attachment;
  while (attachment["kind"] != "trace") attachment = events.next("attachment")["attachment"];
  server_->send("POST", "/api/live/" + id + "/stop");

  json janks = server_->get(item + "/summary")["recording"]["janks"];
  const auto jank =
      std::ranges::find_if(janks, [&](json& each) { return each["trace"] == attachment["id"]; });
  ASSERT_NE(jank, janks.end());
  EXPECT_THAT(server_->ask("GET", item + "/attachments/" + (*jank)["screenshot"].dump()).head,
              HasSubstr("image/png"));
  EXPECT_THAT(server_->ask("GET", item + "/export?format=html").body,
              HasSubstr("data:image/png;base64,iVBORw0KGgo"));
  const std::string trace = "/api/library/" + attachment["trace"].get<std::string>();
  EXPECT_GT(server_->get(trace + "/analysis")["apps"][0]["incidents"].size(), 0);
  EXPECT_EQ(server_->ask("GET", trace + "/file").body.size(), attachment["size"]);
  EXPECT_EQ(server_->ask("GET", item + "~999999/analysis").status, 404);
}

class Demo : public testing::Test {
 protected:
  void SetUp() override {
    auto [ours, theirs] = socket_pair();
    demo_.emplace(std::vector<std::string>{test::binary_path("frameowl"), "demo", "--no-open"},
                  ChildOptions{.environment = {{"FRAMEOWL_HOME", home_.path("")}, {"TMPDIR", home_.path("")}},
                               .output = theirs.number(),
                               .errors = theirs.number()});
    output_.emplace(std::move(ours), "frameowl");
    while (!url_.ends_with('\n')) url_ += output_->read(1, wait_limit_);
    url_.pop_back();
  }

  const Deadline wait_limit_{120 * kSecond, nullptr};
  test::TempDir home_;
  std::optional<ChildProcess> demo_;
  std::optional<devices::Stream> output_;
  std::string url_;
};

// The simulators share its standard error, so that ends only with the last of them.
TEST_F(Demo, LeavesNoPhoneRunningWhenItIsKilled) {
  demo_->stop(Stop::kKill);
  EXPECT_THROW(output_->read(1 << 20, wait_limit_), LinkError);
  EXPECT_FALSE(wait_limit_.passed());
}

TEST_F(Demo, PrintsItsUrlFirstAndFinishesARecordingOnCtrlC) {
  const test::Client client(url_);
  json phones = client.get("/api/phones")["devices"];
  EXPECT_EQ(phones.size() + client.get("/api/status")["notes"].size(), 2);
  if (phones.size() == 2) {
    EXPECT_THAT(client.ask("POST", "/api/live", kStart).json().value("fix", ""),
                HasSubstr(R"(with "phone".)"));
  }
  std::vector<std::string> ids;
  for (json& phone : phones) {
    const json start = {{"phone", phone["id"]}, {"app", "com.example.owl"}};
    ids.push_back(client.send("POST", "/api/live", start.dump()).value("id", ""));
  }
  test::EventStream events = client.events();
  events.next("tick");
  demo_->stop(Stop::kInterrupt);
  EXPECT_EQ(demo_->wait(), 0);
  for (const std::string& id : ids) {
    EXPECT_EQ(events.next("stopped")["error"], nullptr);
    const RecordingInfo info = recording::Reader(home_.path("library/" + id + "/file")).info();
    EXPECT_EQ(info.state, RecordingInfo::State::kFinished);
    EXPECT_TRUE(info.subject.simulated);
  }
}

}  // namespace
}  // namespace frameowl::server
