#pragma once

#include <string>
#include <vector>

#include "gate/compare/numbers.h"
#include "json/json.h"
#include "output/compare/page.h"

// The catalog's numbers, for `frameowl metrics` and the manual.
namespace frameowl::compare {

// {id, unit, better}, with {title, title_zh} if it has words.
Json number_json(const Number& number);

// Those whose id fits the glob, or stands for that name; all for an empty one. Throws if there is none.
std::vector<Number> select_numbers(const std::string& pattern);

Page page_of(const std::vector<Number>& numbers);
std::string to_markdown(const std::vector<Number>& numbers);
Json to_json(const std::vector<Number>& numbers);

}  // namespace frameowl::compare
