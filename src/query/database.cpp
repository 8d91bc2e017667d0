#include "query/database.h"

#include <sqlite3.h>

#include <algorithm>
#include <utility>

#include "base/text.h"
#include "query/dialect.h"
#include "query/schema.h"
#include "query/virtual_table.h"

namespace frameowl::query {
namespace {

// For sorts and tables of a query's own, which never spill to a file.
constexpr std::int64_t kMostMemory = std::int64_t{4} << 30;
constexpr int kLongestValue = 64 << 20;
constexpr int kStepsBetweenChecks = 20'000;

int authorize(void* /*unused*/, int action, const char* name, const char* second, const char*, const char*) {
  if (action == SQLITE_PRAGMA) return sqlite3_stricmp(name, "table_info") == 0 ? SQLITE_OK : SQLITE_DENY;
  if (action == SQLITE_FUNCTION)
    return sqlite3_stricmp(second, "fts3_tokenizer") == 0 ? SQLITE_DENY : SQLITE_OK;
  return action == SQLITE_ATTACH || action == SQLITE_CREATE_VTABLE ? SQLITE_DENY : SQLITE_OK;
}

Cell cell_at(sqlite3_stmt* statement, int column) {
  switch (sqlite3_column_type(statement, column)) {
    case SQLITE_NULL: return {};
    case SQLITE_INTEGER: return sqlite3_column_int64(statement, column);
    case SQLITE_FLOAT: return sqlite3_column_double(statement, column);
    default: {
      const auto* const text = reinterpret_cast<const char*>(sqlite3_column_text(statement, column));
      return Cell::of_text({text, static_cast<std::size_t>(sqlite3_column_bytes(statement, column))});
    }
  }
}

bool has_rows(TableSet& tables, std::string_view table, const Input& input) {
  const std::span<const Part> parts =
      tables.finder_of(*std::ranges::find(all_tables(), table, &Table::name)).parts();
  return std::ranges::find(parts, &input, &Part::input) != parts.end();
}

}  // namespace

Database::Database(const std::vector<File>& files, unsigned threads)
    : tables_(std::make_unique<TableSet>()), database_(nullptr, sqlite3_close) {
  std::deque<Input>& inputs = tables_->inputs;
  for (const File& file : files) {
    const Interval span = file.run->span;
    span_ =
        inputs.empty() ? span : Interval{std::min(span_.start, span.start), std::max(span_.end, span.end)};
    inputs.emplace_back(file, inputs.empty() ? nullptr : &inputs.back(), threads);
  }
  sqlite3_hard_heap_limit64(kMostMemory);
  sqlite3* database = nullptr;
  const int status =
      sqlite3_open_v2(":memory:", &database, SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, nullptr);
  database_.reset(database);
  if (status != SQLITE_OK) throw std::bad_alloc();
  add_virtual_tables(database, *tables_);
  add_functions(database, span_);
  run_statement("PRAGMA temp_store = MEMORY", nullptr);
  for (const TableInfo& table : schema()) {
    if (!table.view().empty())
      run_statement(fmt::format("CREATE VIEW {} AS {}", table.name, table.view()), nullptr);
  }
  sqlite3_db_config(database, SQLITE_DBCONFIG_DEFENSIVE, 1, nullptr);
  sqlite3_db_config(database, SQLITE_DBCONFIG_ENABLE_LOAD_EXTENSION, 0, nullptr);
  sqlite3_limit(database, SQLITE_LIMIT_ATTACHED, 0);
  sqlite3_limit(database, SQLITE_LIMIT_LENGTH, kLongestValue);
  sqlite3_set_authorizer(database, authorize, nullptr);
}

Database::~Database() = default;

Caveats Database::run(std::string_view sql, const Reader& reader) {
  if (sql.size() > kLongestQuery)
    throw Error(Error::Kind::kUsage, say("the query is longer than 1 MiB"), say("Shorten it."));
  const std::string_view sql_as_given = sql;
  std::vector<std::string> statements;
  while (!sql.empty()) {
    if (std::string statement = take_statement(sql); !statement.empty())
      statements.push_back(std::move(statement));
  }
  tables_->planned.clear();
  const auto should_stop = [](void* asked) {
    const auto& stop = static_cast<const Reader*>(asked)->should_stop;
    return stop && stop() ? 1 : 0;
  };
  sqlite3_progress_handler(database_.get(), kStepsBetweenChecks, should_stop, const_cast<Reader*>(&reader));
  for (const std::string& statement : statements)
    run_statement(statement, &statement == &statements.back() ? &reader : nullptr);
  return caveats(sql_as_given);
}

void Database::run_statement(const std::string& statement, const Reader* reader) {
  for (const char* rest = statement.c_str(); *rest != '\0';) {
    sqlite3_stmt* prepared = nullptr;
    if (sqlite3_prepare_v2(database_.get(), rest, -1, &prepared, &rest) != SQLITE_OK) fail(statement);
    if (prepared == nullptr) continue;
    const std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> owner(prepared, sqlite3_finalize);
    std::vector<Cell> cells(reader == nullptr ? 0 : sqlite3_column_count(prepared));
    if (!cells.empty()) {
      std::vector<std::string> names(cells.size());
      for (int column = 0; column < std::ssize(cells); ++column)
        names[column] = sqlite3_column_name(prepared, column);
      reader->columns(names);
    }
    for (int status = sqlite3_step(prepared); status != SQLITE_DONE; status = sqlite3_step(prepared)) {
      if (status != SQLITE_ROW) fail(statement);
      for (int column = 0; column < std::ssize(cells); ++column) cells[column] = cell_at(prepared, column);
      if (!cells.empty() && !reader->row(cells)) return;
    }
  }
}

void Database::fail(std::string_view statement) {
  if (tables_->failure) std::rethrow_exception(std::exchange(tables_->failure, nullptr));
  switch (sqlite3_errcode(database_.get())) {
    case SQLITE_INTERRUPT:
      throw Error(Error::Kind::kDevice, say("the query was stopped before it ended"),
                  say("Narrow it, such as to one thread, name or time."));
    case SQLITE_NOMEM:
      throw Error(Error::Kind::kUsage, say("the query needs more than 4 GiB"),
                  say("Narrow it, such as to one thread, name or time."));
    default: throw explained(sqlite3_errmsg(database_.get()), statement);
  }
}

Caveats Database::caveats(std::string_view sql) {
  Caveats found;
  const auto lacks = [&](const Message& note) {
    found.notes.push_back(note);
    found.lacks_a_table = true;
    found.complete = false;
  };
  for (const Input& input : tables_->inputs) {
    const Run& run = input.run();
    found.simulated |= run.capture.simulated;
    if (run.capture.simulated) found.notes.push_back(say("{} is simulated.", input.name()));
    const auto is_whole = [&](const auto& source) {
      return source.second.coverage(run.span, run.span).is_whole();
    };
    if (!std::ranges::all_of(run.observed, is_whole)) {
      found.notes.push_back(
          say("{} lost data, so rows may be missing. `frameowl analyze` says where.", input.name()));
      found.complete = false;
    }
    for (const TableInfo& table : schema()) {
      if (!tables_->planned.contains(table.name)) continue;
      std::vector<std::string_view> needed = table.entry->list("needs");
      needed.push_back(table.name);
      if (std::ranges::any_of(needed, [&](std::string_view name) { return has_rows(*tables_, name, input); }))
        continue;
      lacks(say("{} has nothing for the table {}.", input.name(), table.name));
    }
    const auto has_calls = [](const Thread& thread) { return !thread.binder_calls.empty(); };
    if ((contains(sql, "binder transaction") || contains(sql, "binder reply")) &&
        std::ranges::none_of(run.threads, has_calls))
      lacks(say("{} has no slices of binder calls. To get them, record the atrace category binder_driver.",
                input.name()));
    const auto& unread = run.capture.unread_sources;
    if (found.lacks_a_table && !unread.empty())
      found.notes.push_back(
          say("In {}, but not read: {}.", input.name(), say_joined({unread.begin(), unread.end()})));
  }
  return found;
}

bool is_complete(const std::string& sql) { return sqlite3_complete(sql.c_str()) != 0; }

}  // namespace frameowl::query
