#include <algorithm>
#include <bit>
#include <boost/locale/encoding_utf.hpp>

#include "devices/ios/codec/binary_plist.h"
#include "devices/wire/bytes.h"

namespace frameowl::devices::ios {
namespace {

using Kind = RawValue::Kind;

int bytes_for(std::uint64_t number) {
  if (number <= 0xFFFF) return number <= 0xFF ? 1 : 2;
  return number <= 0xFFFFFFFF ? 4 : 8;
}

std::size_t count_objects(const RawValue& value) {
  std::size_t count = 1 + value.keys().size();
  for (const RawValue& item : value.items()) count += count_objects(item);
  return count;
}

class Writer {
 public:
  explicit Writer(const RawValue& root) : queue_{&root}, reference_size_(bytes_for(count_objects(root))) {}

  std::string finish() {
    std::vector<std::size_t> offsets;
    while (offsets.size() < queue_.size()) {
      offsets.push_back(out_.size());
      write(*queue_[offsets.size() - 1]);
    }
    const std::size_t table = out_.size();
    for (const std::size_t offset : offsets) append_be(out_, offset, bytes_for(table));
    append_be(out_, bytes_for(table), 7);
    append_be(out_, reference_size_, 1);
    append_be(out_, offsets.size(), 8);
    append_be(out_, 0, 8);  // The root is the first object.
    append_be(out_, table, 8);
    return std::move(out_);
  }

 private:
  void marker(BinaryPlist::Type type, std::size_t count) {
    out_.push_back(static_cast<char>(type << 4 | std::min<std::size_t>(count, 0xF)));
    if (count >= 0xF) integer(count);
  }

  void integer(std::uint64_t number) {
    marker(BinaryPlist::kInteger, std::countr_zero(static_cast<unsigned>(bytes_for(number))));
    append_be(out_, number, bytes_for(number));
  }

  void wide_integer(std::uint64_t number) {
    marker(BinaryPlist::kInteger, 4);
    append_be(out_, 0, 8);
    append_be(out_, number, 8);
  }

  void real(BinaryPlist::Type type, double number) {
    marker(type, 3);
    append_be(out_, std::bit_cast<std::uint64_t>(number), 8);
  }

  void uid(std::uint64_t index) {
    marker(BinaryPlist::kUid, bytes_for(index) - 1);
    append_be(out_, index, bytes_for(index));
  }

  void bytes(BinaryPlist::Type type, const std::string& content) {
    marker(type, content.size());
    out_ += content;
  }

  void text(const std::string& utf8) {
    if (std::none_of(utf8.begin(), utf8.end(), [](char byte) { return (byte & 0x80) != 0; })) {
      return bytes(BinaryPlist::kAscii, utf8);
    }
    const std::u16string units = boost::locale::conv::utf_to_utf<char16_t>(utf8);
    marker(BinaryPlist::kUtf16, units.size());
    for (const char16_t unit : units) append_be(out_, unit, 2);
  }

  void container(BinaryPlist::Type type, const RawValue& value) {
    marker(type, value.items().size());
    for (const RawValue::List* list : {&value.keys(), &value.items()}) {
      for (const RawValue& item : *list) {
        append_be(out_, queue_.size(), reference_size_);
        queue_.push_back(&item);
      }
    }
  }

  void write(const RawValue& value) {
    switch (value.kind()) {
      case Kind::kNull: return marker(BinaryPlist::kSimple, 0);
      case Kind::kBool: return marker(BinaryPlist::kSimple, value.is_true() ? 9 : 8);
      case Kind::kInteger: return integer(*value.integer());
      case Kind::kUnsigned: return wide_integer(*value.integer());
      case Kind::kReal: return real(BinaryPlist::kReal, *value.number());
      case Kind::kDate: return real(BinaryPlist::kDate, *value.unix_seconds() - kAppleEpoch);
      case Kind::kText: return text(value.text());
      case Kind::kData:
      case Kind::kUuid: return bytes(BinaryPlist::kData, value.bytes());
      case Kind::kReference: return uid(*value.integer());
      case Kind::kArray: return container(BinaryPlist::kArray, value);
      case Kind::kSet: return container(BinaryPlist::kSet, value);
      case Kind::kDictionary:
      case Kind::kObject: return container(BinaryPlist::kDictionary, value);
    }
  }

  std::vector<const RawValue*> queue_;
  int reference_size_;
  std::string out_ = "bplist00";
};

}  // namespace

std::string write_binary_plist(const RawValue& value) { return Writer(value).finish(); }

}  // namespace frameowl::devices::ios
