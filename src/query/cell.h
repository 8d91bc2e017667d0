#pragma once

#include <concepts>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>

#include "base/measured.h"

namespace frameowl::query {

// One value of SQL. What was not measured is NULL, and so is an empty text.
class Cell {
 public:
  Cell() = default;
  template <std::integral Integer>
  Cell(Integer value) : value_(static_cast<std::int64_t>(value)) {}
  Cell(double value) : value_(value) {}
  // The text outlives the cell.
  Cell(std::string_view text) {
    if (!text.empty()) value_ = text;
  }
  Cell(const char* literal) : Cell(std::string_view(literal)) {}
  Cell(const std::string& text) : Cell(std::string_view(text)) {}
  Cell(std::string&& text) {
    if (!text.empty()) value_ = std::move(text);
  }
  Cell(const Measured& value) : Cell(value ? Cell(*value) : Cell()) {}
  template <class Value>
  Cell(const std::optional<Value>& value) : Cell(value ? Cell(*value) : Cell()) {}
  // Keeps an empty text, as a query can make one.
  static Cell of_text(std::string_view text) {
    Cell cell;
    cell.value_ = text;
    return cell;
  }

  bool is_null() const { return value_.index() == 0; }
  const std::int64_t* integer() const { return std::get_if<std::int64_t>(&value_); }
  const double* real() const { return std::get_if<double>(&value_); }
  std::optional<double> number() const {
    if (integer() != nullptr) return static_cast<double>(*integer());
    return real() != nullptr ? std::optional(*real()) : std::nullopt;
  }
  bool owns_text() const { return std::holds_alternative<std::string>(value_); }
  std::optional<std::string_view> text() const {
    if (const auto* const view = std::get_if<std::string_view>(&value_)) return *view;
    return owns_text() ? std::optional<std::string_view>(std::get<std::string>(value_)) : std::nullopt;
  }

 private:
  std::variant<std::monostate, std::int64_t, double, std::string_view, std::string> value_;
};

}  // namespace frameowl::query
