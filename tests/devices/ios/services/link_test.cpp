#include <gmock/gmock.h>

#include <cmath>
#include <future>

#include "devices/ios/codec/archive.h"
#include "devices/ios/codec/frames.h"
#include "devices/ios/link/pairing.h"
#include "devices/ios/services/apps.h"
#include "devices/ios/services/streams.h"
#include "devices/ios/services/taps.h"
#include "model/raw_json.h"
#include "sim/ios/public_key.h"
#include "tests/devices/ios/services/simulated_link.h"
#include "tests/support/damage.h"
#include "tests/support/patience.h"

namespace frameowl::devices::ios {
namespace {

TEST(Link, FollowsAPhoneFromCableToWifi) {
  SimulatedLink link("26", "step = [{at = 1, link = 'unplugged'}, {at = 2, link = 'wifi'}]");
  const Attachment plugged = list_phones(link.options).at(0);
  start_graphics(link.instruments());

  link.time = kSecond;
  EXPECT_TRUE(list_phones(link.options).empty());
  EXPECT_EQ(fault_of([&] { link.next(kBattery); }), "disconnected");

  link.time = 2 * kSecond;
  const Attachment back = list_phones(link.options).at(0);
  EXPECT_EQ(back.route, Attachment::Route::kWifi);
  Phone phone(back, link.options);
  Instruments instruments(phone.open_instruments(), link.options);
  EXPECT_EQ(installed_apps(instruments).size(), 3U);
  EXPECT_EQ(fault_of([&] { Phone(plugged, link.options); }), "disconnected");
}

TEST(Link, ReachesThePhonesOwnAddressAndAnswersItsHeartbeat) {
  SimulatedLink link("26", "link = 'wifi'\nlatency_ms = 2\nloss = 0.05");
  link.options.wifi_address = link.simulator.wifi_address();
  Phone phone({link.simulator.phone().udid(), Attachment::Route::kDirectWifi}, link.options);
  Instruments instruments(phone.open_instruments(), link.options);
  EXPECT_EQ(installed_apps(instruments).size(), 3U);
  EXPECT_EQ(phone.facts().os, "26.0");
  for (const Deadline deadline = link.options.wait_limit.deadline(); link.calls("Polo") == 0;) {
    deadline.check("the heartbeat");
    std::this_thread::yield();
  }
}

TEST(Link, TunnelsToTwoPhonesRunSideBySide) {
  const auto screenshots = [] {
    SimulatedLink link("26");
    std::size_t bytes = 0;
    for (int i = 0; i < 3; ++i) bytes += take_screenshot(link.instruments()).size();
    return bytes;
  };
  std::future<std::size_t> other = std::async(std::launch::async, screenshots);
  const std::size_t bytes = screenshots();
  EXPECT_EQ(bytes, other.get());
}

TEST(Link, ThePhoneHangsUpOnAnotherHostsCertificate) {
  SimulatedLink link("16");
  const RawValue known = Usbmux(link.options).read_pair_record(link.simulator.phone().udid()).value();
  const std::string key = new_private_key();
  const RawValue other = make_pair_record(sim::public_key_of(key), "other", key, key);
  Lockdown lockdown(Usbmux(link.options).connect(list_phones(link.options).at(0), kLockdownPort, "the phone"),
                    link.options);
  lockdown.start_session(RawValue::dictionary({{"HostID", known["HostID"]},
                                               {"DeviceCertificate", known["DeviceCertificate"]},
                                               {"HostCertificate", other["HostCertificate"]},
                                               {"HostPrivateKey", other["HostPrivateKey"]}}));
  EXPECT_EQ(fault_of([&] { lockdown.value(); }), "disconnected");
}

TEST(Link, RefusesAPhoneWithAnotherKeyByCableAndOverWifi) {
  EXPECT_EQ(fault_of([] { SimulatedLink("16", "state = 'impostor'").instruments(); }), "wrong-phone");
  SimulatedLink link("26", "link = 'wifi'\nstate = 'impostor'");
  link.options.wifi_address = link.simulator.wifi_address();
  Phone phone({link.simulator.phone().udid(), Attachment::Route::kDirectWifi}, link.options);
  EXPECT_EQ(fault_of([&] { phone.start_session(); }), "wrong-phone");
}

TEST(Link, ChecksTheKeyOfEachServiceToo) {
  SimulatedLink link("16", "step = [{at = 1, state = 'impostor'}]");
  link.phone().start_session();
  link.time = kSecond;
  EXPECT_EQ(fault_of([&] { link.instruments(); }), "wrong-phone");
}

TEST(Link, SendsABurstThroughTheTunnelOnePacketAWrite) {
  SimulatedLink link("26");
  Channel info(link.instruments(), kDeviceInfo);
  EXPECT_TRUE(info.call("hardwareInformation", {RawValue::data(std::string(200'000, 'x'))}).has_keys());
}

TEST(Link, LaunchesAgainOnlyIfTheRefusalCanPass) {
  SimulatedLink link("16", "state = 'slow-launch'");
  const char* const launch =
      "launchSuspendedProcessWithDevicePath:bundleIdentifier:environment:arguments:options:";
  ProcessControl control(link.instruments());
  EXPECT_GT(control.launch("com.example.owl"), 0);
  EXPECT_EQ(link.calls(launch), 2);
  EXPECT_EQ(fault_of([&] { control.launch("com.example.absent"); }), "refused");
  EXPECT_EQ(link.calls(launch), 3);
}

TEST(Link, NamesTheFirstThingThatKeepsInstrumentsAway) {
  for (const char* os : {"16", "26"}) {
    for (const std::string state :
         {"untrusted", "trust-reset", "locked", "developer-mode-off", "no-disk-image"}) {
      SimulatedLink link(os, "state = '" + state + "'");
      EXPECT_EQ(fault_of([&] { link.instruments(); }), state) << os;
    }
  }
}

TEST(Link, AnotherThreadCanCancelAWait) {
  SimulatedLink link("16", "fault = 'hang'\nfault_after = 2");
  link.options.wait_limit.cancellation = std::make_shared<Cancellation>();
  std::future<std::string> fault =
      std::async(std::launch::async, [&] { return fault_of([&] { link.phone(); }); });
  while (link.simulator.phone().memory()->messages_sent < 3) std::this_thread::yield();
  link.options.wait_limit.cancellation->cancel();
  EXPECT_EQ(fault.get(), "cancelled");
}

TEST(Link, TellsAQuietPhoneFromAHungOne) {
  EXPECT_TRUE(test::with_enough_wait_limit([](Nanos timeout) {
    SimulatedLink link("16", "step = [{at = 1, fault = 'hang'}]");
    LinkOptions hasty = link.options;
    hasty.wait_limit.timeout = timeout;
    Instruments instruments(link.phone().open_instruments(), hasty);
    EXPECT_FALSE(instruments.next_event(timeout * 3 / 5));
    if (link.calls("machTimeInfo") != 1) return false;
    link.time = kSecond;
    EXPECT_EQ(fault_of([&] { instruments.next_event(600 * kSecond); }), "timeout");
    EXPECT_EQ(fault_of([&] { instruments.close(); }), "timeout");
    return true;
  }));
}

TEST(Link, RefusesWhatIsNoUsbmuxd) {
  for (const std::string& answer :
       {std::string("HTTP/1.1 400 Bad Request\r\n\r\n"), encode_mux_frame({1, RawValue::dictionary()}),
        encode_mux_frame({1, "text"}), encode_mux_frame({1, 1}).replace(0, 4, "\xFF\xFF\xFF\x7F")}) {
    LoopbackListener listener(0);
    const LinkOptions options{.usbmuxd = listener.address().text(), .wait_limit = {60 * kSecond}};
    std::future<std::string> fault =
        std::async(std::launch::async, [&] { return fault_of([&] { list_phones(options); }); });
    Stream client(listener.accept(options.wait_limit.deadline()), "the client");
    client.write(answer, options.wait_limit.deadline());
    EXPECT_EQ(fault.get(), "bad-data");
  }
}

// Instruments against bytes that the test writes itself.
class ScriptedInstruments : public testing::Test {
 protected:
  ScriptedInstruments() {
    auto [near, far] = socket_pair();
    phone_.emplace(std::move(far), "the host");
    send({.kind = DtxKind::kCall,
          .arguments = DtxArguments{RawValue::dictionary({{kGraphics.channel, 1}})}.encode(),
          .payload = archive("_notifyOfPublishedCapabilities:")});
    instruments_.emplace(Stream(std::move(near), "the phone"), LinkOptions());
    send({.id = 2, .conversation = 1});
    channel_.emplace(*instruments_, kGraphics);
  }

  void send(const DtxMessage& message) { phone_->write(encode_dtx(message), WaitLimit().deadline()); }
  void cancel(std::int32_t code) {
    send({.kind = DtxKind::kCall,
          .arguments = DtxArguments().int32(-code).encode(),
          .payload = archive("_channelCanceled:")});
  }
  RawEvent next() { return instruments_->next_event(60 * kSecond).value(); }

  std::optional<Stream> phone_;
  std::optional<Instruments> instruments_;
  std::optional<Channel> channel_;
};

TEST_F(ScriptedInstruments, APushWithTheSameIdIsNotTakenForTheReply) {
  send({.id = 3, .channel = -1, .kind = DtxKind::kObject, .payload = archive("push")});
  send({.id = 3, .conversation = 1, .channel = 1, .kind = DtxKind::kObject, .payload = archive("reply")});
  EXPECT_EQ(channel_->call("ask").text(), "reply");
  EXPECT_EQ(next().value.text(), "push");
}

TEST_F(ScriptedInstruments, KeepsAnUnreadablePushAndGoesOn) {
  send({.channel = -1, .kind = DtxKind::kObject, .payload = "bplist00 and no more"});
  send({.channel = -1, .kind = DtxKind::kObject, .payload = archive(7)});
  const RawEvent unread = next();
  EXPECT_EQ(std::pair(unread.decoded, unread.value.bytes()),
            std::pair(false, std::string("bplist00 and no more")));
  EXPECT_EQ(next().sequence, 2U);
}

TEST_F(ScriptedInstruments, DropsTheOldestEventsWhenNobodyTakesThem) {
  for (int i = 0; i < 10'005; ++i) channel_->announce("note", i);
  EXPECT_EQ(next().sequence, 6U);
}

TEST_F(ScriptedInstruments, TellsWhenThePhoneClosesAChannelAndGoesOn) {
  cancel(1);
  EXPECT_EQ(fault_of([&] { channel_->await_push(); }), "refused");
  EXPECT_EQ(next().selector, "_channelCanceled:");
  EXPECT_EQ(fault_of([&] { channel_->call("ask"); }), "refused");
  EXPECT_EQ(fault_of([&] { channel_->close(); }), "none");
}

TEST_F(ScriptedInstruments, AChannelThatIsGrantedAndThenCancelledIsAMissingService) {
  send({.id = 3, .conversation = 1});
  Channel gauge(*instruments_, kEnergyGauge);
  cancel(2);
  EXPECT_EQ(fault_of([&] { gauge.call("never answered"); }), "service-missing");
  send({.id = 5, .conversation = 1, .channel = 1, .kind = DtxKind::kObject, .payload = archive("reply")});
  EXPECT_EQ(channel_->call("ask").text(), "reply");
}

TEST_F(ScriptedInstruments, TheEchoOfOurOwnCancellationIsNoEvent) {
  cancel(1);
  send({.id = 3, .conversation = 1});
  channel_->close();
  EXPECT_FALSE(instruments_->next_event(0));
}

TEST(Taps, ATimeMappingNoticeIsNoFailure) {
  const auto fault = [](const char* notice) {
    const RawValue fields = RawValue::dictionary({{"status", 2415919109}, {"notice", notice}});
    return fault_of([&] {
      require_tap_running(
          {.source = "ios.display", .value = RawValue::dictionary({{"DTTapMessagePlist", fields}})});
    });
  };
  EXPECT_EQ(fault("Time Mapping"), "none");
  EXPECT_EQ(fault("could not lock kperf"), "trace-busy");
  EXPECT_EQ(fault("Failed to create a Ktrace session."), "trace-refused");
}

TEST(GraphicsScript, IsAllThatTheChannelSends) {
  const char* script =
      "{\"at\": 2, \"message\": null}\r\n\r\n"
      R"({"at": 0.1, "message": {"a": NaN, "b": -Infinity, "c": "NaN \" NaN", "d": true, "e": 25.0}})";
  SimulatedLink link("16", "", sim::parse_graphics_script(script, "script"));
  start_graphics(link.instruments());
  link.time = 2 * kSecond;
  const RawValue first = link.next(kGraphics).value;
  EXPECT_TRUE(std::isnan(*first["a"].number()));
  EXPECT_EQ(first["b"].number(), -INFINITY);
  EXPECT_EQ(to_json(RawValue::array({first["c"], first["d"], first["e"]})), R"(["NaN \" NaN",true,25.0])");
  EXPECT_TRUE(link.next(kGraphics).value.is_null());
  EXPECT_THAT([] { sim::parse_graphics_script("\n{\"at\": 1}", "script"); },
              testing::ThrowsMessage<Error>(testing::HasSubstr("script, line 2")));
}

TEST(Addresses, ComeBackFromTheirTextAndAreWholeOrRefusedWhenDamaged) {
  std::mt19937 random(1);
  for (int round = 0; round < 1000; ++round) {
    const HostPort address{round % 2 == 0 ? "127.0.0.1" : "::1",
                           static_cast<std::uint16_t>(1 + random() % 65535)};
    EXPECT_THAT(parse_host_port(address.text()), testing::FieldsAre(address.host, address.port));
    try {
      const HostPort read = parse_host_port(test::damaged(address.text(), random));
      EXPECT_TRUE(!read.host.empty() && read.port != 0);
    } catch (const Error& error) {
      EXPECT_EQ(error.kind(), Error::Kind::kUsage);
    }
  }
}

TEST(Addresses, AreReadInEveryUsualForm) {
  EXPECT_EQ(parse_host_port("10.0.0.2:7").text(), "10.0.0.2:7");
  EXPECT_EQ(parse_host_port("[fd00::1]:7").host, "fd00::1");
  EXPECT_EQ(parse_host_port("fd00::1", 5).text(), "[fd00::1]:5");
  for (const char* bad : {"", "10.0.0.2", ":7", "a:0", "a:70000", "a:7x", "fd00::1", "::"}) {
    EXPECT_THROW(parse_host_port(bad), Error) << bad;
  }
  EXPECT_GT(OsVersion::parse("17.10.1"), kFirstWithTunnelService);
  EXPECT_LT(OsVersion::parse("17.3.9"), kFirstWithTunnelService);
}

}  // namespace
}  // namespace frameowl::devices::ios
