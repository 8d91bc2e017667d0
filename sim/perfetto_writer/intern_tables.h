#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <utility>

#include "sim/perfetto_writer/message.h"

namespace frameowl::perfetto::writer {

// The interning ids of one sequence, for all tables of InternedData.
class InternTables {
 public:
  // The id of `entry`, which lacks only that id. A new entry is added to `interned`.
  std::int64_t intern(std::uint32_t table, Message entry, Message& interned) {
    enum { kIid = 1 };
    auto& ids = tables_[table];
    const auto [found, is_new] = ids.try_emplace(entry.bytes(), ids.size() + 1);
    if (is_new) interned.message(table, entry.number(kIid, found->second));
    return found->second;
  }

  std::int64_t intern(std::uint32_t table, std::string_view text, Message& interned) {
    enum { kText = 2 };
    return intern(table, interned.child().text(kText, text), interned);
  }

  void clear() { tables_.clear(); }

 private:
  std::map<std::uint32_t, std::map<std::string, std::int64_t>> tables_;
};

}  // namespace frameowl::perfetto::writer
