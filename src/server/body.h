#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/units.h"
#include "model/raw_value.h"
#include "server/http.h"

namespace frameowl::server {

// A request's JSON object. Each getter is empty for a field that is absent or null, and refuses one of
// another kind.
class Body {
 public:
  static constexpr std::size_t kLongestName = 200;

  // Refuses a field that is not among `known`, so that a misspelt one is not ignored.
  Body(const Request& request, std::initializer_list<std::string_view> known);

  // Lengths are in characters.
  std::optional<std::string> text(std::string_view name, std::size_t longest = kLongestName) const;
  std::string required_text(std::string_view name, std::size_t longest = kLongestName) const;
  std::optional<std::vector<std::string>> texts(std::string_view name, std::size_t most) const;
  std::map<std::string, std::string> named_texts(std::string_view name, std::size_t most) const;
  std::optional<double> number(std::string_view name, double least, double most) const;
  std::optional<Nanos> seconds(std::string_view name, double least, double most) const;
  bool flag(std::string_view name) const;

  const RawValue& fields() const { return fields_; }

 private:
  RawValue fields_;
};

}  // namespace frameowl::server
