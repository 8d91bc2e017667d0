#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "model/raw_value.h"

namespace frameowl::devices::ios {

// Apple's dates count from 2001.
constexpr double kAppleEpoch = 978307200;

inline bool is_binary_plist(std::string_view bytes) { return bytes.starts_with("bplist00"); }

// Reads a binary property list in place. libplist would first build a tree of the whole list, with no
// bound on its depth or on how far shared objects expand; archives are read straight from the bytes.
class BinaryPlist {
 public:
  enum Type : std::uint8_t {
    kSimple = 0x0,
    kInteger = 0x1,
    kReal = 0x2,
    kDate = 0x3,
    kData = 0x4,
    kAscii = 0x5,
    kUtf16 = 0x6,
    kUid = 0x8,
    kArray = 0xA,
    kSet = 0xC,
    kDictionary = 0xD,
  };
  struct Node {
    Type type = kSimple;
    // Of a container's entries; for kSimple, which value it is.
    std::uint64_t count = 0;
    std::string_view body;
  };

  explicit BinaryPlist(std::string_view bytes);

  Node root() const { return node(root_); }
  // A dictionary's children are its keys, then its values.
  Node child(const Node& container, std::uint64_t index) const;
  std::optional<Node> field(const Node& dictionary, std::string_view key);
  RawValue value(const Node& node, int depth = 0);
  // Counts memory or work against a bound, since a few bytes of shared objects can stand for terabytes.
  void spend(std::uint64_t bytes);

 private:
  Node node(std::uint64_t index) const;
  RawValue container(const Node& node, int depth);

  std::string_view objects_;
  std::string_view offsets_;
  std::size_t offset_size_ = 0;
  std::size_t reference_size_ = 0;
  std::uint64_t object_count_ = 0;
  std::uint64_t root_ = 0;
  std::uint64_t budget_ = 0;
};

// Reals keep eight bytes, as a phone writes them; libplist would narrow some, which go-ios refuses.
std::string write_binary_plist(const RawValue& value);

}  // namespace frameowl::devices::ios
