#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "app/library/item.h"
#include "base/any_case.h"

namespace frameowl::library {

// Chooses items by what a list shows of them, in any letter case.
class Search {
 public:
  // Each word must be in the name, app, build, device, a tag or the notes. One that reads KEY=VALUE must be a
  // whole tag, as must `tag` unless it is empty.
  Search(std::string_view words, std::string_view tag);

  bool finds(const Item& item) const;

 private:
  std::vector<AnyCase> words_;
  std::vector<AnyCase> tags_;
};

}  // namespace frameowl::library
