#pragma once

#include <span>
#include <string>
#include <vector>

#include "json/json.h"
#include "query/database.h"

namespace frameowl::query {

// Collects a query's rows in the forms that are asked for, as they come.
class Answer {
 public:
  struct Forms {
    bool table = false;
    bool csv = false;
    bool json = false;
    // Past either, the rest is left out. One row's texts are cut to half of the bytes.
    std::size_t most_rows = SIZE_MAX;
    std::size_t most_json_bytes = SIZE_MAX;
    // Integers that a browser would round are given as text.
    bool for_browser = false;
  };

  Answer(Database& database, std::string_view sql, Forms forms, std::function<bool()> should_stop = {});

  const std::vector<Message>& notes() const { return caveats_.notes; }
  std::string table() const;
  const std::string& csv() const { return csv_; }
  // The schema QueryResult of the API.
  Json json() const;

 private:
  void take_columns(const std::vector<std::string>& names);
  bool take_row(std::span<const Cell> cells);

  Forms forms_;
  Caveats caveats_;
  std::vector<std::string> columns_;
  std::size_t row_count_ = 0;
  bool is_cut_ = false;
  // Row after row.
  std::vector<std::string> texts_;
  std::vector<bool> holds_text_;
  std::string csv_;
  Json rows_ = Json::array();
};

// Each table with its columns, or only the one of that name.
std::string schema_text(std::string_view only);
Json schema_json();

}  // namespace frameowl::query
