#pragma once

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "base/error.h"
#include "import/open_run.h"
#include "query/database.h"
#include "tests/support/files.h"

namespace frameowl::test {

using Rows = std::vector<std::string>;

// Each row as "a|b|NULL".
inline Rows rows_of(query::Database& database, const std::string& sql) {
  Rows rows;
  const auto add = [&](std::span<const query::Cell> cells) {
    std::vector<std::string> texts;
    for (const query::Cell& cell : cells) {
      texts.push_back(cell.integer() != nullptr ? std::to_string(*cell.integer())
                      : cell.real() != nullptr  ? fmt::format("{}", *cell.real())
                                                : std::string(cell.text().value_or("NULL")));
    }
    rows.push_back(fmt::format("{}", fmt::join(texts, "|")));
    return true;
  };
  database.run(sql, {[](const std::vector<std::string>& /*columns*/) {}, add});
  return rows;
}

inline std::string error_of(query::Database& database, const std::string& sql) {
  try {
    rows_of(database, sql);
  } catch (const Error& error) {
    return fmt::format("{}. {}", error.cause(), error.next_step());
  }
  return "no error";
}

inline std::string example_path() { return source_path("examples/scroll.perfetto-trace"); }

inline const Run& example_run() {
  static const Run run = open_run(example_path(), 1);
  return run;
}

}  // namespace frameowl::test
