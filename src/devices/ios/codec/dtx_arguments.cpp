#include <bit>

#include "devices/ios/codec/archive.h"
#include "devices/ios/codec/binary_plist.h"
#include "devices/ios/codec/dtx.h"
#include "devices/wire/bytes.h"

// On the wire, arguments are a dictionary of tagged values in which every key is null.
namespace frameowl::devices::ios {
namespace {

const Message kArgumentList = say("a DTX argument list");
const Message kArgument = say("a DTX argument");

enum Tag : std::uint32_t {
  kString = 1,
  kBuffer = 2,
  kInt32 = 3,
  kUint64 = 4,
  kUint32 = 5,
  kInt64 = 6,
  kDouble = 9,
  kNull = 10,
};

constexpr std::size_t kMaxArguments = 64;

void start_entry(std::string& entries, Tag tag) {
  append_le(entries, kNull, 4);
  append_le(entries, tag, 4);
}

RawValue read_tagged(FieldReader& reader) {
  switch (reader.u32()) {
    case kNull: return {};
    case kString: return reader.take(reader.u32());
    case kInt32: return static_cast<std::int32_t>(reader.u32());
    case kUint32: return reader.u32();
    case kUint64:
    case kInt64: return reader.u64();
    case kDouble: return std::bit_cast<double>(reader.u64());
    case kBuffer: {
      const std::string_view bytes = reader.take(reader.u32());
      return is_binary_plist(bytes) ? unarchive(bytes) : RawValue::data(std::string(bytes));
    }
    default: bad_data(say("a DTX argument of an unknown type"));
  }
}

}  // namespace

DtxArguments::DtxArguments(std::initializer_list<RawValue> objects) {
  for (const RawValue& value : objects) object(value);
}

DtxArguments& DtxArguments::object(const RawValue& value) {
  const std::string bytes = archive(value);
  start_entry(entries_, kBuffer);
  append_le(entries_, bytes.size(), 4);
  entries_ += bytes;
  return *this;
}

DtxArguments& DtxArguments::int32(std::int32_t number) {
  start_entry(entries_, kInt32);
  append_le(entries_, number, 4);
  return *this;
}

DtxArguments& DtxArguments::int64(std::int64_t number) {
  start_entry(entries_, kInt64);
  append_le(entries_, number, 8);
  return *this;
}

std::string DtxArguments::encode() const {
  if (entries_.empty()) return {};
  // Apple's side states its buffer's capacity, which grows in steps of 512 bytes, this header included.
  constexpr std::size_t kHeader = 16;
  std::string bytes;
  append_le(bytes, (entries_.size() + kHeader + 511) / 512 * 512 - kHeader, 8);
  append_le(bytes, entries_.size(), 8);
  return bytes + entries_;
}

RawValue decode_dtx_arguments(std::string_view bytes) {
  RawValue arguments = RawValue::array();
  if (bytes.empty()) return arguments;
  FieldReader header(bytes, kArgumentList);
  header.u64();
  FieldReader reader(header.take(header.u64()), kArgument);
  while (!reader.rest().empty()) {
    if (arguments.items().size() == kMaxArguments) bad_data(say("a DTX call with more than 64 arguments"));
    read_tagged(reader);
    arguments.push(read_tagged(reader));
  }
  return arguments;
}

}  // namespace frameowl::devices::ios
