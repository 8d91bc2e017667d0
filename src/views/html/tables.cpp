#include "views/html/tables.h"

namespace frameowl::html {

StringId Tables::text(std::string_view text) {
  const std::size_t known = texts_.size();
  const StringId id = texts_.intern(text);
  if (texts_.size() > known) text_bytes_ += text.size();
  return id;
}

std::int64_t Tables::thread(ThreadId thread) {
  if (thread == kNone) return -1;
  const auto [entry, is_new] = thread_index_.try_emplace(thread, std::ssize(threads_));
  if (is_new) threads_.push_back(thread);
  return entry->second;
}

}  // namespace frameowl::html
