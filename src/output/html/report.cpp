#include "output/html/report.h"

#include <boost/algorithm/string/replace.hpp>

#include "base/privacy.h"
#include "base/text.h"
#include "output/html/page_around.h"
#include "output/html/report_page.h"

namespace frameowl::html {

namespace {

// Where the JSON string that begins at `quote` has its last quote.
std::size_t end_of_string(std::string_view json, std::size_t quote) {
  std::size_t at = quote + 1;
  while (at < json.size() && json[at] != '"') at += json[at] == '\\' ? 2 : 1;
  return std::min(at, json.size());
}

}  // namespace

std::string page_around(std::string_view data) {
  std::string page(kPageBeforeData);
  for (std::size_t quote = 0; (quote = data.find('"')) != kNotFound;) {
    const std::size_t end = end_of_string(data, quote);
    const std::string_view text = data.substr(quote + 1, end - quote - 1);
    // The page needs its names of fields and its pictures as they are.
    const bool stays = data.substr(end).starts_with("\":") || text.starts_with("data:image/");
    std::string shown = stays ? std::string(text) : for_others(text);
    // Only "<" can end a script element, and JSON has it only inside strings.
    if (contains(shown, "<")) boost::algorithm::replace_all(shown, "<", "\\u003c");
    page.append(data.substr(0, quote + 1)).append(shown) += '"';
    data.remove_prefix(std::min(end + 1, data.size()));
  }
  return page.append(data).append(kPageAfterData);
}

std::string report(const Run& trace, const Analysis& analysis, const ReportOptions& options) {
  return page_around(report_data(trace, analysis, options));
}

}  // namespace frameowl::html
