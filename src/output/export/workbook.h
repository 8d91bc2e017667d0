#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "base/measured.h"
#include "catalog/language.h"
#include "os/temporary_folder.h"
#include "output/export/export.h"

struct lxw_workbook;
struct lxw_worksheet;
struct lxw_format;

namespace frameowl::exports {

// An XLSX file, written a sheet and a row at a time. Text is never taken for a formula.
class Workbook {
 public:
  Workbook();
  Workbook(const Workbook&) = delete;
  Workbook& operator=(const Workbook&) = delete;
  ~Workbook();

  // A table keeps its first row and column in view.
  void add_sheet(const char* name, double first_width, double other_widths, bool is_table);
  Workbook& add_row(bool is_heading = false);
  Workbook& operator<<(std::string_view text);
  // In the reader's language.
  Workbook& words(const Message& message) { return *this << catalog::spelled(message); }
  // What is missing leaves the cell empty.
  Workbook& operator<<(const Measured& value);
  void finish(const Sink& sink);

 private:
  // The library writes only to a file.
  TemporaryFolder folder_;
  std::string path_ = folder_.path("export.xlsx");
  lxw_workbook* book_ = nullptr;
  lxw_worksheet* sheet_ = nullptr;
  lxw_format* bold_ = nullptr;
  lxw_format* style_ = nullptr;
  std::uint32_t rows_ = 0;
  std::uint16_t column_ = 0;
};

}  // namespace frameowl::exports
