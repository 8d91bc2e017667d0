#pragma once

#include <string_view>

#include "analysis/result/finding.h"
#include "catalog/entry.h"
#include "model/run.h"

namespace frameowl::findings {

// The catalog's entries, in the order in which findings are listed.
const catalog::Table& kinds();
// Most kinds are about Android's threads, and say nothing of an iPhone's.
bool applies_to(const Run& run, const catalog::Entry& kind);

// One kind of finding, with its words.
class Kind {
 public:
  explicit Kind(std::string_view id) : entry_(kinds().at(id)) {}

  template <class... Values>
  Message words(std::string_view key, const Values&... values) const {
    return entry_.words(key, values...);
  }
  template <class... Values>
  Message observed(const Values&... values) const {
    return words("observation", values...);
  }

  // Gives what was measured its id, its owner and the words that it still lacks.
  Finding make(Finding measured) const;

 private:
  const catalog::Entry& entry_;
};

}  // namespace frameowl::findings
