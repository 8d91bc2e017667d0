#include "views/html/report.h"

#include "views/html/report_page.h"

namespace frameowl::html {

std::string report(const Trace& trace, const Analysis& analysis, const ReportOptions& options) {
  std::string page(kPageBeforeData);
  for (const char c : report_data(trace, analysis, options)) {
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

}  // namespace frameowl::html
