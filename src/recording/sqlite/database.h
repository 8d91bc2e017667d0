#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

struct sqlite3;
struct sqlite3_stmt;

namespace frameowl::recording {

// One SQLite connection, for one thread. Each failure is an Error that names the file.
class Database {
 public:
  // Reading takes no lock, and writes nothing. kReadWithLog applies the -wal file beside it, in memory.
  enum class Mode : std::uint8_t { kWrite, kRead, kReadWithLog };

  Database(const std::string& path, Mode mode);

  void run(const char* sql) const;
  [[noreturn]] void fail() const;
  const std::string& path() const { return path_; }
  Mode mode() const { return mode_; }
  sqlite3* handle() const { return handle_.get(); }

 private:
  std::string path_;
  Mode mode_;
  std::unique_ptr<sqlite3, int (*)(sqlite3*)> handle_;
};

struct Blob {
  std::string_view bytes;
};

class Statement {
 public:
  Statement(const Database& database, const char* sql);

  // Starts over with these parameters. Texts must live until the last step.
  template <class... Values>
  Statement& with(const Values&... values) {
    reset();
    [[maybe_unused]] int index = 0;
    (bind(++index, values), ...);
    return *this;
  }
  // True if there is a row.
  bool step();

  int column_count() const;
  bool is_null(int column) const;
  bool is_integer(int column) const;
  std::int64_t integer(int column) const;
  std::optional<std::int64_t> optional_integer(int column) const {
    return is_null(column) ? std::nullopt : std::optional(integer(column));
  }
  double real(int column) const;
  // Of a text or a blob. Valid until the next step.
  std::string_view bytes(int column) const;
  std::string text(int column) const { return std::string(bytes(column)); }

 private:
  void reset();
  void bind(int index, std::nullptr_t);
  void bind(int index, std::int64_t value);
  void bind(int index, double value);
  void bind(int index, std::string_view text);
  void bind(int index, Blob blob);
  template <class Value>
  void bind(int index, const std::optional<Value>& value) {
    value ? bind(index, *value) : bind(index, nullptr);
  }

  const Database& database_;
  std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> handle_;
};

}  // namespace frameowl::recording
