#include <gmock/gmock.h>
#include <openssl/sha.h>

#include <algorithm>

#include "devices/ios/codec/archive.h"
#include "devices/ios/codec/dtx.h"
#include "devices/ios/codec/frames.h"
#include "devices/ios/codec/kdebug.h"
#include "devices/ios/codec/xpc.h"
#include "devices/wire/bytes.h"
#include "model/raw_json.h"
#include "os/sockets.h"
#include "tests/support/files.h"

// Bytes that real phones and Xcode sent.
namespace frameowl::devices::ios {
namespace {

class Captures : public testing::Test {
 protected:
  void SetUp() override { SKIP_WITHOUT_SHARED(); }

  static std::string bytes(const std::string& name) {
    return test::read_file(test::shared_path("captures/ios/" + name));
  }
  static RawValue archived(const std::string& name) { return unarchive(bytes("archives/" + name)); }

  static std::vector<DtxMessage> messages_in(const std::string& stream) {
    DtxDecoder decoder;
    decoder.feed(stream);
    std::vector<DtxMessage> all;
    while (std::optional<DtxMessage> message = decoder.next()) all.push_back(*message);
    return all;
  }
  static std::vector<DtxMessage> messages(const std::string& name) {
    return messages_in(bytes("dtx/" + name));
  }

  Stream stream_of(const std::string& name) {
    auto [near, far] = socket_pair();
    Stream(std::move(far), "the test").write(bytes(name), deadline_);
    return {std::move(near), "the capture"};
  }

