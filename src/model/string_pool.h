#pragma once

#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

namespace frameowl {

// Equal texts have equal ids, counted up in order of first use. 0 is the empty text.
using StringId = std::uint32_t;

// Texts are told apart by 64 bits of hash alone, which saves two cache misses in three. Among a million
// different texts, the chance that any two are taken for one is 1 in 37 million.
class StringPool {
 public:
  StringPool();

  StringId intern(std::string_view text) { return text.empty() ? 0 : intern(text, hash_of(text)); }

  // The same in steps, for a text that is not empty: call prefetch() a little before intern().
  static std::uint64_t hash_of(std::string_view text);
  void prefetch(std::uint64_t hash) const { __builtin_prefetch(&buckets_[hash & (buckets_.size() - 1)]); }
  StringId intern(std::string_view text, std::uint64_t hash) {
    const std::size_t mask = buckets_.size() - 1;
    std::size_t at = hash & mask;
    for (; buckets_[at].id != 0; at = (at + 1) & mask) {
      if (buckets_[at].hash == hash) return buckets_[at].id;
    }
    return insert(text, hash, at);
  }

  // The view stays valid for as long as the pool.
  std::string_view operator[](StringId id) const { return texts_[id]; }
  std::size_t size() const { return texts_.size(); }

 private:
  struct Bucket {
    std::uint64_t hash = 0;
    StringId id = 0;
  };

  StringId insert(std::string_view text, std::uint64_t hash, std::size_t bucket);
  std::string_view store(std::string_view text);
  void grow();

  std::vector<Bucket> buckets_;
  std::vector<std::string_view> texts_;
  std::vector<std::unique_ptr<char[]>> blocks_;
  char* free_ = nullptr;
  std::size_t free_size_ = 0;
};

}  // namespace frameowl
