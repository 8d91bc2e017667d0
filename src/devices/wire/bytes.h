#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "devices/wire/fault.h"

namespace frameowl::devices {

// These four take integers of at most eight bytes.
inline std::uint64_t load_le(std::string_view bytes) {
  std::uint64_t number = 0;
  for (std::size_t i = bytes.size(); i-- > 0;) number = number << 8 | static_cast<std::uint8_t>(bytes[i]);
  return number;
}

inline std::uint64_t load_be(std::string_view bytes) {
  std::uint64_t number = 0;
  for (const char byte : bytes) number = number << 8 | static_cast<std::uint8_t>(byte);
  return number;
}

inline void append_le(std::string& out, std::uint64_t number, int size) {
  for (int i = 0; i < size; ++i) out.push_back(static_cast<char>(number >> (8 * i)));
}

inline void append_be(std::string& out, std::uint64_t number, int size) {
  for (int i = size; i-- > 0;) out.push_back(static_cast<char>(number >> (8 * i)));
}

inline std::string_view up_to_nul(std::string_view bytes) { return bytes.substr(0, bytes.find('\0')); }

// Takes fields off the front of a message. Integers are little-endian.
class FieldReader {
 public:
  // `what` names the message in errors, such as "a DTX message".
  FieldReader(std::string_view bytes, Message what) : rest_(bytes), what_(std::move(what)) {}

  std::string_view take(std::uint64_t size) {
    if (size > rest_.size()) bad_data(say("{} that is cut short", what_));
    const std::string_view taken = rest_.substr(0, size);
    rest_.remove_prefix(size);
    return taken;
  }
  std::uint16_t u16() { return load_le(take(2)); }
  std::uint32_t u32() { return load_le(take(4)); }
  std::uint64_t u64() { return load_le(take(8)); }
  std::string_view rest() const { return rest_; }

 private:
  std::string_view rest_;
  Message what_;
};

// Refuses a length before anything is allocated or awaited for it.
inline void check_length(std::uint64_t length, std::uint64_t limit, const Message& what) {
  if (length <= limit) return;
  bad_data(say("{} of {} bytes; the limit is {}", what, length, limit));
}

// Values from a phone nest no deeper than this.
constexpr int kMaxNesting = 64;

inline void check_nesting(int depth) {
  if (depth > kMaxNesting) bad_data(say("a value nested more than 64 levels deep"));
}

}  // namespace frameowl::devices
