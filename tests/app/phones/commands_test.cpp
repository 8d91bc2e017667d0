#include <gmock/gmock.h>

#include "app/phones/iphones.h"
#include "app/phones/phone_views.h"
#include "model/raw_json.h"
#include "sim/ios/simulator.h"
#include "tests/support/files.h"
#include "tests/support/program.h"

namespace frameowl::phones {
namespace {

using testing::HasSubstr;
using testing::Not;

class Rig {
 public:
  explicit Rig(std::vector<std::string> versions, const std::string& scenario = "default")
      : simulator({std::move(versions), sim::load_scenario(scenario, sim::iphone_states())}) {}

  test::Finished run(const std::vector<std::string>& arguments) const {
    std::vector<std::string> command{"env", "USBMUXD_SOCKET_ADDRESS=" + usbmuxd,
                                     "FRAMEOWL_TUNNEL_DAEMON=" + simulator.tunnel_daemon_address(),
                                     test::binary_path("frameowl")};
    command.insert(command.end(), arguments.begin(), arguments.end());
    return test::run_program(command);
  }

  RawValue json(std::vector<std::string> arguments, int exit_code = 0) const {
    arguments.insert(arguments.end(), {"--json", "-"});
    const test::Finished result = run(arguments);
    EXPECT_EQ(result.exit_code, exit_code) << result.out << result.err;
    return parse_json(result.out).value_or(RawValue());
  }

