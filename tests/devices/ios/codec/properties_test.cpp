#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <cmath>
#include <random>

#include "devices/ios/codec/archive.h"
#include "devices/ios/codec/binary_plist.h"
#include "devices/ios/codec/dtx.h"
#include "devices/ios/codec/frames.h"
#include "devices/ios/codec/kdebug.h"
#include "devices/ios/codec/plist.h"
#include "devices/ios/codec/xpc.h"
#include "devices/wire/bytes.h"
#include "fuzz/ios/stream_of.h"

namespace frameowl::devices::ios {
namespace {

// Inputs grow from a seed, which keeps RapidCheck's templates, slow to compile, to one type.
class Maker {
 public:
  explicit Maker(std::uint64_t seed) : random_(seed) {}

  std::size_t below(std::size_t limit) { return random_() % limit; }

  std::string bytes(std::size_t limit) {
    std::string result(below(limit), '\0');
    for (char& byte : result) byte = static_cast<char>(below(4) == 0 ? random_() : 'a');
    return result;
  }

  // Only `archivable` values have sets, objects and keys that are numbers.
  RawValue value(bool archivable, int depth = 0) {
    switch (below(depth < 4 ? 13 : 9)) {
      case 0: return {};
      case 1: return below(2) == 0;
      case 2: return random_() >> below(64);
      case 3: return RawValue::unsigned_integer(random_() | 1ULL << 63);
      case 4: return std::array<double, 4>{1.0, -0.1, NAN, INFINITY}[below(4)];
      case 5: return std::string(below(40), 'x') + (below(2) == 0 ? "" : "é🦉");
      case 6: return RawValue::data(bytes(300));
      case 7: return RawValue::date(static_cast<double>(below(2'000'000'000)));
      case 8: return RawValue::uuid(std::string(16, static_cast<char>(random_())));
      default: return container(archivable, depth);
    }
  }

  std::string damaged(std::string whole) {
    for (std::size_t hits = 1 + below(4); hits > 0; --hits)
      whole[below(whole.size())] = static_cast<char>(random_());
    return below(4) == 0 ? whole.substr(0, below(whole.size())) : whole;
  }

  std::vector<std::string_view> pieces(std::string_view whole) {
    std::vector<std::string_view> result;
    for (; !whole.empty(); whole.remove_prefix(result.back().size())) {
      result.push_back(whole.substr(0, 1 + below(below(2) == 0 ? 40 : 70000)));
    }
    return result;
  }

 private:
  RawValue container(bool archivable, int depth) {
    const std::size_t shape = below(archivable ? 5 : 2);
    RawValue::List keys;
    RawValue::List items;
    for (std::size_t i = below(depth == 0 ? 20 : 5); i > 0; --i) {
      keys.push_back(shape == 3 ? RawValue(i) : RawValue("key" + std::to_string(i)));
      items.push_back(value(archivable, depth + 1));
    }
    if (shape == 0) return RawValue::array(items);
    if (shape == 2) return RawValue::set(items);
    const RawValue fields = RawValue::from_columns(keys, items);
    return shape == 4 ? RawValue::object("DTThing", fields) : fields;
  }

  std::mt19937_64 random_;
};

// Any other exception, and any report by a sanitizer, fails the test.
bool refuses(const std::function<void()>& decode) {
  try {
    decode();
    return false;
  } catch (const LinkError& error) {
    EXPECT_TRUE(error.is(kBadData));
    return true;
  }
}

std::vector<DtxMessage> decode_dtx(const std::vector<std::string_view>& pieces) {
  DtxDecoder decoder;
  std::vector<DtxMessage> messages;
  for (const std::string_view piece : pieces) {
    decoder.feed(piece);
    while (std::optional<DtxMessage> message = decoder.next()) messages.push_back(std::move(*message));
  }
  return messages;
}

std::string kdebug_stream(std::uint32_t threads, const std::vector<kdebug::Record>& records) {
  std::string bytes;
  append_le(bytes, kKdebugMagic, 4);
  append_le(bytes, threads, 4);
  append_le(bytes.append(16, '\0'), 24'000'000, 8);
  bytes.resize(kKdebugHeaderSize);
  bytes.append(threads * kKdebugThreadSize, 't');
  bytes.resize((bytes.size() + 4095) / 4096 * 4096);
  for (const kdebug::Record& record : records) {
    append_le(bytes, record.ticks, 8);
    for (const std::uint64_t argument : record.arguments) append_le(bytes, argument, 8);
    append_le(bytes, record.thread, 8);
    append_le(bytes, record.id, 4);
    append_le(bytes, record.cpu, 4);
    bytes.append(8, 'b');
  }
  return bytes;
}

RC_GTEST_PROP(Archive, ReadsWhatItWrote, (std::uint64_t seed)) {
  const RawValue value = Maker(seed).value(true);
  RC_ASSERT(bool(unarchive(archive(value)) == value));
}

RC_GTEST_PROP(Xpc, ReadsWhatItWroteOnceAllOfItHasCome, (std::uint64_t seed)) {
  Maker make(seed);
  const XpcMessage message{static_cast<std::uint32_t>(seed), seed, make.value(false)};
  const std::string whole = encode_xpc(message);
  std::string buffer = whole.substr(0, make.below(whole.size()));
  RC_ASSERT(!take_xpc(buffer).has_value());
  buffer += whole.substr(buffer.size()) + "next";
  RC_ASSERT(bool(take_xpc(buffer) == message && buffer == "next"));
}

RC_GTEST_PROP(Dtx, MessagesSurviveFragmentsCompressionAndAnyCuts, (std::uint64_t seed)) {
  Maker make(seed);
  std::vector<DtxMessage> sent;
  std::string stream;
  for (std::uint32_t id = 1; id <= 3; ++id) {
    const bool compress = make.below(3) == 0;
    DtxMessage message{id,
                       id % 2,
                       -static_cast<int>(id),
                       compress,
                       compress ? DtxKind::kCompressed : DtxKind::kData,
                       make.bytes(50),
                       make.bytes(make.below(12) == 0 ? 200'000 : 300)};
    stream += encode_dtx(message);
    message.kind = DtxKind::kData;
    sent.push_back(message);
  }
  RC_ASSERT(bool(decode_dtx(make.pieces(stream)) == sent));
}

RC_GTEST_PROP(Kdebug, RecordsSurviveAnyCuts, (std::uint64_t seed)) {
  Maker make(seed);
  std::vector<kdebug::Record> records(make.below(50));
  for (kdebug::Record& record : records)
    record = {1 + make.below(SIZE_MAX),
              {make.below(9), 2, 3, make.below(SIZE_MAX)},
              make.below(SIZE_MAX),
              static_cast<std::uint32_t>(make.below(1ULL << 32)),
              5};
  const std::string stream = kdebug_stream(make.below(300), records);
  KdebugDecoder decoder;
  std::vector<kdebug::Record> read;
  for (const std::string_view piece : make.pieces(stream)) {
    for (const kdebug::Record& record : decoder.feed(piece)) read.push_back(record);
  }
  RC_ASSERT(bool(read == records));
}

// Reads the frame twice in a row, so that taking too much or too little shows. Then damages it.
template <class Frame>
void check_framing(Maker& make, const Frame& frame, std::string (*encode)(const Frame&),
                   Frame (*read)(Stream&, const Deadline&)) {
  const Deadline deadline(60 * kSecond, {});
  const std::string whole = encode(frame);
  Stream two = stream_of(whole + whole);
  EXPECT_EQ(encode(read(two, deadline)), whole);
  EXPECT_EQ(encode(read(two, deadline)), whole);
  Stream damaged = stream_of(make.damaged(whole));
  try {
    read(damaged, deadline);
  } catch (const LinkError& error) {
    EXPECT_TRUE(error.is(kBadData) || error.is(kDisconnected)) << error.what();
  }
}

TEST(Frames, ComeBackAsSentAndAreReadOrRefusedWhenDamaged) {
  for (std::uint32_t seed = 0; seed < 400; ++seed) {
    Maker make(seed);
    const RawValue body =
        RawValue::dictionary({{"Port", seed}, {"Request", std::string(make.below(99), '<')}});
    check_framing(make, {seed, body}, encode_mux_frame, read_mux_frame);
    check_framing(make, body, encode_plist_frame, read_plist_frame);
    check_framing(make, body, encode_tunnel_frame, read_tunnel_frame);
    check_framing(make, {seed, AfcFrame::kData, make.bytes(30), make.bytes(30)}, encode_afc_frame,
                  read_afc_frame);
    check_framing(make, {Http2Frame::kData, 0, seed, make.bytes(30)}, encode_http2_frame, read_http2_frame);
  }
}

RC_GTEST_PROP(Afc, StringsComeBackEvenWithoutTheLastZero, (std::uint64_t seed)) {
  Maker make(seed);
  std::vector<std::string> strings(make.below(6));
  std::string bytes;
  for (std::string& one : strings) {
    one.assign(make.below(4), 'a');
    bytes += one + '\0';
  }
  RC_ASSERT(bool(split_afc_strings(bytes) == strings));
  strings.emplace_back("cut");
  RC_ASSERT(bool(split_afc_strings(bytes + "cut") == strings));
}

TEST(Decoders, ReadOrRefuseDamagedBytes) {
  std::array<int, 5> refusals{};
  for (std::uint64_t seed = 0; seed < 400; ++seed) {
    Maker make(seed);
    const DtxMessage call{.kind = DtxKind::kCompressed,
                          .arguments = DtxArguments{1}.int32(2).encode(),
                          .payload = make.bytes(99)};
    std::string xpc = make.damaged(encode_xpc({.body = make.value(false)}));
    refusals[0] += refuses([&] { unarchive(make.damaged(archive(make.value(true)))); });
    refusals[1] += refuses([&] { take_xpc(xpc); });
    refusals[2] += refuses([&] { decode_dtx({make.damaged(encode_dtx(call))}); });
    refusals[3] += refuses([&] { decode_dtx_arguments(make.damaged(call.arguments)); });
    refusals[4] += refuses([&] { KdebugDecoder().feed(make.damaged(kdebug_stream(0, {}).substr(0, 320))); });
  }
  for (const int count : refusals) EXPECT_GT(count, 0);
}

std::string archive_of(RawValue::List objects) {
  return write_binary_plist(
      RawValue::dictionary({{"$top", RawValue::dictionary({{"root", RawValue::reference(1)}})},
                            {"$objects", RawValue::array(std::move(objects))}}));
}

TEST(Archive, RefusesACycleAndSharedObjectsThatExpandWithoutEnd) {
  EXPECT_TRUE(refuses([] { unarchive(archive_of({"$null", RawValue::array({RawValue::reference(1)})})); }));
  RawValue::List doubling{"$null"};
  for (int next = 2; next < 50; ++next)
    doubling.push_back(RawValue::array(RawValue::List(2, RawValue::reference(next))));
  doubling.emplace_back("leaf");
  EXPECT_TRUE(refuses([&] { unarchive(archive_of(doubling)); }));
}

TEST(Decoders, RefuseDeepNesting) {
  RawValue deep;
  for (int i = 0; i < 70; ++i) deep = RawValue::array({deep});
  std::string xpc = encode_xpc({.body = deep});
  std::string xml = "<plist>";
  for (int i = 0; i < 200'000; ++i) xml += "<array>";
  EXPECT_TRUE(refuses([&] { take_xpc(xpc); }));
  EXPECT_TRUE(refuses([&] { unarchive(archive(deep)); }));
  EXPECT_TRUE(refuses([&] { read_plist(write_binary_plist(deep)); }));
  EXPECT_TRUE(refuses([&] { read_plist(write_xml_plist(deep)); }));
  EXPECT_TRUE(refuses([&] { read_plist(xml); }));
}

TEST(Plist, XmlKeepsMarkupAsTextAndNegativeNumbers) {
  const RawValue value = RawValue::dictionary(
      {{"name", "</string><b>&é"}, {"current", -307}, {"key", RawValue::data({"\0\1", 2})}});
  EXPECT_EQ(read_plist(write_xml_plist(value)), value);
  EXPECT_EQ(read_plist("<plist><integer>18446744073709551309</integer></plist>"), RawValue(-307));
}

TEST(Dtx, JoinsTheFragmentsOfTwoMessagesThatInterleave) {
  const DtxMessage first{.id = 1, .kind = DtxKind::kData, .payload = std::string(70000, 'a')};
  const DtxMessage second{
      .id = 1, .conversation = 1, .kind = DtxKind::kData, .payload = std::string(70000, 'b')};
  const std::string a = encode_dtx(first);
  const std::string b = encode_dtx(second);
  constexpr std::size_t kCut = 32 + 65536;
  EXPECT_EQ(decode_dtx({a.substr(0, kCut), b.substr(0, kCut), b.substr(kCut), a.substr(kCut)}),
            (std::vector{second, first}));
  EXPECT_TRUE(refuses([&] { decode_dtx({a.substr(kCut)}); }));
}

TEST(Dtx, RefusesAnAbsurdLengthFromTheHeaderAlone) {
  EXPECT_TRUE(refuses([] { decode_dtx({encode_dtx({}).substr(0, 32).replace(12, 4, "\xFF\xFF\xFF\x7F")}); }));
}

TEST(Kdebug, RefusesVersion3) {
  EXPECT_TRUE(refuses([] { KdebugDecoder().feed(kdebug_stream(1, {}).replace(1, 1, "\x03")); }));
}

}  // namespace
}  // namespace frameowl::devices::ios
