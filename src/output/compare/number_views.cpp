#include "output/compare/number_views.h"

#include <fmt/format.h>

#include "base/error.h"
#include "catalog/language.h"
#include "json/schema.h"

namespace frameowl::compare {
namespace {

std::string tolerance_text(const Number& number) {
  const auto [absolute, relative] = number.tolerance;
  const std::string amount = absolute > 0 ? Quantity(number.unit, absolute).with_unit(absolute) : "";
  const std::string share = relative > 0 ? fmt::format("{:g}%", 100 * relative) : "";
  return amount.empty() || share.empty() ? amount + share : amount + ", " + share;
}

Message direction_text(Better better) {
  if (better == Better::kNeither) return {};
  return better == Better::kLower ? say("lower") : say("higher");
}

}  // namespace

Json number_json(const Number& number) {
  const Json better =
      number.better == Better::kNeither ? Json() : Json(number.better == Better::kLower ? "lower" : "higher");
  Json json = {{"id", number.id}, {"unit", number.unit}, {"better", better}};
  if (const Message title = number.title(); !title.empty())
    json.set("title", title.english()).set("title_zh", catalog::spelled(title, catalog::Language::kChinese));
  return json;
}

std::vector<Number> select_numbers(const std::string& pattern) {
  std::vector<Number> numbers = catalog::numbers();
  std::erase_if(numbers, [&](const Number& number) {
    return !pattern.empty() && !matches(pattern, number.id) && !matches(number.id, pattern);
  });
  if (!numbers.empty()) return numbers;
  throw Error(Error::Kind::kUsage, say("no number matches \"{}\"", pattern),
              say("`frameowl metrics --numbers` lists them."));
}

Page page_of(const std::vector<Number>& numbers) {
  Page::Table table = {"lllll", {say("Name"), say("Unit"), say("Better"), say("Tolerance"), say("Meaning")}};
  for (const Number& number : numbers) {
    table.rows.push_back({{number.id, number.unit, direction_text(number.better), tolerance_text(number),
                           say("{}: {}", number.title(), number.entry->words("tells"))}});
  }
  Page page;
  page.table(std::move(table));
  return page;
}

std::string to_markdown(const std::vector<Number>& numbers) {
  std::string text =
      "\n| Name | Unit | Better | Tolerance | Sources | Meaning |\n|---|---|---|---|---|---|\n";
  for (const Number& number : numbers) {
    text +=
        fmt::format("| `{}` | {} | {} | {} | {} | {}. {} |\n", number.id, number.unit,
                    direction_text(number.better), tolerance_text(number), fmt::join(number.sources(), ", "),
                    number.entry->words("title", "`*`"), number.entry->words("tells"));
  }
  return text;
}

Json to_json(const std::vector<Number>& numbers) {
  const auto whole = [](const Number& number) {
    return number_json(number)
        .set("tells", number.entry->words("tells"))
        .set("tolerance",
             Json{{"absolute", number.tolerance.absolute}, {"relative", number.tolerance.relative}})
        .set("sources", Json::array_of(number.sources()));
  };
  return {{"schema", kJsonSchema}, {"numbers", Json::array_of(numbers, whole)}};
}

}  // namespace frameowl::compare
