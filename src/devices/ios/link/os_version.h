#pragma once

#include <charconv>
#include <compare>
#include <string_view>

namespace frameowl::devices::ios {

// Compared as numbers, so that 17.10 comes after 17.4.
struct OsVersion {
  int release = 0;
  int update = 0;

  // Reads "26" or "17.4.1". What is no version gives release 0.
  static OsVersion parse(std::string_view text) {
    OsVersion version;
    const char* end = text.data() + text.size();
    const char* dot = std::from_chars(text.data(), text.data() + text.size(), version.release).ptr;
    if (dot != end && *dot == '.') std::from_chars(dot + 1, end, version.update);
    return version;
  }
  auto operator<=>(const OsVersion&) const = default;
};

constexpr OsVersion kFirstWithInstrumentsTls{14, 0};
constexpr OsVersion kFirstWithDeveloperMode{16, 0};
constexpr OsVersion kFirstWithTunnel{17, 0};
constexpr OsVersion kFirstWithTunnelService{17, 4};
// Perhaps earlier ones too.
constexpr OsVersion kFirstToTellOfOneProcess{18, 0};

}  // namespace frameowl::devices::ios
