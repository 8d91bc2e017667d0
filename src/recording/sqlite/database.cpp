#include "recording/sqlite/database.h"

#include <fmt/core.h>
#include <sqlite3.h>

#include <filesystem>

#include "catalog/library_fault.h"
#include "os/host.h"
#include "os/system_reason.h"
#include "recording/errors.h"

namespace frameowl::recording {
namespace {

std::string uri_of(const std::string& path) {
  const std::string whole = std::filesystem::absolute(path).generic_string();
  // A drive's letter comes after a slash too.
  std::string uri = whole.starts_with('/') ? "file://" : "file:///";
  for (const char c : whole) {
    uri += c == '%' || c == '?' || c == '#' ? fmt::format("%{:02X}", c) : std::string(1, c);
  }
  return uri;
}

const char* uri_options(Database::Mode mode) {
  if (mode == Database::Mode::kRead) return "?mode=ro&immutable=1";
  if (mode != Database::Mode::kReadWithLog) return "";
  return kHost == Host::kWindows ? "?mode=ro&vfs=win32-none" : "?mode=ro&vfs=unix-none";
}

}  // namespace

Database::Database(const std::string& path, Mode mode)
    : path_(path), mode_(mode), handle_(nullptr, sqlite3_close) {
  sqlite3* opened = nullptr;
  const int status = sqlite3_open_v2(
      (uri_of(path) + uri_options(mode)).c_str(), &opened,
      SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX | SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE, nullptr);
  handle_.reset(opened);
  if (status != SQLITE_OK) fail();
  // A foreign file could hide endless work in a view.
  if (mode != Mode::kWrite) sqlite3_db_config(opened, SQLITE_DBCONFIG_ENABLE_VIEW, 0, nullptr);
  if (mode != Mode::kReadWithLog) return;
  sqlite3_db_config(opened, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, nullptr);
  // SQLite then keeps the log's index in memory, and not in a -shm file.
  run("PRAGMA locking_mode = EXCLUSIVE");
}

void Database::run(const char* sql) const {
  if (sqlite3_exec(handle(), sql, nullptr, nullptr, nullptr) != SQLITE_OK) fail();
}

void Database::fail() const {
  const int code = sqlite3_errcode(handle());
  const int system_code = sqlite3_system_errno(handle());
  const bool of_system = (code == SQLITE_IOERR || code == SQLITE_CANTOPEN) && system_code != 0;
  const Message cause = code == SQLITE_FULL ? say("the disk is full")
                        : of_system         ? system_reason({system_code, std::system_category()})
                                            : catalog::library_fault("sqlite", sqlite3_errmsg(handle()));
  if (mode_ == Mode::kWrite) throw cannot_begin(path_, cause);
  throw of_system ? unreadable(path_, cause) : damaged(path_, cause);
}

Statement::Statement(const Database& database, const char* sql)
    : database_(database), handle_(nullptr, sqlite3_finalize) {
  sqlite3_stmt* prepared = nullptr;
  if (sqlite3_prepare_v2(database.handle(), sql, -1, &prepared, nullptr) != SQLITE_OK) database.fail();
  handle_.reset(prepared);
}

bool Statement::step() {
  const int status = sqlite3_step(handle_.get());
  if (status != SQLITE_ROW && status != SQLITE_DONE) database_.fail();
  return status == SQLITE_ROW;
}

int Statement::column_count() const { return sqlite3_column_count(handle_.get()); }
bool Statement::is_integer(int column) const {
  return sqlite3_column_type(handle_.get(), column) == SQLITE_INTEGER;
}
bool Statement::is_null(int column) const {
  return sqlite3_column_type(handle_.get(), column) == SQLITE_NULL;
}
std::int64_t Statement::integer(int column) const { return sqlite3_column_int64(handle_.get(), column); }
double Statement::real(int column) const { return sqlite3_column_double(handle_.get(), column); }

std::string_view Statement::bytes(int column) const {
  const auto* const data = static_cast<const char*>(sqlite3_column_blob(handle_.get(), column));
  return {data, static_cast<std::size_t>(sqlite3_column_bytes(handle_.get(), column))};
}

void Statement::reset() { sqlite3_reset(handle_.get()); }
void Statement::bind(int index, std::nullptr_t) { sqlite3_bind_null(handle_.get(), index); }
void Statement::bind(int index, std::int64_t value) { sqlite3_bind_int64(handle_.get(), index, value); }
void Statement::bind(int index, double value) { sqlite3_bind_double(handle_.get(), index, value); }

// A null pointer would bind NULL, so an empty view gets one to an empty text.
void Statement::bind(int index, std::string_view text) {
  sqlite3_bind_text64(handle_.get(), index, text.empty() ? "" : text.data(), text.size(), SQLITE_STATIC,
                      SQLITE_UTF8);
}

void Statement::bind(int index, Blob blob) {
  const char* const data = blob.bytes.empty() ? "" : blob.bytes.data();
  if (sqlite3_bind_blob64(handle_.get(), index, data, blob.bytes.size(), SQLITE_STATIC) != SQLITE_OK) {
    database_.fail();
  }
}

}  // namespace frameowl::recording