  Deadline deadline_{60 * kSecond, nullptr};
};

TEST_F(Captures, GraphicsStream) {
  const std::vector<DtxMessage> all = messages("opengl-stream-ios15.bin");
  ASSERT_EQ(all.size(), 7U);  // The eighth is cut off.
  const RawValue capabilities = decode_dtx_arguments(all[0].arguments).at(0);
  EXPECT_EQ(capabilities["com.apple.instruments.target.ios"].integer(), 150201);
  EXPECT_EQ(capabilities["com.apple.instruments.target.mtb.numer"].integer(), 125);
  EXPECT_EQ(all[2], (DtxMessage{.id = 2, .conversation = 1, .channel = 1}));
  RawValue seen = RawValue::array();
  for (std::size_t i = 3; i < all.size(); ++i) {
    EXPECT_EQ(all[i].channel, -1);
    EXPECT_TRUE(all[i].wants_reply);
    const RawValue sample = unarchive(all[i].payload);
    seen.push(RawValue::array({sample["CoreAnimationFramesPerSecond"], sample["Device Utilization %"],
                               sample["XRVideoCardRunTimeStamp"]}));
  }
  EXPECT_EQ(to_json(seen), "[[0,9,692],[51,8,1009536],[59,12,2021420],[60,11,3033726]]");
}

TEST_F(Captures, FragmentedProcessList) {
  const std::vector<DtxMessage> all = messages("running-processes-fragmented.bin");
  ASSERT_EQ(all.size(), 1U);
  const RawValue processes = unarchive(all[0].payload);
  EXPECT_EQ(processes.items().size(), 349U);
  std::map<std::string, std::int64_t> in_front;
  for (const RawValue& process : processes.items()) {
    if (process["foregroundRunning"].is_true()) in_front[process["name"].text()] = *process["pid"].integer();
  }
  EXPECT_EQ(in_front["SpringBoard"], 61);
  EXPECT_EQ(in_front["MobileMail"], 342);
  EXPECT_EQ(encode_dtx(all[0]), bytes("dtx/running-processes-fragmented.bin"));
}

TEST_F(Captures, CallsFromXcode) {
  const auto call = [](const std::string& name) {
    const DtxMessage message = messages(name).at(0);
    EXPECT_EQ(encode_dtx(message), bytes("dtx/" + name));
    return to_json(RawValue::array({unarchive(message.payload), decode_dtx_arguments(message.arguments)}));
  };
  EXPECT_EQ(call("enable-expired-pid-tracking.bin"), R"(["enableExpiredPidTracking:",[true]])");
  EXPECT_EQ(call("request-channel-assets.bin"),
            R"(["_requestChannelWithCode:identifier:",[18,"com.apple.instruments.server.services.assets"]])");
  EXPECT_THAT(call("host-capabilities.bin"),
              testing::HasSubstr(R"("com.apple.private.DTXBlockCompression":2)"));
}

TEST_F(Captures, OurArgumentsAreXcodesByteForByteUpToTheArchive) {
  const std::string real = messages("request-channel-assets.bin").at(0).arguments;
  const std::string ours =
      DtxArguments().int32(18).object("com.apple.instruments.server.services.assets").encode();
  EXPECT_EQ(ours.substr(0, 8), real.substr(0, 8));
  EXPECT_EQ(ours.substr(16, 20), real.substr(16, 20));
}

TEST_F(Captures, CapabilitiesBody) {
  const std::string body = bytes("dtx/capabilities-ios15-body.bin");
  std::string header = encode_dtx({}).substr(0, 12);
  append_le(header, body.size(), 4);
  const DtxMessage message = messages_in(header.append(16, '\0') + body).at(0);
  EXPECT_EQ(unarchive(message.payload).text(), "_notifyOfPublishedCapabilities:");
  EXPECT_EQ(decode_dtx_arguments(message.arguments).at(0).keys().size(), 97U);
}

TEST_F(Captures, RepliesAndPushes) {
  EXPECT_EQ(unarchive(messages("launch-app-ios11.bin").at(2).payload).integer(), 6385);
  const RawValue with_null = unarchive(messages("nsnull-reply.bin").at(0).payload);
  EXPECT_EQ(to_json(with_null), R"({"Value":null,"ObjectType":"passthrough"})");
  EXPECT_EQ(to_json(unarchive(messages("tap-started.bin").at(0).payload)),
            R"({"$class":"DTActivityTraceTapMessage","DTTapMessagePlist":{"k":0}})");
  const DtxMessage raw = messages("raw-data-push.bin").at(0);
  EXPECT_EQ(std::tuple(raw.kind, raw.channel, raw.payload.size()), std::tuple(DtxKind::kData, -2, 586U));
}

TEST_F(Captures, CompressedKernelTrace) {
  const DtxMessage message = messages("kdebug-lz4.bin").at(0);
  EXPECT_EQ(message.channel, -9);
  ASSERT_EQ(message.payload.size(), 158592U);
  std::string digest(SHA256_DIGEST_LENGTH, '\0');
  SHA256(reinterpret_cast<const unsigned char*>(message.payload.data()), message.payload.size(),
         reinterpret_cast<unsigned char*>(digest.data()));
  EXPECT_EQ(load_be(digest.substr(0, 8)), 0xf9d950f7ca6a8d9bU);

  KdebugDecoder decoder;
  const std::vector<kdebug::Record> records = decoder.feed(message.payload);
  EXPECT_EQ(decoder.ticks_per_second(), 24'000'000U);
  EXPECT_EQ(records.size(), 1966U);
  EXPECT_EQ(std::count_if(records.begin(), records.end(),
                          [](const kdebug::Record& r) { return r.event() == 0x25010014; }),
            1346);
}

TEST_F(Captures, TapArchives) {
  EXPECT_EQ(to_json(archived("tap-message.bplist")),
            R"({"$class":"DTTapMessage","DTTapMessagePlist":{"k":5}})");
  EXPECT_EQ(to_json(archived("tap-heartbeat.bplist")["DTTapMessagePlist"]), R"({"k":8,"heart":0})");
  EXPECT_EQ(to_json(archived("sysmon-tap-started.bplist")["DTTapMessagePlist"]), R"({"k":0,"tv":65536})");
  const RawValue status = archived("tap-status-time-mapping.bplist")["DTTapMessagePlist"];
  EXPECT_EQ(status["notice"].text(), "Time Mapping");
  EXPECT_EQ(status["status"].integer(), 2415919109);
  EXPECT_EQ(status["info"]["DTActivityTraceTapDeviceTimeIntervalSince1970Key"].number(), 1650826866.105329);
  EXPECT_EQ(archived("tap-config.bplist")["pidToInjectCombineDYLIB"].integer(), -1);
}

TEST_F(Captures, OtherArchives) {
  const RawValue state = archived("app-state-notification.bplist");
  EXPECT_EQ(to_json(RawValue::array({state["pid"], state["state"], state["displayID"]})),
            R"([1231,2,"com.apple.Spotlight"])");
  EXPECT_NEAR(*state["timestamp"].unix_seconds(), 1599044253.764, 1e-3);
  const RawValue disk = archived("gauge-disk-sample.bplist").find(40400);
  EXPECT_EQ(disk["disk.rd.bytes"].integer(), 204800);
  EXPECT_EQ(disk["disk.openfiles[]"].at(1)["path"].text(), "/dev/ttys001");
  EXPECT_EQ(archived("cpu-cluster-info.bplist").find(1).class_name(), "DTCPUClusterInfo");
  EXPECT_EQ(load_be(archived("uuid.bplist").bytes().substr(0, 8)), 0x54CD5574E9574499U);
  for (const char* name : {"arrays-and-sets.bplist", "arrays-and-sets.xml"}) {
    const RawValue top = archived(name);
    EXPECT_EQ(top["$0"].at(3).number(), 1.5);
    EXPECT_EQ(top["$0"].at(4).bytes(), "asdfasdfadsfadsf");
    EXPECT_EQ(top["$1"], RawValue::array({true, "Hello, World!", 42}));
    EXPECT_EQ(top["$2"], RawValue::set({true}));
  }
}

TEST_F(Captures, XpcMessages) {
  std::string stream = bytes("xpc/empty-dictionary.bin") + bytes("xpc/launch-request.bin");
  const XpcMessage empty = take_xpc(stream).value();
  EXPECT_EQ(empty, (XpcMessage{1, 0, RawValue::dictionary()}));
  const XpcMessage launch = take_xpc(stream).value();
  EXPECT_EQ(std::tuple(launch.flags, launch.id, launch.body.keys().size()), std::tuple(0x10101U, 1U, 7U));
  EXPECT_EQ(launch.body["CoreDevice.coreDeviceVersion"]["components"].at(0), RawValue::unsigned_integer(348));
  EXPECT_EQ(launch.body["CoreDevice.input"]["options"]["environmentVariables"]["TERM"].text(),
            "xterm-256color");
  EXPECT_EQ(encode_xpc(empty), bytes("xpc/empty-dictionary.bin"));
  EXPECT_EQ(encode_xpc(launch), bytes("xpc/launch-request.bin"));
}

TEST_F(Captures, UsbmuxdAndLockdown) {
  Stream list = stream_of("usbmux/list-devices-reply.bin");
  EXPECT_EQ(read_mux_frame(list, deadline_).body["DeviceList"].at(0)["Properties"]["ProductID"].integer(),
            4776);
  Stream both = stream_of("usbmux/connect-then-lockdown.bin");
  EXPECT_EQ(read_mux_frame(both, deadline_).body["Number"].integer(), 0);
  EXPECT_EQ(read_plist_frame(both, deadline_)["Request"].text(), "GetValue");
  Stream version = stream_of("lockdown/product-version-reply.bin");
  EXPECT_EQ(read_plist_frame(version, deadline_)["Value"].text(), "12.3.1");
  Stream time = stream_of("lockdown/time-reply.bin");
  EXPECT_NEAR(*read_plist_frame(time, deadline_)["Value"].number(), 1561317733.062099, 1e-5);
}

TEST_F(Captures, Afc) {
  const auto frame = [&](const std::string& name) {
    Stream stream = stream_of(name);
    const AfcFrame read = read_afc_frame(stream, deadline_);
    EXPECT_EQ(encode_afc_frame(read), bytes(name));
    return read.arguments + read.bulk;
  };
  EXPECT_EQ(frame("afc/status-ok.bin"), std::string(8, '\0'));
  EXPECT_THAT(split_afc_strings(frame("afc/read-dir-reply.bin")), testing::Contains("DCIM"));
  EXPECT_THAT(split_afc_strings(frame("afc/file-info-reply.bin")), testing::Contains("1494244521000000000"));
}

}  // namespace
}  // namespace frameowl::devices::ios
