#pragma once

#include <memory>
#include <string_view>

namespace re2 {
class RE2;
}

namespace frameowl {

// A text to look for in any letter case, of any alphabet.
class AnyCase {
 public:
  explicit AnyCase(std::string_view wanted);

  bool is(std::string_view text) const;
  bool is_in(std::string_view text) const;

 private:
  std::shared_ptr<const re2::RE2> pattern_;
};

}  // namespace frameowl
