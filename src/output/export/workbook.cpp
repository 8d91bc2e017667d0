#include "output/export/workbook.h"

#include <fmt/core.h>
#include <xlsxwriter.h>

#include <vector>

#include "base/error.h"
#include "base/privacy.h"
#include "base/utf8.h"
#include "os/input_file.h"

namespace frameowl::exports {
namespace {

constexpr std::size_t kMaxCellLength = 32767;

void check(lxw_error status) {
  if (status == LXW_NO_ERROR) return;
  if (status == LXW_ERROR_WORKSHEET_INDEX_OUT_OF_RANGE) {
    throw Error(Error::Kind::kUsage,
                say("the recording has more than a sheet's 1,048,576 rows or 16,384 columns"),
                say("Export it as CSV or JSONL."));
  }
  throw Error(Error::Kind::kOutput, say("cannot make the workbook: {}", lxw_strerror(status)),
              say("Check that the folder for temporary files has room."));
}

}  // namespace

Workbook::Workbook() {
  lxw_workbook_options options{};
  options.constant_memory = LXW_TRUE;
  book_ = workbook_new_opt(path_.c_str(), &options);
  bold_ = workbook_add_format(book_);
  format_set_bold(bold_);
}

Workbook::~Workbook() {
  if (book_ != nullptr) workbook_close(book_);
}

void Workbook::add_sheet(const char* name, double first_width, double other_widths, bool is_table) {
  sheet_ = workbook_add_worksheet(book_, name);
  if (sheet_ == nullptr) check(LXW_ERROR_CREATING_TMPFILE);
  rows_ = 0;
  worksheet_set_column(sheet_, 0, 0, first_width, nullptr);
  worksheet_set_column(sheet_, 1, LXW_COL_MAX - 1, other_widths, nullptr);
  if (is_table) worksheet_freeze_panes(sheet_, 1, 1);
}

Workbook& Workbook::add_row(bool is_heading) {
  ++rows_;
  column_ = 0;
  style_ = is_heading ? bold_ : nullptr;
  return *this;
}

Workbook& Workbook::operator<<(std::string_view text) {
  const std::string valid = valid_utf8(for_others(text).substr(0, kMaxCellLength));
  if (!valid.empty()) check(worksheet_write_string(sheet_, rows_ - 1, column_, valid.c_str(), style_));
  ++column_;
  return *this;
}

Workbook& Workbook::operator<<(const Measured& value) {
  if (value) check(worksheet_write_number(sheet_, rows_ - 1, column_, *value, style_));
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
