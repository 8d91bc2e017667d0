#include "query/virtual_table.h"

#include <sqlite3.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <span>

namespace frameowl::query {
namespace {

// How rows are found. The arguments of a filter are the column's value, if any, and then the bounds.
struct Plan {
  enum class Way : std::uint8_t { kAll, kById, kRelated, kEqual, kGlob, kLike, kInTextOrder };

  Way way = Way::kAll;
  const Column* column = nullptr;
  const Column* time = nullptr;
  bool has_from = false;
  bool has_to = false;

  bool operator==(const Plan&) const = default;
};

struct VirtualTable : sqlite3_vtab {
  TableSet* set = nullptr;
  const Table* table = nullptr;
  std::vector<Plan> plans;
};

struct Cursor : sqlite3_vtab_cursor {
  RowFinder* finder = nullptr;
  RowRanges ranges;
  std::size_t range = 0;
  std::size_t at = 0;
  // Of a table that is a function.
  std::int64_t argument = 0;

  Row row() const { return finder->row_at(ranges[range][at]); }
  void skip_to_a_row() {
    const auto has = finder->table().has;
    while (range < ranges.size()) {
      if (at >= ranges[range].count) {
        ++range;
        at = 0;
      } else if (has != nullptr && !has(row())) {
        ++at;
      } else {
        return fetch_ahead();
      }
    }
  }
  void fetch_ahead() const {
    constexpr std::size_t kRowsAhead = 8;
    const RowRange& rows = ranges[range];
    if (rows.listed != nullptr && at + kRowsAhead < rows.count && finder->table().address != nullptr)
      __builtin_prefetch(finder->table().address(finder->row_at(rows.listed[at + kRowsAhead])));
  }
};

template <class Work>
int guarded(sqlite3_vtab* table, const Work& work) noexcept {
  try {
    return work();
  } catch (...) {
    static_cast<VirtualTable*>(table)->set->failure = std::current_exception();
    return SQLITE_ERROR;
  }
}

int connect_table(sqlite3* database, void* set, int /*count*/, const char* const* names, sqlite3_vtab** made,
                  char** /*error*/) {
  constexpr const char* kTypes[] = {"INTEGER", "REAL", "TEXT"};
  const Table& table = *std::ranges::find(all_tables(), names[0], &Table::name);
  std::string columns;
  for (const Column& column : table.columns)
    columns += fmt::format("{}\"{}\" {}", columns.empty() ? "" : ", ", column.name,
                           kTypes[static_cast<int>(column.type)]);
  if (table.related != nullptr) columns += ", start_id INTEGER HIDDEN";
  if (const int status = sqlite3_declare_vtab(database, ("CREATE TABLE x(" + columns + ")").c_str());
      status != SQLITE_OK)
    return status;
  sqlite3_vtab_config(database, SQLITE_VTAB_INNOCUOUS);
  *made = new VirtualTable{{}, static_cast<TableSet*>(set), &table, {}};
  return SQLITE_OK;
}

struct Choice {
  Plan::Way way = Plan::Way::kAll;
  int constraint = -1;
  // What it is expected to give.
  double rows = 0;
};

Choice choice_for(sqlite3_index_info& info, int index, const RowFinder& finder) {
  const auto& constraint = info.aConstraint[index];
  const std::vector<Column>& columns = finder.table().columns;
  const auto rows = static_cast<double>(finder.row_count());
  const bool is_equality = constraint.op == SQLITE_INDEX_CONSTRAINT_EQ;
  if (constraint.iColumn == std::ssize(columns) && is_equality) return {Plan::Way::kRelated, index, 0};
  if (constraint.iColumn < 0 || constraint.iColumn >= std::ssize(columns)) return {.rows = rows};
  const Column& column = columns[constraint.iColumn];
  if (is_equality && sqlite3_stricmp(sqlite3_vtab_collation(&info, index), "BINARY") == 0) {
    if (column.key == Column::Key::kId) return {Plan::Way::kById, index, 1};
    // Most rows of a trace lie in a few of its parts, which are the ones that people ask about.
    if (column.key == Column::Key::kOfPart)
      return {Plan::Way::kEqual, index, rows / std::sqrt(finder.parts().size() + 1.0) / 4};
    const bool names_a_row =
        column.name.ends_with("id") || column.name.ends_with("token") || column.name == "ts";
    return {Plan::Way::kEqual, index,
            names_a_row ? std::sqrt(rows) / 4 + 1 : rows / (column.text_id != nullptr ? 100 : 5) + 1};
  }
  if (column.text_id != nullptr && constraint.op == SQLITE_INDEX_CONSTRAINT_GLOB)
    return {Plan::Way::kGlob, index, rows / 20};
  if (column.text_id != nullptr && constraint.op == SQLITE_INDEX_CONSTRAINT_LIKE)
    return {Plan::Way::kLike, index, rows / 20};
  return {.rows = rows};
}

int time_bound(const sqlite3_index_info& info, const Table& table, int strict, int inclusive) {
  for (int index = 0; index < info.nConstraint; ++index) {
    const auto& constraint = info.aConstraint[index];
    if (constraint.usable != 0 && (constraint.op == strict || constraint.op == inclusive) &&
        constraint.iColumn >= 0 && constraint.iColumn < std::ssize(table.columns) &&
        table.columns[constraint.iColumn].key == Column::Key::kTime)
      return index;
  }
  return -1;
}

const Column* text_order_wanted(const sqlite3_index_info& info, const Table& table) {
  if (info.nOrderBy != 1 || info.aOrderBy[0].desc != 0) return nullptr;
  const int column = info.aOrderBy[0].iColumn;
  const bool has_ids =
      column >= 0 && column < std::ssize(table.columns) && table.columns[column].text_id != nullptr;
  return has_ids ? &table.columns[column] : nullptr;
}

int choose_plan(VirtualTable& self, sqlite3_index_info& info) {
  const Table& table = *self.table;
  self.set->planned.insert(table.name);
  const RowFinder& finder = self.set->finder_of(table);
  const int from = time_bound(info, table, SQLITE_INDEX_CONSTRAINT_GT, SQLITE_INDEX_CONSTRAINT_GE);
  const int to = time_bound(info, table, SQLITE_INDEX_CONSTRAINT_LT, SQLITE_INDEX_CONSTRAINT_LE);
  const double narrowing = (from < 0 ? 1 : 4) * (to < 0 ? 1 : 4) * (from < 0 || to < 0 ? 1 : 16);
  const auto is_in_time_order = [&](const Choice& choice) {
    return choice.way == Plan::Way::kAll ||
           (choice.way == Plan::Way::kEqual &&
            table.columns[info.aConstraint[choice.constraint].iColumn].text_id == nullptr);
  };
  Choice best = {.rows = static_cast<double>(finder.row_count()) / narrowing +
                         static_cast<double>(finder.parts().size()) + 2};
  for (int index = 0; index < info.nConstraint; ++index) {
    Choice choice = info.aConstraint[index].usable != 0 ? choice_for(info, index, finder) : Choice();
    if (choice.way == Plan::Way::kAll) continue;
    if (is_in_time_order(choice)) choice.rows /= narrowing;
    if (choice.rows < best.rows || choice.way == Plan::Way::kRelated) best = choice;
  }
  if (table.related != nullptr && best.way != Plan::Way::kRelated) return SQLITE_CONSTRAINT;

  Plan plan = {best.way};
  int arguments = 0;
  if (best.constraint >= 0) {
    info.aConstraintUsage[best.constraint].argvIndex = ++arguments;
    if (best.way != Plan::Way::kRelated)
      plan.column = &table.columns[info.aConstraint[best.constraint].iColumn];
  }
  for (const int bound : {from, to}) {
    if (bound < 0 || !is_in_time_order(best)) continue;
    info.aConstraintUsage[bound].argvIndex = ++arguments;
    plan.time = &table.columns[info.aConstraint[bound].iColumn];
    (bound == from ? plan.has_from : plan.has_to) = true;
  }
  // Summing by name is the commonest question, and SQLite's own sort would be most of its time.
  if (const Column* const order = text_order_wanted(info, table)) {
    if (arguments == 0) plan = {Plan::Way::kInTextOrder, order};
    info.orderByConsumed = plan.column == order && plan.way != Plan::Way::kEqual ? 1 : 0;
  }
  info.idxNum = static_cast<int>(std::ranges::find(self.plans, plan) - self.plans.begin());
  if (info.idxNum == std::ssize(self.plans)) self.plans.push_back(plan);
  info.estimatedRows = std::llround(best.rows) + 1;
  info.estimatedCost = best.rows + 1;
  return SQLITE_OK;
}

// As SQLite would compare it with a column of that type. Empty where only SQLite can tell what equals it.
std::optional<Cell> comparable(sqlite3_value* value, Column::Type type) {
  const int kind =
      type == Column::Type::kText ? sqlite3_value_type(value) : sqlite3_value_numeric_type(value);
  if (kind == SQLITE_NULL) return Cell();
  if (type == Column::Type::kText) {
    if (kind != SQLITE_TEXT) return std::nullopt;
    const auto* const text = reinterpret_cast<const char*>(sqlite3_value_text(value));
    return Cell::of_text({text, static_cast<std::size_t>(sqlite3_value_bytes(value))});
  }
  if (kind == SQLITE_INTEGER) return Cell(sqlite3_value_int64(value));
  return kind == SQLITE_FLOAT ? std::optional<Cell>(sqlite3_value_double(value)) : std::nullopt;
}

// sqlite3_value_int64 cuts a fraction off, so the bound is widened by that.
Nanos bound_of(sqlite3_value* value, Nanos without, Nanos widening) {
  const std::optional<Cell> bound = comparable(value, Column::Type::kInteger);
  if (!bound || !bound->number() || std::abs(*bound->number()) > 9e18) return without;
  return sqlite3_value_int64(value) + (bound->real() != nullptr ? widening : 0);
}

void find_by_value(Cursor& cursor, const Plan& plan, sqlite3_value* value) {
  RowFinder& finder = *cursor.finder;
  const std::optional<Cell> wanted =
      comparable(value, plan.column != nullptr ? plan.column->type : Column::Type::kInteger);
  if (wanted && wanted->is_null()) return;
  if (plan.way == Plan::Way::kById) {
    finder.add_with_id(sqlite3_value_int64(value), cursor.ranges);
  } else if (plan.way == Plan::Way::kRelated) {
    RowRanges start;
    finder.add_with_id(cursor.argument = sqlite3_value_int64(value), start);
    if (start.empty()) return;
    for (const std::int64_t id : finder.table().related(finder.row_at(start[0].first)))
      finder.add_with_id(id, cursor.ranges);
  } else if (plan.way == Plan::Way::kEqual) {
    wanted ? finder.add_equal(*plan.column, *wanted, cursor.ranges) : finder.add_all(cursor.ranges);
  } else {
    const auto* const pattern = reinterpret_cast<const char*>(sqlite3_value_text(value));
    finder.add_by_text(
        *plan.column,
        [&](const std::string& text) {
          return (plan.way == Plan::Way::kGlob ? sqlite3_strglob(pattern, text.c_str())
                                               : sqlite3_strlike(pattern, text.c_str(), 0)) == 0;
        },
        cursor.ranges);
  }
}

int start_rows(Cursor& cursor, const Plan& plan, sqlite3_value** arguments) {
  cursor.ranges.clear();
  cursor.range = cursor.at = 0;
  if (plan.way == Plan::Way::kAll) {
    cursor.finder->add_all(cursor.ranges);
  } else if (plan.way == Plan::Way::kInTextOrder) {
    cursor.finder->add_by_text(*plan.column, nullptr, cursor.ranges);
  } else {
    find_by_value(cursor, plan, *arguments++);
  }
  if (plan.time != nullptr) {
    Interval span = {std::numeric_limits<Nanos>::min(), std::numeric_limits<Nanos>::max()};
    if (plan.has_from) span.start = bound_of(*arguments++, span.start, -1);
    if (plan.has_to) span.end = bound_of(*arguments, span.end, 1);
    cursor.finder->keep_times(*plan.time, span, cursor.ranges);
  }
  cursor.skip_to_a_row();
  return SQLITE_OK;
}

int give_column(const Cursor& cursor, sqlite3_context* context, int column) {
  const std::vector<Column>& columns = cursor.finder->table().columns;
  if (column == std::ssize(columns)) {
    sqlite3_result_int64(context, cursor.argument);
    return SQLITE_OK;
  }
  const Cell cell = columns[column].read(cursor.row());
  if (const std::int64_t* const integer = cell.integer()) {
    sqlite3_result_int64(context, *integer);
  } else if (const auto text = cell.text()) {
    sqlite3_result_text(
        context, text->data(), static_cast<int>(text->size()),
        cell.owns_text() ? SQLITE_TRANSIENT : SQLITE_STATIC);  // NOLINT(performance-no-int-to-ptr)
  } else if (const double* const real = cell.real()) {
    sqlite3_result_double(context, *real);
  }
  return SQLITE_OK;
}

Cursor& cursor_of(sqlite3_vtab_cursor* cursor) { return *static_cast<Cursor*>(cursor); }
VirtualTable& table_of(sqlite3_vtab* table) { return *static_cast<VirtualTable*>(table); }

// Without xCreate a table exists under its module's name alone, and without xUpdate it cannot be written.
constexpr sqlite3_module kModule = {
    .xConnect = connect_table,
    .xBestIndex =
        [](sqlite3_vtab* table, sqlite3_index_info* info) {
          return guarded(table, [&] { return choose_plan(table_of(table), *info); });
        },
    .xDisconnect =
        [](sqlite3_vtab* table) {
          delete &table_of(table);
          return SQLITE_OK;
        },
    .xOpen =
        [](sqlite3_vtab* table, sqlite3_vtab_cursor** cursor) {
          return guarded(table, [&] {
            RowFinder& finder = table_of(table).set->finder_of(*table_of(table).table);
            *cursor = new Cursor{{}, &finder};
            return SQLITE_OK;
          });
        },
    .xClose =
        [](sqlite3_vtab_cursor* cursor) {
          delete &cursor_of(cursor);
          return SQLITE_OK;
        },
    .xFilter =
        [](sqlite3_vtab_cursor* cursor, int plan, const char*, int, sqlite3_value** arguments) {
          return guarded(cursor->pVtab, [&] {
            return start_rows(cursor_of(cursor), table_of(cursor->pVtab).plans[plan], arguments);
          });
        },
    .xNext =
        [](sqlite3_vtab_cursor* cursor) {
          ++cursor_of(cursor).at;
          cursor_of(cursor).skip_to_a_row();
          return SQLITE_OK;
        },
    .xEof =
        [](sqlite3_vtab_cursor* cursor) {
          return cursor_of(cursor).range == cursor_of(cursor).ranges.size() ? 1 : 0;
        },
    .xColumn =
        [](sqlite3_vtab_cursor* cursor, sqlite3_context* context, int column) {
          return guarded(cursor->pVtab, [&] { return give_column(cursor_of(cursor), context, column); });
        },
    .xRowid =
        [](sqlite3_vtab_cursor* cursor, sqlite3_int64* id) {
          *id = cursor_of(cursor).row().id();
          return SQLITE_OK;
        },
};

}  // namespace

void add_virtual_tables(sqlite3* database, TableSet& tables) {
  for (const Table& table : all_tables())
    sqlite3_create_module(database, std::string(table.name).c_str(), &kModule, &tables);
}

}  // namespace frameowl::query
