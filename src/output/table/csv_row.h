#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <iterator>
#include <optional>
#include <string>
#include <string_view>

#include "base/measured.h"
#include "base/utf8.h"

namespace frameowl {

// Excel takes a CSV file for UTF-8 only after this mark. Some scripts trip over it, so only a file that needs
// it gets it, and standard output never does.
constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

inline bool is_ascii(std::string_view text) {
  return std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; });
}

inline std::string csv_for(std::string_view path, std::string csv) {
  if (path != "-" && !is_ascii(csv)) csv.insert(0, kByteOrderMark);
  return csv;
}

// Appends one row of at least one cell to `out`. What is missing is an empty cell.
class CsvRow {
 public:
  explicit CsvRow(std::string& out) : out_(out) {}
  CsvRow(const CsvRow&) = delete;
  CsvRow& operator=(const CsvRow&) = delete;
  ~CsvRow() { out_.back() = '\n'; }

  CsvRow& operator<<(std::optional<std::int64_t> number) {
    if (number) out_ += fmt::format_int(*number).c_str();
    out_ += ',';
    return *this;
  }

  // With the fewest digits that read back as the same number.
  template <std::same_as<Measured> Value>
  CsvRow& operator<<(const Value& value) {
    if (value) fmt::format_to(std::back_inserter(out_), "{}", *value);
    out_ += ',';
    return *this;
  }

  CsvRow& operator<<(std::string_view any_bytes) {
    const std::string text = valid_utf8(any_bytes);
    // A spreadsheet would run such a cell as a formula.
    const bool is_formula =
        !text.empty() && std::string_view("=+-@\t\r").find(text[0]) != std::string_view::npos;
    const std::string_view quote = text.find_first_of(",;\"\r\n\t") != std::string_view::npos ? "\"" : "";
    out_.append(quote).append(is_formula ? "'" : "");
    for (const char c : text) out_.append(c == '"' ? 2 : 1, c);
    out_.append(quote) += ',';
    return *this;
  }

 private:
  std::string& out_;
};

}  // namespace frameowl
