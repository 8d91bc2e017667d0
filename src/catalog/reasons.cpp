#include "catalog/reasons.h"

#include "catalog/entry.h"

namespace frameowl::metrics {
namespace {

const catalog::Entry* find_reason(std::string_view reason) {
  static const catalog::Table table("reasons");
  return table.find(reason);
}

}  // namespace

bool is_loss(std::string_view reason) {
  const catalog::Entry* const entry = find_reason(reason);
  return entry == nullptr || !entry->flag("excused");
}

Message words_of_reason(std::string_view reason) {
  const catalog::Entry* const entry = find_reason(reason);
  return entry != nullptr ? entry->words("text") : reason;
}

}  // namespace frameowl::metrics
