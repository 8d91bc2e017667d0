#include "output/export/workbook.h"

#include <fmt/core.h>
#include <xlsxwriter.h>

#include <cmath>
#include <vector>

#include "base/error.h"
#include "base/privacy.h"
#include "base/utf8.h"
#include "catalog/library_fault.h"
#include "os/input_file.h"

namespace frameowl::exports {
namespace {

constexpr std::size_t kMaxCellLength = 32767;

std::string cell_text(std::string_view text) {
  return valid_utf8(for_others(text).substr(0, kMaxCellLength));
}

void check(lxw_error status) {
  if (status == LXW_NO_ERROR) return;
  if (status == LXW_ERROR_WORKSHEET_INDEX_OUT_OF_RANGE) {
    throw Error(Error::Kind::kUsage,
                say("the recording has more than a sheet's 1,048,576 rows or 16,384 columns"),
                say("Export it as CSV or JSONL."));
  }
  throw Error(Error::Kind::kOutput,
              say("cannot make the workbook: {}", catalog::library_fault("xlsx", lxw_strerror(status))),
              say("Check that the folder for temporary files has room."));
}

}  // namespace

Workbook::Workbook() {
  lxw_workbook_options options{};
  options.constant_memory = LXW_TRUE;
  // Its own choice on Windows may be a folder that this user cannot write.
  options.tmpdir = const_cast<char*>(folder_.path().c_str());
  book_ = workbook_new_opt(path_.c_str(), &options);
  bold_ = workbook_add_format(book_);
  format_set_bold(bold_);
  format_set_text_wrap(bold_);

  heading_ = workbook_add_format(book_);
  format_set_bold(heading_);
  format_set_text_wrap(heading_);
  format_set_bg_color(heading_, 0xEEEDFB);
  format_set_align(heading_, LXW_ALIGN_CENTER);

  text_ = workbook_add_format(book_);
  format_set_text_wrap(text_);
  format_set_indent(text_, 1);

  decimals_ = workbook_add_format(book_);
  format_set_num_format(decimals_, "#,##0.00");
  whole_ = workbook_add_format(book_);
  format_set_num_format(whole_, "#,##0");
  for (lxw_format* const format : {bold_, heading_, text_, decimals_, whole_})
    format_set_align(format, LXW_ALIGN_VERTICAL_CENTER);
}

Workbook::~Workbook() {
  if (book_ != nullptr) workbook_close(book_);
}

void Workbook::add_sheet(const Message& name, const Layout& layout) {
  constexpr std::uint8_t kA4 = 9;
  sheet_ = workbook_add_worksheet(book_, catalog::spelled(name).c_str());
  if (sheet_ == nullptr) check(LXW_ERROR_CREATING_TMPFILE);
  rows_ = 0;
  is_report_ = layout.is_report;
  worksheet_set_column(sheet_, 0, 0, layout.first_width, nullptr);
  worksheet_set_column(sheet_, 1, LXW_COL_MAX - 1, layout.other_widths, nullptr);
  worksheet_set_paper(sheet_, kA4);
  worksheet_set_landscape(sheet_);
  worksheet_set_footer(sheet_, "&L&A&R&P / &N");
  if (layout.is_report) worksheet_fit_to_pages(sheet_, 1, 0);
  if (!layout.is_table) return;
  worksheet_freeze_panes(sheet_, 1, 1);
  worksheet_repeat_rows(sheet_, 0, 0);
  worksheet_repeat_columns(sheet_, 0, 0);
}

// A spreadsheet does not fit a row of merged cells to its text.
void Workbook::add_line(const Message& sentence, bool is_heading) {
  constexpr std::uint16_t kLastColumn = 7;
  constexpr std::size_t kBytesOfALine = 105;
  const std::string text = cell_text(catalog::spelled(sentence));
  const std::size_t lines = 1 + text.size() / kBytesOfALine;
  add_row();
  worksheet_set_row(sheet_, rows_ - 1, LXW_DEF_ROW_HEIGHT * static_cast<double>(lines), nullptr);
  check(worksheet_merge_range(sheet_, rows_ - 1, 0, rows_ - 1, kLastColumn, text.c_str(),
                              is_heading ? bold_ : text_));
}

Workbook& Workbook::add_row(bool is_heading) {
  ++rows_;
  column_ = 0;
  in_heading_ = is_heading;
  return *this;
}

Workbook& Workbook::operator<<(std::string_view text) {
  const std::string valid = cell_text(text);
  lxw_format* const style = in_heading_ ? heading_ : is_report_ ? text_ : nullptr;
  if (!valid.empty()) check(worksheet_write_string(sheet_, rows_ - 1, column_, valid.c_str(), style));
  ++column_;
  return *this;
}

Workbook& Workbook::operator<<(const Measured& value) {
  if (value) {
    lxw_format* const style = !is_report_ ? nullptr : *value == std::round(*value) ? whole_ : decimals_;
    check(worksheet_write_number(sheet_, rows_ - 1, column_, *value, style));
  }
  ++column_;
  return *this;
}

void Workbook::finish(const Sink& sink) {
  check(workbook_close(std::exchange(book_, nullptr)));
  const auto file = open_file(path_);
  std::vector<char> buffer(1 << 16);
  while (const std::size_t count = file->read(buffer)) sink({buffer.data(), count});
}

}  // namespace frameowl::exports
