#include "import/xctrace/value_store.h"

#include "base/text.h"
#include "import/xctrace/xml.h"

namespace frameowl::xctrace {

Value& ValueStore::add(std::string_view type) {
  constexpr std::size_t kBlockValues = 4096;
  if (count_ == kMaxValues) throw too_large(say("{} values", kMaxValues));
  if (count_++ % kBlockValues == 0) values_.emplace_back().reserve(kBlockValues);
  Value& value = values_.back().emplace_back();
  value.type = keep(type);
  return value;
}

void ValueStore::name(const Value& value, std::string_view id) {
  constexpr std::size_t kMostUnused = 1024;
  const std::optional<std::size_t> number = to_number<std::size_t>(id);
  if (!number || *number > 2 * count_ + kMostUnused) {
    by_name_.insert_or_assign(std::string(id), &value);
    return;
  }
  if (*number >= by_number_.size()) by_number_.resize(*number + kMostUnused);
  by_number_[*number] = &value;
}

const Value& ValueStore::find(std::string_view id) const {
  const std::optional<std::size_t> number = to_number<std::size_t>(id);
  if (number && *number < by_number_.size() && by_number_[*number] != nullptr) return *by_number_[*number];
  const auto found = by_name_.find(id);
  if (found == by_name_.end()) throw damaged(say("no value has the id {:.20}", id));
  return *found->second;
}

}  // namespace frameowl::xctrace
