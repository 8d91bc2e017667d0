#include "model/string_pool.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>

namespace frameowl {

StringPool::StringPool() : buckets_(1024), texts_(1) {}

StringId StringPool::intern(std::string_view text) {
  if (text.empty()) return 0;
  const auto hash = static_cast<std::uint32_t>(XXH3_64bits(text.data(), text.size()));
  const std::size_t mask = buckets_.size() - 1;
  std::size_t at = hash & mask;
  for (; buckets_[at].id != 0; at = (at + 1) & mask) {
    if (buckets_[at].hash == hash && texts_[buckets_[at].id] == text) return buckets_[at].id;
  }
  const auto id = static_cast<StringId>(texts_.size());
  buckets_[at] = {hash, id};
  texts_.push_back(store(text));
  if (texts_.size() * 2 > buckets_.size()) grow();
  return id;
}

std::string_view StringPool::store(std::string_view text) {
  constexpr std::size_t kBlockSize = std::size_t{64} << 10;
  if (text.size() > free_size_) {
    free_size_ = std::max(kBlockSize, text.size());
    free_ = blocks_.emplace_back(new char[free_size_]).get();
  }
  const std::string_view stored(free_, text.copy(free_, text.size()));
  free_ += text.size();
  free_size_ -= text.size();
  return stored;
}

void StringPool::grow() {
  std::vector<Bucket> larger(buckets_.size() * 4);
  const std::size_t mask = larger.size() - 1;
  for (const Bucket bucket : buckets_) {
    if (bucket.id == 0) continue;
    std::size_t at = bucket.hash & mask;
    while (larger[at].id != 0) at = (at + 1) & mask;
    larger[at] = bucket;
  }
  buckets_ = std::move(larger);
}

}  // namespace frameowl
