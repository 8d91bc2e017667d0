#pragma once

#include <deque>
#include <exception>
#include <map>
#include <set>

#include "query/row_finder.h"

struct sqlite3;

namespace frameowl::query {

// What the tables of one database share.
struct TableSet {
  std::deque<Input> inputs;
  // The tables that the current query reads.
  std::set<std::string_view> planned;
  // What a table threw, which cannot pass through SQLite.
  std::exception_ptr failure;

  RowFinder& finder_of(const Table& table) {
    return finders_.try_emplace(&table, table, inputs).first->second;
  }

 private:
  std::map<const Table*, RowFinder> finders_;
};

// Makes each of all_tables() a read-only table of `database`. `tables` outlives it.
void add_virtual_tables(sqlite3* database, TableSet& tables);

}  // namespace frameowl::query
