#pragma once

#include <map>
#include <string>
#include <utility>

#include "json/json.h"

namespace frameowl {

// For a reader whose language is not known yet. While it lives, a Message that this thread makes a Json of is
// written as {"$": PLACE}, a place in its table, unless it is the same in both languages.
class BothLanguages {
 public:
  BothLanguages();
  ~BothLanguages();
  BothLanguages(const BothLanguages&) = delete;
  BothLanguages& operator=(const BothLanguages&) = delete;

  // [[ENGLISH, CHINESE], ...]
  const Json& table() const { return table_; }

  // In both languages if this thread has an instance, else in that of its reader.
  static Json json_of(const Message& words);
  // For words that are written several times: spells them now, unless both languages are wanted.
  static Message settled(const Message& words);

 private:
  BothLanguages* outer_;
  std::map<std::pair<std::string, std::string>, std::size_t> places_;
  Json table_ = Json::array();
};

}  // namespace frameowl
