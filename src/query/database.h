#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "base/message.h"
#include "query/cell.h"
#include "query/input.h"

struct sqlite3;

namespace frameowl::query {

struct TableSet;

constexpr std::size_t kLongestQuery = 1 << 20;

// Takes the rows of a query's last statement.
struct Reader {
  std::function<void(const std::vector<std::string>&)> columns;
  // Its texts last until it returns. False asks for no more.
  std::function<bool(std::span<const Cell>)> row;
  // Asked many times a second; true ends the query with an error.
  std::function<bool()> should_stop;
};

// What keeps a query's rows from being the whole truth.
struct Caveats {
  std::vector<Message> notes;
  bool simulated = false;
  // False if a file lost data, or lacks a table.
  bool complete = true;
  // A table that it read is empty because a file did not record that at all.
  bool lacks_a_table = false;
};

// SQL over runs. It reads their columns in place, and cannot write or open a file. For one thread at a time.
class Database {
 public:
  explicit Database(const std::vector<File>& files, unsigned threads = 1);
  ~Database();
  Database(const Database&) = delete;
  Database& operator=(const Database&) = delete;

  // Runs each statement of `sql`. Tables and views that they create last as long as the database.
  Caveats run(std::string_view sql, const Reader& reader);

 private:
  void run_statement(const std::string& statement, const Reader* reader);
  [[noreturn]] void fail(std::string_view statement);
  Caveats caveats(std::string_view sql);

  std::unique_ptr<TableSet> tables_;
  Interval span_;
  // After the tables, so that it is closed before they go.
  std::unique_ptr<sqlite3, int (*)(sqlite3*)> database_;
};

// Whether `sql` ends a statement with its semicolon.
bool is_complete(const std::string& sql);

}  // namespace frameowl::query
