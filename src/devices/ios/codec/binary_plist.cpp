#include "devices/ios/codec/binary_plist.h"

#include <bit>
#include <boost/locale/encoding_utf.hpp>

#include "devices/wire/bytes.h"

namespace frameowl::devices::ios {
namespace {

constexpr std::size_t kTrailerSize = 32;
constexpr std::uint64_t kMaxExpanded = 256 << 20;

[[noreturn]] void damaged() { bad_data(say("a damaged property list")); }

// Sixteen bytes are how a plist holds an unsigned number of 64 bits; eight are signed.
RawValue read_integer(std::string_view body) {
  if (body.size() <= 8) return load_be(body);
  const std::uint64_t low = load_be(body.substr(body.size() - 8));
  return low > INT64_MAX && body[0] == 0 ? RawValue::unsigned_integer(low) : RawValue(low);
}

double read_real(std::string_view body) {
  if (body.size() == 4) return std::bit_cast<float>(static_cast<std::uint32_t>(load_be(body)));
  if (body.size() != 8) damaged();
  return std::bit_cast<double>(load_be(body));
}

std::string read_utf16(std::string_view body) {
  std::u16string units;
  for (std::size_t i = 0; i < body.size(); i += 2) units.push_back(load_be(body.substr(i, 2)));
  return boost::locale::conv::utf_to_utf<char>(units);
}

}  // namespace

BinaryPlist::BinaryPlist(std::string_view bytes)
    : budget_(std::min<std::uint64_t>(kMaxExpanded, (1 << 20) + 512 * bytes.size())) {
  if (!is_binary_plist(bytes) || bytes.size() < 8 + kTrailerSize) damaged();
  const std::string_view trailer = bytes.substr(bytes.size() - kTrailerSize);
  bytes.remove_suffix(kTrailerSize);
  offset_size_ = static_cast<std::uint8_t>(trailer[6]);
  reference_size_ = static_cast<std::uint8_t>(trailer[7]);
  object_count_ = load_be(trailer.substr(8, 8));
  root_ = load_be(trailer.substr(16, 8));
  const std::uint64_t table = load_be(trailer.substr(24, 8));
  if (offset_size_ < 1 || offset_size_ > 8 || reference_size_ < 1 || reference_size_ > 8) damaged();
  if (table > bytes.size() || object_count_ > (bytes.size() - table) / offset_size_) damaged();
  objects_ = bytes.substr(0, table);
  offsets_ = bytes.substr(table);
}

BinaryPlist::Node BinaryPlist::node(std::uint64_t index) const {
  if (index >= object_count_) damaged();
  const std::uint64_t offset = load_be({offsets_.data() + index * offset_size_, offset_size_});
  if (offset >= objects_.size()) damaged();
  const auto marker = static_cast<std::uint8_t>(objects_[offset]);
  std::string_view rest = objects_.substr(offset + 1);
  const auto type = static_cast<Type>(marker >> 4);
  std::uint64_t count = marker & 0xF;
  if (count == 0xF && type >= kData && type != kUid) {
    const std::size_t size = rest.empty() ? 0 : std::size_t{1} << (rest[0] & 3);
    if (rest.size() <= size) damaged();
    count = load_be(rest.substr(1, size));
    rest.remove_prefix(1 + size);
    if (count > rest.size()) damaged();
  }
  std::uint64_t size = 0;
  switch (type) {
    case kSimple: break;
    case kInteger:
    case kReal:
    case kDate: size = std::uint64_t{1} << count; break;
    case kData:
    case kAscii: size = count; break;
    case kUtf16: size = 2 * count; break;
    case kUid: size = count + 1; break;
    case kArray:
    case kSet: size = count * reference_size_; break;
    case kDictionary: size = 2 * count * reference_size_; break;
    default: damaged();
  }
  if (size > rest.size()) damaged();
  return {type, count, rest.substr(0, size)};
}

BinaryPlist::Node BinaryPlist::child(const Node& container, std::uint64_t index) const {
  if (container.type < kArray || index >= (container.type == kDictionary ? 2 : 1) * container.count)
    damaged();
  return node(load_be({container.body.data() + index * reference_size_, reference_size_}));
}

std::optional<BinaryPlist::Node> BinaryPlist::field(const Node& dictionary, std::string_view key) {
  if (dictionary.type != kDictionary) return std::nullopt;
  spend(8 * dictionary.count);
  for (std::uint64_t i = 0; i < dictionary.count; ++i) {
    const Node name = child(dictionary, i);
    if (name.type == kAscii && name.body == key) return child(dictionary, dictionary.count + i);
  }
  return std::nullopt;
}

void BinaryPlist::spend(std::uint64_t bytes) {
  if (bytes > budget_) bad_data(say("a property list that expands to an absurd size"));
  budget_ -= bytes;
}

RawValue BinaryPlist::value(const Node& node, int depth) {
  spend(node.body.size());
  switch (node.type) {
    case kSimple: return node.count == 8 || node.count == 9 ? RawValue(node.count == 9) : RawValue();
    case kInteger: return read_integer(node.body);
    case kReal: return read_real(node.body);
    case kDate: return RawValue::date(read_real(node.body) + kAppleEpoch);
    case kData: return RawValue::data(std::string(node.body));
    case kAscii: return node.body;
    case kUtf16: return read_utf16(node.body);
    case kUid: return RawValue::reference(load_be(node.body));
    default: return container(node, depth);
  }
}

RawValue BinaryPlist::container(const Node& node, int depth) {
  check_nesting(depth);
  const auto children = [&](std::uint64_t first) {
    spend(node.count * sizeof(RawValue));
    RawValue::List list;
    list.reserve(node.count);
    for (std::uint64_t i = 0; i < node.count; ++i) list.push_back(value(child(node, first + i), depth + 1));
    return list;
  };
  if (node.type == kDictionary) return RawValue::from_columns(children(0), children(node.count));
  return node.type == kSet ? RawValue::set(children(0)) : RawValue::array(children(0));
}

}  // namespace frameowl::devices::ios
