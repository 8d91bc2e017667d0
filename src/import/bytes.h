#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

// Binary files' fields. As in base/text.h, each function removes what it returns from the front of `bytes`.
namespace frameowl {

// Missing, and nothing is removed, if fewer are left.
inline std::optional<std::string_view> take_bytes(std::string_view& bytes, std::uint64_t count) {
  if (count > bytes.size()) return std::nullopt;
  const std::string_view taken = bytes.substr(0, count);
  bytes.remove_prefix(count);
  return taken;
}

// The number in `size` bytes at `at`, the lowest first. Bytes past the end count as 0.
inline std::uint64_t little_endian(std::string_view bytes, std::size_t at, std::size_t size) {
  std::uint64_t value = 0;
  for (std::size_t index = 0; index < size && at + index < bytes.size(); ++index)
    value |= std::uint64_t{static_cast<unsigned char>(bytes[at + index])} << 8 * index;
  return value;
}

// Bytes that follow their own count, which has `size` bytes.
inline std::optional<std::string_view> take_counted(std::string_view& bytes, std::size_t size) {
  const std::optional<std::string_view> count = take_bytes(bytes, size);
  return count ? take_bytes(bytes, little_endian(*count, 0, size)) : std::nullopt;
}

}  // namespace frameowl
