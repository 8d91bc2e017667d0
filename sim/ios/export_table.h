#pragma once

#include <fmt/format.h>

#include <functional>
#include <string>
#include <string_view>
#include <unordered_map>

#include "base/units.h"

namespace frameowl::sim {

// One table as xctrace writes it: a value that it has written before is only referred to. So cells must be
// made in the order in which they are written.
class ExportTable {
 public:
  // `columns` is words of the form mnemonic:type.
  ExportTable(std::string_view name, int place, std::string_view columns);

  void begin_row() { text_ += "<row>"; }
  void end_row() { text_ += "</row>\n"; }
  void none() { text_ += "<sentinel/>"; }
  void text(std::string_view type, std::string_view value, std::string_view label = {});
  void number(std::string_view type, std::int64_t value) { text(type, std::to_string(value)); }
  void time(std::string_view type, Nanos value);
  void span(Interval value);
  // Two of one type with the same `identity` are the same value. `write_inside` is called only for the first.
  void element(std::string_view type, std::string_view identity, std::string_view attributes,
               const std::function<void()>& write_inside);

  std::pair<std::string, std::string> finish() && {
    return {std::move(name_), std::move(text_) + "</node></trace-query-result>\n"};
  }

 private:
  std::string name_;
  std::string text_;
  std::unordered_map<std::string, std::size_t> ids_;
};

}  // namespace frameowl::sim
