#include "output/html/catalog_json.h"

#include "analysis/result/cause.h"
#include "catalog/formats.h"
#include "catalog/numbers.h"

namespace frameowl::html {
namespace {

template <class Kind>
Json cause_entry(Kind kind) {
  const CauseInfo& info = info_of(kind);
  return {{"id", info.id}, {"title", info.title}, {"usual_fix", info.usual_fix}, {"colour", info.colour}};
}

Json texts_by_id(const catalog::Table& table) {
  Json texts = Json::object();
  for (const catalog::Entry& entry : table.all()) texts.set(entry.id, entry.words("text"));
  return texts;
}

}  // namespace

Json catalog_json() {
  static const catalog::Table reasons("reasons");
  static const catalog::Table sources("sources");
  static const catalog::Table marks("marks");
  Json numbers = Json::object();
  Json units = Json::object();
  for (const catalog::Number& number : catalog::numbers()) {
    if (number.id.find('*') != std::string::npos) continue;
    numbers.set(number.id, number.title());
    units.set(number.id, number.unit);
  }
  const auto title = [](const catalog::Entry& format) { return format.words("title").capitalized(); };
  Json titles = Json::object();
  for (const catalog::Entry& format : catalog::formats().all()) titles.set(format.id, title(format));
  return {{"causes", Json::array_of(all_causes(), cause_entry<Cause>)},
          {"phases", Json::array_of(all_ui_phases(), cause_entry<UiPhase>)},
          {"reasons", texts_by_id(reasons)},
          {"sources", texts_by_id(sources)},
          {"marks", texts_by_id(marks)},
          {"formats", Json::array_of(catalog::formats().all(), title)},
          {"format_titles", titles},
          {"numbers", numbers},
          {"units", units}};
}

}  // namespace frameowl::html
