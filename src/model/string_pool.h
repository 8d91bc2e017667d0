#pragma once

#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

namespace frameowl {

// Equal texts have equal ids, counted up in order of first use. 0 is the empty text.
using StringId = std::uint32_t;

class StringPool {
 public:
  StringPool();

  StringId intern(std::string_view text);
  // The view stays valid for as long as the pool.
  std::string_view operator[](StringId id) const { return texts_[id]; }
  std::size_t size() const { return texts_.size(); }

 private:
  struct Bucket {
    std::uint32_t hash = 0;
    StringId id = 0;
  };

  std::string_view store(std::string_view text);
  void grow();

  std::vector<Bucket> buckets_;
  std::vector<std::string_view> texts_;
  std::vector<std::unique_ptr<char[]>> blocks_;
  char* free_ = nullptr;
  std::size_t free_size_ = 0;
};

}  // namespace frameowl
