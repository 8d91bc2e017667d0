#include "model/string_pool.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>

namespace frameowl {

StringPool::StringPool() : buckets_(1024), texts_(1) {}

std::uint64_t StringPool::hash_of(std::string_view text) { return XXH3_64bits(text.data(), text.size()); }

StringId StringPool::insert(std::string_view text, std::uint64_t hash, std::size_t bucket) {
  const auto id = static_cast<StringId>(texts_.size());
  buckets_[bucket] = {hash, id};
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
  std::vector<Bucket> larger(buckets_.size() * 2);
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
