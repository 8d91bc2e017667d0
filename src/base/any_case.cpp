#include "base/any_case.h"

#include <re2/re2.h>

#include "base/utf8.h"

namespace frameowl {

AnyCase::AnyCase(std::string_view wanted) {
  RE2::Options options(RE2::Quiet);
  options.set_literal(true);
  options.set_case_sensitive(false);
  pattern_ = std::make_shared<const RE2>(valid_utf8(wanted), options);
}

bool AnyCase::is(std::string_view text) const {
  return RE2::FullMatch({text.data(), text.size()}, *pattern_);
}

bool AnyCase::is_in(std::string_view text) const {
  return RE2::PartialMatch({text.data(), text.size()}, *pattern_);
}

}  // namespace frameowl
