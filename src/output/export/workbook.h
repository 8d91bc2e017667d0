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

  struct Layout {
    double first_width = 0;
    double other_widths = 0;
    // It keeps its first row and column in view, and on each printed page.
    bool is_table = false;
    // It is read and printed by people: a page wide, with wrapped text and numbers to two decimals.
    bool is_report = false;
  };
  void add_sheet(const Message& name, const Layout& layout);
  Workbook& add_row(bool is_heading = false);
  Workbook& operator<<(std::string_view text);
  // In the reader's language.
  Workbook& words(const Message& message) { return *this << catalog::spelled(message); }
  // What is missing leaves the cell empty.
  Workbook& operator<<(const Measured& value);
  // A sentence across the page, on a row of its own.
  void add_line(const Message& sentence, bool is_heading = false);
  void finish(const Sink& sink);

 private:
  // The library writes only to a file.
  TemporaryFolder folder_;
  std::string path_ = folder_.path("export.xlsx");
  lxw_workbook* book_ = nullptr;
  lxw_worksheet* sheet_ = nullptr;
  lxw_format* bold_ = nullptr;
  lxw_format* heading_ = nullptr;
  lxw_format* text_ = nullptr;
  lxw_format* decimals_ = nullptr;
  lxw_format* whole_ = nullptr;
  bool is_report_ = false;
  bool in_heading_ = false;
  std::uint32_t rows_ = 0;
  std::uint16_t column_ = 0;
};

}  // namespace frameowl::exports
