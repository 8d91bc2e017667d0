#include "import/xctrace/row_parts.h"

#include "base/text.h"
#include "import/xctrace/xml.h"

namespace frameowl::xctrace {

std::string_view label_of(const Value* value) {
  // A name is copied for each row that refers to it.
  constexpr std::size_t kMaxName = 200;
  if (value == nullptr) return {};
  return (value->label.empty() ? value->text : value->label).substr(0, kMaxName);
}

Interval span_of(const Row& row) {
  const Nanos start = row.at("start").integer();
  const Nanos end = start + row.at("duration").integer();
  if (end > kMaxTime) throw damaged(say("a row ends too late to be true"));
  return {start, end};
}

std::pair<std::string_view, std::int64_t> name_and_pid(std::string_view text) {
  const std::size_t open = text.rfind(" (");
  const auto pid = open == kNotFound || !text.ends_with(')')
                       ? std::nullopt
                       : to_number<std::int64_t>(text.substr(open + 2, text.size() - open - 3));
  return {pid ? text.substr(0, open) : text, pid.value_or(0)};
}

}  // namespace frameowl::xctrace