  sim::IphoneSimulator simulator;
  std::string usbmuxd = simulator.address();
  test::TempDir folder;
};

TEST(Devices, ListsEveryPhoneAndMarksItSimulated) {
  Rig rig({"16", "26"});
  const RawValue list = rig.json({"devices"})["devices"];
  ASSERT_EQ(list.items().size(), 2U);
  EXPECT_EQ(rig.json({"devices"})["schema"].integer(), 1);
  EXPECT_EQ(
      to_json(list.at(0)),
      R"({"id":"00008030-00005EED00000001","platform":"ios","name":"Owl's iPhone","os":"16.0","state":"ready",)"
      R"("model":"iPhone12,1","connection":"usb","simulated":true,"problem":null})");
  EXPECT_THAT(rig.run({"devices"}).out, HasSubstr("Owl's iPhone 2 (simulated)  iOS 26.0  usb   ready\n"));
}

TEST(Devices, GivesTheStateOfAPhoneThatIsNotReadyWithoutPairing) {
  for (const std::string state :
       {"untrusted", "locked", "developer-mode-off", "no-disk-image", "no-tunnel"}) {
    Rig rig({"17.2"}, state);
    EXPECT_EQ(rig.json({"devices"})["devices"].at(0)["state"].text(), state);
    EXPECT_FALSE(rig.simulator.phone().memory()->trust_dialog_shown);
  }
}

TEST(Commands, ExplainAMissingDaemon) {
  Rig rig({"26"});
  rig.usbmuxd = "UNIX:" + rig.folder.path("no-socket");
  EXPECT_EQ(rig.json({"devices"})["devices"], RawValue::array());
  EXPECT_EQ(rig.json({"doctor"}, 3)["checks"].at(0)["problem"]["id"].text(), "no-daemon");
  EXPECT_THAT(rig.run({"apps"}).err, HasSubstr("usbmuxd is not running"));
  EXPECT_EQ(rig.run({"devices", "--timeout", "0"}).exit_code, 2);
}

TEST(Apps, NeedsAChoiceAmongSeveralPhones) {
  Rig rig({"13", "26"});
  const test::Finished unchosen = rig.run({"apps"});
  EXPECT_EQ(unchosen.exit_code, 2);
  EXPECT_THAT(unchosen.err, testing::AllOf(HasSubstr("0001 (ios) and "), HasSubstr("--device")));
  EXPECT_EQ(rig.run({"devices", "--device", "other"}).exit_code, 3);
  EXPECT_EQ(rig.run({"apps", "--device", "other"}).exit_code, 3);
  EXPECT_EQ(
      to_json(rig.json({"apps", "--device", "00008030-00005eed00000001"})["apps"]),
      R"([{"id":"com.example.owl","name":"Owl","version":"1.0","system":false,"pid":1001,"foreground":true}])");
  EXPECT_THAT(rig.run({"apps", "--all", "--device", rig.simulator.phone(1).udid()}).out,
              HasSubstr("com.apple.Preferences"));
}

TEST(Apps, NeedsNoUsbmuxdOverWifi) {
  Rig rig({"26"}, "wifi");
  rig.usbmuxd = rig.folder.path("no-socket");
  const std::string record =
      rig.folder.write("record.plist", rig.simulator.phone().memory()->stored_pair_record);
  const RawValue phone =
      rig.json({"apps", "--wifi", rig.simulator.wifi_address(), "--pair-record", record})["device"];
  EXPECT_EQ(phone["id"].text() + " " + phone["connection"].text(), rig.simulator.phone().udid() + " wifi");
  const test::Finished wrong =
      rig.run({"apps", "--wifi", rig.simulator.wifi_address(), "--pair-record", rig.folder.write("x", "x")});
  EXPECT_EQ(wrong.exit_code, 2);
  EXPECT_THAT(wrong.err, HasSubstr("is not a pair record"));
}

TEST(Doctor, PairsANewPhone) {
  Rig rig({"26"}, "new");
  const test::Finished result = rig.run({"doctor"});
  EXPECT_EQ(result.exit_code, 0) << result.out;
  EXPECT_EQ(result.err, "Unlock the phone and tap Trust.\n");
  EXPECT_EQ(rig.json({"devices"})["devices"].at(0)["state"].text(), "ready");
}

TEST(Doctor, TellsOfEachCheckAsItBegins) {
  Rig rig({"16"}, "locked");
  std::vector<std::string> begun;
  Iphones(rig.simulator.link_options()).diagnose("", {.progress = [&](const Message& name) {
                                                   begun.push_back(name.english());
                                                 }});
  EXPECT_THAT(begun, testing::ElementsAre("usbmuxd", "cable", "trust", "lock screen"));
}

TEST(Doctor, MountsTheUsersDiskImage) {
  for (const auto& [os, companion] :
       {std::pair{"16", "Image.dmg.signature"}, {"26", "Image.dmg.trustcache"}}) {
    Rig rig({os}, "no-disk-image");
    const std::string image = rig.folder.write("Image.dmg", std::string(700'000, 'i'));
    EXPECT_THAT(rig.run({"doctor", "--mount", image}).err, HasSubstr(companion));
    rig.folder.write(companion, "of another image");
    EXPECT_EQ(rig.json({"doctor", "--mount", image}, 3)["device"]["state"].text(), "image-refused");
    rig.folder.write(companion, "simulated");
    EXPECT_TRUE(rig.json({"doctor", "--mount", image})["ok"].is_true());
  }
}

TEST(Doctor, RevealsDeveloperModeOnlyWhenAsked) {
  Rig rig({"16"}, "developer-mode-off");
  EXPECT_THAT(rig.run({"doctor"}).out, HasSubstr("Privacy & Security"));
  EXPECT_EQ(rig.simulator.phone().memory()->calls["reveal-developer-mode"], 0);
  EXPECT_EQ(rig.run({"doctor", "--reveal-developer-mode"}).exit_code, 3);
  EXPECT_EQ(rig.simulator.phone().memory()->calls["reveal-developer-mode"], 1);
}

TEST(Doctor, CapturesTheExchangeWithoutKeysOrIdentifiers) {
  Rig rig({"26"}, "new");
  const std::string capture = rig.run({"doctor", "--capture", "-"}).out;
  for (const char* kept :
       {"StartSession", R"("ProductVersion":"26.0")", "Renderer Utilization %", "physFootprint"}) {
    EXPECT_THAT(capture, HasSubstr(kept));
  }
  for (const char* secret : {"5EED", "5eed", "Owl", "example", "SIMULATED", "7340032001", "02:00:00", "BEGIN",
                             "LS0t", "fd5e", "escrow bag"}) {
    EXPECT_THAT(capture, Not(HasSubstr(secret)));
  }
  EXPECT_EQ(parse_json(capture.substr(0, capture.find('\n'))).value()["layer"].text(), "usbmuxd");
}

TEST(Doctor, CapturesWhatThePhoneCanMeasureAndWhereItStopped) {
  Rig rig({"16"}, "trace-busy");
  const std::string capture = rig.run({"doctor", "--capture", "-"}).out;
  EXPECT_THAT(capture, HasSubstr(R"("selector":"sysmonProcessAttributes","value":[")"));
  EXPECT_THAT(capture, Not(HasSubstr(R"("selector":"sysmonProcessAttributes","value":["<text>)")));
  EXPECT_THAT(capture, testing::EndsWith(R"({"Request":"display events","Error":"trace-busy"}})"
                                         "\n"));
}

TEST(PhoneViews, ANameCannotSteerTheTerminalOrBreakTheJson) {
  const PhoneList list{{{.id = "1", .platform = "ios", .name = "\x1B[2J\u009B\"\n\xFF"}}};
  EXPECT_THAT(to_text(list), Not(testing::AnyOf(HasSubstr("\x1B"), HasSubstr("\u009B"))));
  EXPECT_TRUE(parse_json(to_json(list)).value()["devices"].at(0)["os"].is_null());
}

}  // namespace
}  // namespace frameowl::phones
