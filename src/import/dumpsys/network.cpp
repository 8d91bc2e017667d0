#include "import/dumpsys/network.h"

#include <algorithm>
#include <vector>

#include "import/dumpsys/text.h"

namespace frameowl::dumpsys {
namespace {

using Words = std::vector<std::string_view>;

bool is_physical(std::string_view name) {
  const std::string_view kind = name.substr(0, name.find_first_of("0123456789"));
  constexpr std::string_view kKinds[] = {"wlan",       "swlan", "eth",      "rmnet",
                                         "rmnet_data", "ccmni", "seth_lte", "wwan"};
  return std::find(std::begin(kKinds), std::end(kKinds), kind) != std::end(kKinds);
}

// The header's size if it has neither title.
std::size_t column(const Words& header, std::string_view title, std::string_view older_title) {
  const auto found = std::find_if(header.begin(), header.end(), [&](std::string_view word) {
    return word == title || word == older_title;
  });
  return found - header.begin();
}

class UidTable {
 public:
  explicit UidTable(const Words& header)
      : width_(header.size()),
        uid_(column(header, "uid", "uid_tag_int")),
        received_(column(header, "rxBytes", "rx_bytes")),
        sent_(column(header, "txBytes", "tx_bytes")),
        tag_(column(header, "tag_hex", "acct_tag_hex")),
        interface_(column(header, "ifaceName", "iface")) {}

  bool valid() const { return std::max({uid_, received_, sent_}) < width_; }
  bool has_row(const Words& row) const { return row.size() == width_ && first_count(row[received_]); }
  // A tagged row repeats bytes of an untagged one.
  bool counts(const Words& row, std::int64_t uid) const {
    return first_count(row[uid_]) == uid && (tag_ == width_ || row[tag_] == "0x0") &&
           (interface_ == width_ || row[interface_] != "lo");
  }
  void add(const Words& row, Traffic& traffic) const {
    traffic.received += static_cast<double>(first_count(row[received_]).value_or(0));
    traffic.sent += static_cast<double>(first_count(row[sent_]).value_or(0));
  }

 private:
  std::size_t width_, uid_, received_, sent_, tag_, interface_;
};

struct UidRows {
  std::optional<Traffic> traffic;
  std::string lines;
};

UidRows read_uid_rows(std::string_view text, std::int64_t uid) {
  while (!text.empty()) {
    const std::string_view header = take_line(text);
    const UidTable table(words_of(header));
    if (!table.valid()) continue;
    UidRows rows{Traffic{}, std::string(header) + "\n"};
    while (!text.empty()) {
      const std::string_view line = take_line(text);
      const Words row = words_of(line);
      if (!table.has_row(row)) break;
      if (!table.counts(row, uid)) continue;
      table.add(row, *rows.traffic);
      rows.lines.append(line).append("\n");
    }
    return rows;
  }
  return {};
}

}  // namespace

std::optional<Traffic> parse_interfaces(std::string_view text) {
  constexpr std::size_t kSentBytes = 8;
  std::optional<Traffic> traffic;
  for (const std::string_view line : trimmed_lines(text)) {
    const std::size_t colon = line.find(':');
    if (colon == kNotFound || !is_physical(line.substr(0, colon))) continue;
    const Words counts = words_of(line.substr(colon + 1));
    if (counts.size() <= kSentBytes) return std::nullopt;
    const auto received = first_count(counts[0]);
    const auto sent = first_count(counts[kSentBytes]);
    if (!received || !sent) return std::nullopt;
    if (!traffic) traffic.emplace();
    traffic->received += static_cast<double>(*received);
    traffic->sent += static_cast<double>(*sent);
  }
  return traffic;
}

std::optional<Traffic> parse_uid_traffic(std::string_view text, std::int64_t uid) {
  return read_uid_rows(text, uid).traffic;
}

std::string uid_traffic_lines(std::string_view text, std::int64_t uid) {
  return read_uid_rows(text, uid).lines;
}

}  // namespace frameowl::dumpsys
