#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace frameowl::dumpsys {

// Bytes since the phone started.
struct Traffic {
  double received = 0;
  double sent = 0;

  bool operator==(const Traffic&) const = default;
};

// /proc/net/dev: the radios and cables, without the tunnels and parents that carry the same bytes again.
std::optional<Traffic> parse_interfaces(std::string_view text);

// The table by uid in /proc/net/xt_qtaguid/stats (to Android 9) or in `dumpsys netstats` (from 14). Missing
// if the text has no such table.
std::optional<Traffic> parse_uid_traffic(std::string_view text, std::int64_t uid);

// That table's header and the uid's rows. The rest names other apps and the owner's networks.
std::string uid_traffic_lines(std::string_view text, std::int64_t uid);

}  // namespace frameowl::dumpsys
