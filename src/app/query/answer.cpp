#include "app/query/answer.h"

#include <algorithm>
#include <cmath>

#include "base/utf8.h"
#include "catalog/language.h"
#include "output/table/csv_row.h"
#include "output/terminal/terminal_text.h"
#include "query/schema.h"

namespace frameowl::query {
namespace {

std::string text_of(const Cell& cell) {
  if (const auto text = cell.text()) return printable(*text);
  if (cell.integer() != nullptr) return std::to_string(*cell.integer());
  return cell.real() != nullptr ? fmt::format("{:.15g}", *cell.real()) : "NULL";
}

Json json_of(const Cell& cell, bool for_browser) {
  constexpr std::int64_t kLargestExact = std::int64_t{1} << 53;
  if (const std::int64_t* const integer = cell.integer()) {
    const bool is_exact = *integer >= -kLargestExact && *integer <= kLargestExact;
    return is_exact || !for_browser ? Json(*integer) : Json(std::to_string(*integer));
  }
  if (cell.real() == nullptr) return cell.text();
  // 2.0 stays a real number for whoever reads the column's type from its values.
  const Json real = *cell.real();
  return real.text().find_first_of(".en") == std::string::npos ? Json::raw(real.text() + ".0") : real;
}

}  // namespace

Answer::Answer(Database& database, std::string_view sql, Forms forms, std::function<bool()> should_stop)
    : forms_(forms) {
  caveats_ = database.run(
      sql, {[this](const std::vector<std::string>& names) { take_columns(names); },
            [this](std::span<const Cell> cells) { return take_row(cells); }, std::move(should_stop)});
}

void Answer::take_columns(const std::vector<std::string>& names) {
  columns_ = names;
  holds_text_.resize(names.size());
  CsvRow heading(csv_);
  for (const std::string& name : names) heading << name;
}

bool Answer::take_row(std::span<const Cell> cells) {
  if (row_count_ == forms_.most_rows || rows_.text().size() > forms_.most_json_bytes) {
    is_cut_ = true;
    return false;
  }
  ++row_count_;
  const auto cut_json = [&](const Cell& cell) {
    const std::size_t longest = forms_.most_json_bytes / 2 / cells.size();
    if (cell.text().value_or("").size() <= longest) return json_of(cell, forms_.for_browser);
    is_cut_ = true;
    return Json(std::string(cell.text()->substr(0, longest)) + "…");
  };
  if (forms_.json) rows_.push(Json::array_of(cells, cut_json));
  for (std::size_t column = 0; forms_.table && column < cells.size(); ++column) {
    texts_.push_back(text_of(cells[column]));
    if (cells[column].text()) holds_text_[column] = true;
  }
  if (!forms_.csv) return true;
  CsvRow row(csv_);
  for (const Cell& cell : cells) {
    if (cell.integer() != nullptr) {
      row << *cell.integer();
    } else if (cell.real() != nullptr) {
      row << Measured(*cell.real());
    } else {
      row << cell.text().value_or("");
    }
  }
  return true;
}

std::string Answer::table() const {
  // One long name must not push every row's other columns off the screen.
  constexpr std::size_t kWidestPadding = 70;
  if (columns_.empty()) return {};
  std::vector<std::string> heading;
  std::vector<std::size_t> widths;
  widths.reserve(columns_.size());
  for (const std::string& name : columns_)
    widths.push_back(display_width(heading.emplace_back(printable(name))));
  for (std::size_t at = 0; at < texts_.size(); ++at) {
    std::size_t& width = widths[at % widths.size()];
    width = std::max(width, std::min(display_width(texts_[at]), kWidestPadding));
  }
  std::string out;
  const auto add_line = [&](const std::string* cells) {
    for (std::size_t column = 0; column < widths.size(); ++column) {
      const std::string room(widths[column] - std::min(widths[column], display_width(cells[column])), ' ');
      const bool is_last = column + 1 == widths.size();
      out += holds_text_[column] ? cells[column] + (is_last ? "" : room) : room + cells[column];
      out += is_last ? "\n" : "  ";
    }
  };
  add_line(heading.data());
  for (std::size_t at = 0; at < texts_.size(); at += widths.size()) add_line(&texts_[at]);
  return row_count_ == 0 ? out + catalog::spelled(say("No rows.")) + '\n' : out;
}

Json Answer::json() const {
  return {{"columns", Json::array_of(columns_)},
          {"rows", rows_},
          {"cut", is_cut_},
          {"simulated", caveats_.simulated},
          {"complete", caveats_.complete},
          {"notes", Json::array_of(caveats_.notes)}};
}

std::string schema_text(std::string_view only) {
  TerminalText text(false);
  for (const TableInfo& table : schema()) {
    if (!only.empty() && only != table.name) continue;
    text.line("", table.name);
    text.line("  ", table.about());
    text.line("  ", say_joined({table.columns.begin(), table.columns.end()}));
  }
  return text.take();
}

Json schema_json() {
  const auto table_json = [](const TableInfo& table) {
    return Json{{"name", table.name}, {"about", table.about()}, {"columns", Json::array_of(table.columns)}};
  };
  const auto example_json = [](const catalog::Entry& example) {
    return Json{{"name", example.words("title")}, {"sql", example.text("sql")}};
  };
  return {{"tables", Json::array_of(schema(), table_json)},
          {"examples", Json::array_of(examples(), example_json)}};
}

}  // namespace frameowl::query
