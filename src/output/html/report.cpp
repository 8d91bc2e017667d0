#include "output/html/report.h"

#include "output/html/page_around.h"
#include "output/html/report_page.h"

namespace frameowl::html {

std::string page_around(std::string_view data) {
  std::string page(kPageBeforeData);
  for (const char c : data) {
    // Only "<" can end a script element, and JSON has it only inside strings.
    if (c == '<') {
      page += "\\u003c";
    } else {
      page += c;
    }
  }
  page += kPageAfterData;
  return page;
}

std::string report(const Run& trace, const Analysis& analysis, const ReportOptions& options) {
  return page_around(report_data(trace, analysis, options));
}

}  // namespace frameowl::html
