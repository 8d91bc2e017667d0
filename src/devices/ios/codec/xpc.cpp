#include "devices/ios/codec/xpc.h"

#include <bit>

#include "devices/wire/bytes.h"

namespace frameowl::devices::ios {
namespace {

using Kind = RawValue::Kind;

constexpr std::uint32_t kMessageMagic = 0x29B00B92;
constexpr std::uint32_t kBodyMagic = 0x42133742;
constexpr std::uint32_t kBodyVersion = 5;
constexpr std::size_t kHeaderSize = 24;
constexpr std::size_t kMaxBody = 1 << 20;
const Message kWhat = say("an XPC message");

enum Type : std::uint32_t {
  kNull = 0x1000,
  kBool = 0x2000,
  kInt64 = 0x3000,
  kUint64 = 0x4000,
  kDouble = 0x5000,
  kDate = 0x7000,
  kData = 0x8000,
  kString = 0x9000,
  kUuid = 0xA000,
  kArray = 0xE000,
  kDictionary = 0xF000,
};

std::size_t padding(std::size_t size) { return (4 - size % 4) % 4; }

std::string padded(std::string bytes) { return bytes.append(padding(bytes.size()), '\0'); }

std::string_view take_padded(FieldReader& reader, std::size_t size) {
  const std::string_view bytes = reader.take(size);
  reader.take(padding(size));
  return bytes;
}

std::string_view before_nul(std::string_view bytes) { return bytes.substr(0, bytes.find('\0')); }

RawValue read_object(FieldReader& reader, int depth);

RawValue read_container(FieldReader& outer, bool keyed, int depth) {
  check_nesting(depth);
  FieldReader reader(outer.take(outer.u32()), kWhat);
  RawValue result = keyed ? RawValue::dictionary() : RawValue::array();
  for (std::uint32_t left = reader.u32(); left > 0; --left) {
    if (keyed) {
      const std::string_view key = before_nul(reader.rest());
      take_padded(reader, key.size() + 1);
      result.add(key, read_object(reader, depth + 1));
    } else {
      result.push(read_object(reader, depth + 1));
    }
  }
  return result;
}

RawValue read_object(FieldReader& reader, int depth) {
  switch (reader.u32()) {
    case kNull: return {};
    case kBool: return reader.u32() != 0;
    case kInt64: return reader.u64();
    case kUint64: return RawValue::unsigned_integer(reader.u64());
    case kDouble: return std::bit_cast<double>(reader.u64());
    case kDate: return RawValue::date(static_cast<double>(static_cast<std::int64_t>(reader.u64())) / 1e9);
    case kData: return RawValue::data(std::string(take_padded(reader, reader.u32())));
    case kString: return before_nul(take_padded(reader, reader.u32()));
    case kUuid: return RawValue::uuid(std::string(reader.take(16)));
    case kArray: return read_container(reader, false, depth);
    case kDictionary: return read_container(reader, true, depth);
    default: bad_data(say("an XPC value of an unknown type"));
  }
}

std::string typed(Type type, std::uint64_t number, int size) {
  std::string out;
  append_le(out, type, 4);
  append_le(out, number, size);
  return out;
}

std::string sized(Type type, const std::string& bytes) {
  return typed(type, bytes.size(), 4) + padded(bytes);
}

std::string write_object(const RawValue& value) {
  switch (value.kind()) {
    case Kind::kNull: return typed(kNull, 0, 0);
    case Kind::kBool: return typed(kBool, value.is_true(), 4);
    case Kind::kInteger:
    case Kind::kReference: return typed(kInt64, *value.integer(), 8);
    case Kind::kUnsigned: return typed(kUint64, *value.integer(), 8);
    case Kind::kReal: return typed(kDouble, std::bit_cast<std::uint64_t>(*value.number()), 8);
    case Kind::kDate: return typed(kDate, static_cast<std::int64_t>(*value.unix_seconds() * 1e9), 8);
    case Kind::kText: return sized(kString, value.text() + '\0');
    case Kind::kData: return sized(kData, value.bytes());
    case Kind::kUuid: return typed(kUuid, 0, 0) + value.bytes();
    default: break;
  }
  std::string entries;
  append_le(entries, value.items().size(), 4);
  for (std::size_t i = 0; i < value.items().size(); ++i) {
    if (value.has_keys()) entries += padded(value.keys()[i].text() + '\0');
    entries += write_object(value.at(i));
  }
  return sized(value.has_keys() ? kDictionary : kArray, entries);
}

}  // namespace

std::string encode_xpc(const XpcMessage& message) {
  std::string body;
  if (!message.body.is_null()) {
    append_le(body, kBodyMagic, 4);
    append_le(body, kBodyVersion, 4);
    body += write_object(message.body);
  }
  std::string out;
  append_le(out, kMessageMagic, 4);
  append_le(out, message.flags, 4);
  append_le(out, body.size(), 8);
  append_le(out, message.id, 8);
  return out + body;
}

std::optional<XpcMessage> take_xpc(std::string& buffer) {
  if (buffer.size() < kHeaderSize) return std::nullopt;
  FieldReader header(buffer, kWhat);
  if (header.u32() != kMessageMagic) bad_data(say("something that is not an XPC message"));
  XpcMessage message{.flags = header.u32()};
  const std::uint64_t size = header.u64();
  message.id = header.u64();
  check_length(size, kMaxBody, kWhat);
  if (header.rest().size() < size) return std::nullopt;
  if (size > 0) {
    FieldReader body(header.take(size), kWhat);
    if (body.u32() != kBodyMagic || body.u32() != kBodyVersion)
      bad_data(say("an XPC body of an unknown version"));
    message.body = read_object(body, 0);
  }
  buffer.erase(0, kHeaderSize + size);
  return message;
}

}  // namespace frameowl::devices::ios
