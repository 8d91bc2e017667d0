#pragma once

#include <string_view>

#include "analysis/result/cause.h"
#include "catalog/reasons.h"

// English shows an id as it is, since it is made of English words and budgets take it. Chinese needs its
// words.
namespace frameowl::summary_text {

inline Message id_or_words(std::string_view id, const Message& words) {
  return Message::from_patterns("{0}", "{1}", {Message(id), words});
}

inline Message reason_text(std::string_view reason) {
  return id_or_words(reason, metrics::words_of_reason(reason));
}
inline Message cause_text(Cause cause) { return id_or_words(info_of(cause).id, info_of(cause).title); }

}  // namespace frameowl::summary_text
