#include "output/compare/page.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <span>

#include "base/privacy.h"
#include "base/utf8.h"
#include "catalog/language.h"
#include "catalog/unit_words.h"

namespace frameowl::compare {
namespace {

// The last column is free text, which wraps under itself.
void print_table(const Page::Table& table, TerminalText& out) {
  std::vector<Page::Row> rows = {{table.headings, Page::Style::kHeading}};
  rows.insert(rows.end(), table.rows.begin(), table.rows.end());
  std::vector<std::size_t> widths(table.headings.size() - 1);
  for (const Page::Row& row : rows) {
    for (std::size_t column = 0; column < widths.size(); ++column)
      widths[column] = std::max(widths[column], display_width(left_aligned(row.cells[column], 0)));
  }
  for (const Page::Row& row : rows) {
    std::string lead;
    for (std::size_t column = 0; column < widths.size(); ++column) {
      const auto aligned = table.alignment[column] == 'r' ? right_aligned : left_aligned;
      lead += aligned(row.cells[column], widths[column]) + "  ";
    }
    if (row.cells.back().empty()) lead.erase(lead.find_last_not_of(' ') + 1);
    out.line(lead, row.cells.back(), row.style);
  }
}

// Names from a trace must stay text: no markup, and no mention that would notify somebody.
std::string escaped(const Message& text) {
  std::string result;
  for (const char c : printable(for_others(catalog::spelled(text)), ' ')) {
    if (std::string_view("\\`*_[]<>|&~$#!").find(c) != std::string_view::npos) result += '\\';
    result += c;
    if (c == '@') result += "&#8203;";
  }
  return result;
}

std::string markdown_of(const Page::Table& table) {
  const auto line = [](const Page::Row& row) {
    std::string text = "|";
    for (const Message& cell : row.cells) {
      const bool stands_out = row.style == Page::Style::kBad && !cell.empty();
      text += fmt::format(" {0}{1}{0} |", stands_out ? "**" : "", escaped(cell));
    }
    return text + '\n';
  };
  std::string text = line({table.headings}) + '|';
  for (const char side : table.alignment) text += side == 'r' ? "--:|" : "---|";
  text += '\n';
  for (const Page::Row& row : table.rows) text += line(row);
  return table.folded ? fmt::format("<details><summary>{}</summary>\n\n{}\n</details>\n",
                                    escaped(table.headings.front()), text)
                      : text;
}

}  // namespace

void Page::heading(Message text, Style style) { blocks_.push_back({std::move(text), style, true}); }

void Page::paragraph(Message text, Style style) { blocks_.push_back({std::move(text), style}); }

void Page::table(Table table) {
  if (!table.rows.empty()) blocks_.push_back({.table = std::move(table)});
}

std::string Page::text(bool colour) const {
  TerminalText out(colour);
  bool follows_table = false;
  for (const Block& block : blocks_) {
    if (!block.table.rows.empty()) {
      if (&block != blocks_.data()) out.blank_line();
      print_table(block.table, out);
    } else {
      if (follows_table || (block.is_heading && &block != blocks_.data())) out.blank_line();
      out.line("", block.text, block.style);
    }
    follows_table = !block.table.rows.empty();
  }
  out.blank_line();
  for (const Block& block : std::span(blocks_).first(repeated_)) out.line("", block.text, block.style);
  return out.take();
}

std::string Page::markdown() const {
  std::string text;
  for (const Block& block : blocks_) {
    const char* const lead = !block.is_heading ? "" : text.empty() ? "### " : "#### ";
    if (!text.empty()) text += '\n';
    text += block.table.rows.empty() ? fmt::format("{}{}\n", lead, escaped(block.text))
                                     : markdown_of(block.table);
  }
  return text;
}

std::string exact_number(double value) {
  std::string text = fmt::format("{:.6f}", std::abs(value) < 5e-7 ? 0 : value);
  text.erase(text.find_last_not_of('0') + 1);
  if (text.ends_with('.')) text.pop_back();
  return text;
}

Quantity::Quantity(std::string_view of_unit, double scale) : unit(of_unit == "count" ? "" : of_unit) {
  if (unit.starts_with("1/")) unit.erase(0, 1);
  if ((unit != "B" && unit != "B/s") || std::abs(scale) < 1 << 10) return;
  const bool is_large = std::abs(scale) >= 1 << 20;
  divisor = is_large ? 1 << 20 : 1 << 10;
  unit.insert(0, is_large ? "Mi" : "Ki");
}

std::string Quantity::number(double value) const {
  const double shown = value / divisor;
  if (std::abs(shown) >= 1e15) return fmt::format("{:.2g}", shown);
  if (std::abs(shown) < 0.1) return exact_number(std::round(1000 * shown) / 1000);
  const bool is_whole = shown == std::round(shown) || std::abs(shown) >= 100;
  return fmt::format("{:.{}f}", shown, is_whole ? 0 : std::abs(shown) >= 10 ? 1 : 2);
}

std::string Quantity::with_sign(double value) const {
  const std::string text = number(value);
  return value > 0 && text != "0" ? "+" + text : text;
}

std::string Quantity::with_unit(double value) const {
  return fmt::format("{}{}{}", number(value), unit.empty() || unit == "%" || unit.starts_with('/') ? "" : " ",
                     catalog::spelled(catalog::unit_words(unit)));
}

}  // namespace frameowl::compare
