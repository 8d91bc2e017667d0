#pragma once

#include <algorithm>
#include <map>
#include <string>
#include <vector>

#include "import/xctrace/tables.h"

namespace frameowl::xctrace {

// The values of one document. Any of them may be referred to later, so all are kept.
class ValueStore {
 public:
  static constexpr std::size_t kMaxValues = 16'000'000;

  Value& add(std::string_view type);
  void name(const Value& value, std::string_view id);
  // Throws for an id that no value has.
  const Value& find(std::string_view id) const;

  // Copies that last as long as the store.
  std::string_view keep(std::string_view text) {
    const std::span<const char> copy = texts_.keep(text);
    return {copy.data(), copy.size()};
  }
  std::span<const Value* const> keep(std::span<const Value* const> parts) { return parts_.keep(parts); }

 private:
  template <class Item>
  class Arena {
   public:
    std::span<const Item> keep(std::span<const Item> items) {
      constexpr std::size_t kBlockItems = 16 << 10;
      if (items.empty()) return {};
      if (blocks_.empty() || blocks_.back().capacity() - blocks_.back().size() < items.size())
        blocks_.emplace_back().reserve(std::max(kBlockItems, items.size()));
      std::vector<Item>& block = blocks_.back();
      block.insert(block.end(), items.begin(), items.end());
      return std::span(block).last(items.size());
    }

   private:
    std::vector<std::vector<Item>> blocks_;
  };

  std::vector<std::vector<Value>> values_;
  std::size_t count_ = 0;
  Arena<char> texts_;
  Arena<const Value*> parts_;
  // xctrace counts its ids up from 1. Any other id is in the map.
  std::vector<const Value*> by_number_;
  std::map<std::string, const Value*, std::less<>> by_name_;
};

}  // namespace frameowl::xctrace
