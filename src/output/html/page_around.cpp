#include "output/html/page_around.h"

#include <boost/algorithm/string/replace.hpp>

#include "base/privacy.h"
#include "base/text.h"
#include "catalog/language.h"
#include "json/both_languages.h"
#include "output/html/catalog_json.h"
#include "output/html/report_page.h"

namespace frameowl::html {
namespace {

// Where the JSON string that begins at `quote` has its last quote.
std::size_t end_of_string(std::string_view json, std::size_t quote) {
  std::size_t at = quote + 1;
  while (at < json.size() && json[at] != '"') at += json[at] == '\\' ? 2 : 1;
  return std::min(at, json.size());
}

// With each text fit for others to read, and for a script element to hold.
void append_data(std::string& html, std::string_view data, const Strangers& strangers) {
  for (std::size_t quote = 0; (quote = data.find('"')) != kNotFound;) {
    const std::size_t end = end_of_string(data, quote);
    const std::string_view text = data.substr(quote + 1, end - quote - 1);
    // The page needs its names of fields and its pictures as they are.
    const bool stays = data.substr(end).starts_with("\":") || text.starts_with("data:image/");
    std::string shown = stays ? std::string(text) : strangers.hidden_in(for_others(text));
    // Only "<" can end a script element, and JSON has it only inside strings.
    if (contains(shown, "<")) boost::algorithm::replace_all(shown, "<", "\\u003c");
    html.append(data.substr(0, quote + 1)).append(shown) += '"';
    data.remove_prefix(std::min(end + 1, data.size()));
  }
  html += data;
}

}  // namespace

std::string page_around(const std::function<Json()>& page, const Strangers& strangers) {
  const BothLanguages languages;
  Json data{{"version", FRAMEOWL_VERSION}, {"catalog", catalog_json()}, {"page", page()}};
  data.set("words", languages.table());

  std::string html(kPageBeforeData);
  html += R"(<script type="application/json" lang=")";
  html += catalog::language() == catalog::Language::kChinese ? "zh" : "en";
  html += R"(" id="data">)";
  append_data(html, data.text(), strangers);
  return html.append("</script>").append(kPageAfterData);
}

}  // namespace frameowl::html
