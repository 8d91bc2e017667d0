#include "query/dialect.h"

#include <re2/re2.h>
#include <sqlite3.h>

#include <algorithm>
#include <memory>

#include "base/text.h"
#include "capture_config/suggest.h"
#include "query/schema.h"

namespace frameowl::query {
namespace {

std::string_view text_argument(sqlite3_value* value) {
  const auto* const text = reinterpret_cast<const char*>(sqlite3_value_text(value));
  return {text, static_cast<std::size_t>(sqlite3_value_bytes(value))};
}

bool has_null(sqlite3_value** values, int count) {
  return std::any_of(values, values + count,
                     [](sqlite3_value* value) { return sqlite3_value_type(value) == SQLITE_NULL; });
}

void regexp(sqlite3_context* context, int count, sqlite3_value** values) {
  if (has_null(values, count)) return;
  const auto matches = [&](const RE2& pattern) {
    const std::string_view text = text_argument(values[1]);
    sqlite3_result_int(context, RE2::PartialMatch({text.data(), text.size()}, pattern) ? 1 : 0);
  };
  if (const auto* const kept = static_cast<const RE2*>(sqlite3_get_auxdata(context, 0)))
    return matches(*kept);
  auto pattern = std::make_unique<RE2>(std::string(text_argument(values[0])), RE2::Quiet);
  if (!pattern->ok()) return sqlite3_result_error(context, pattern->error().c_str(), -1);
  matches(*pattern);
  sqlite3_set_auxdata(context, 0, pattern.release(), [](void* kept) { delete static_cast<RE2*>(kept); });
}

void str_split(sqlite3_context* context, int count, sqlite3_value** values) {
  if (has_null(values, count)) return;
  std::string_view text = text_argument(values[0]);
  const std::string_view separator = text_argument(values[1]);
  if (separator.empty() || sqlite3_value_int64(values[2]) < 0) return;
  for (std::int64_t skipped = 0; skipped < sqlite3_value_int64(values[2]); ++skipped) {
    const std::size_t end = text.find(separator);
    if (end == std::string_view::npos) return;
    text.remove_prefix(end + separator.size());
  }
  text = text.substr(0, text.find(separator));
  sqlite3_result_text(context, text.data(), static_cast<int>(text.size()),
                      SQLITE_TRANSIENT);  // NOLINT(performance-no-int-to-ptr)
}

const Interval& span_in(sqlite3_context* context) {
  return *static_cast<const Interval*>(sqlite3_user_data(context));
}

// The table whose name is a slip away, or that the catalog offers for that table or module.
const TableInfo* nearest_table(const std::string& name) {
  config::Words names;
  for (const TableInfo& table : schema()) names.push_back(table.name);
  const std::string_view slip = config::suggest(name, names).name;
  for (const TableInfo& table : schema()) {
    if (table.name == slip) return &table;
  }
  for (const TableInfo& table : schema()) {
    for (const std::string_view pattern : table.entry->list("instead_of")) {
      if (sqlite3_strglob(std::string(pattern).c_str(), lower_case(name).c_str()) == 0) return &table;
    }
  }
  return nullptr;
}

Message nearest_advice(const std::string& name) {
  if (const TableInfo* const table = nearest_table(name))
    return say_sentences({say("The nearest is the table {}.", table->name), table->about()});
  std::vector<Message> names;
  for (const TableInfo& table : schema()) names.emplace_back(table.name);
  return say("The tables are {}.", say_list(names));
}

Message columns_advice(std::string_view statement) {
  const std::string text = lower_case(std::string(statement));
  std::vector<Message> sentences;
  for (const TableInfo& table : schema()) {
    if (!RE2::PartialMatch(text, RE2(fmt::format(R"((from|join|,)\s+{}\b)", table.name)))) continue;
    sentences.push_back(
        say("{} has {}.", table.name, say_list({table.columns.begin(), table.columns.end()})));
  }
  return sentences.empty() ? say("Put a text in single quotes.") : say_sentences(sentences);
}

}  // namespace

void add_functions(sqlite3* database, const Interval& span) {
  const auto add = [&](const char* name, int arguments,
                       void (*function)(sqlite3_context*, int, sqlite3_value**)) {
    sqlite3_create_function(database, name, arguments, SQLITE_UTF8 | SQLITE_DETERMINISTIC | SQLITE_INNOCUOUS,
                            const_cast<Interval*>(&span), function, nullptr, nullptr);
  };
  add("regexp", 2, regexp);
  add("str_split", 3, str_split);
  add("trace_start", 0, [](sqlite3_context* context, int, sqlite3_value**) {
    sqlite3_result_int64(context, span_in(context).start);
  });
  add("trace_end", 0, [](sqlite3_context* context, int, sqlite3_value**) {
    sqlite3_result_int64(context, span_in(context).end);
  });
  add("trace_dur", 0, [](sqlite3_context* context, int, sqlite3_value**) {
    sqlite3_result_int64(context, span_in(context).length());
  });
}

std::string take_statement(std::string_view& sql) {
  // A semicolon in a text or a comment ends nothing.
  static const RE2 kStatement(
      R"re((?s)(?:\s|--[^\n]*|/\*.*?\*/)*((?:'[^']*'|"[^"]*"|`[^`]*`|--[^\n]*|/\*.*?\*/|[^;])*);?)re",
      RE2::Latin1);
  static const RE2 kInclude(R"((?i)include\s+perfetto\s+module\s+([\w.*]+)\s*)");
  static const RE2 kCreate(
      R"((?i)^create\s+(or\s+replace\s+)?perfetto\s+(table|view)\s+(\w+)\s*(?:\([^;]*?\)\s*)?as\b)");
  re2::StringPiece rest(sql.data(), sql.size());
  std::string statement;
  RE2::Consume(&rest, kStatement, &statement);
  sql.remove_prefix(sql.size() - rest.size());

  if (std::string module; RE2::FullMatch(statement, kInclude, &module)) {
    const auto gives = [&](const TableInfo& table) {
      return table.entry->text("module") == lower_case(module);
    };
    if (std::ranges::any_of(schema(), gives)) return {};
    throw Error(Error::Kind::kUsage, say("there is no module {}", module), nearest_advice(module));
  }
  static const RE2 kIndex(R"((?i)^(create\s+(or\s+replace\s+)?|drop\s+)perfetto\s+index\b)");
  static const RE2 kFunction(R"((?i)^create\s+(or\s+replace\s+)?perfetto\s+(function|macro)\b)");
  static const RE2 kSpanJoin(R"((?i)^create\s+virtual\s+table\s+\w+\s+using\s+span_)");
  // Indexes are made as they are needed.
  if (RE2::PartialMatch(statement, kIndex)) return {};
  if (RE2::PartialMatch(statement, kFunction))
    throw Error(Error::Kind::kUsage, say("a query cannot define functions or macros"),
                say("Use a view, or WITH."));
  if (RE2::PartialMatch(statement, kSpanJoin)) {
    throw Error(Error::Kind::kUsage, say("there is no SPAN_JOIN"),
                say("Join on overlapping times, as in b.ts < a.ts + a.dur AND b.ts + b.dur > a.ts."));
  }
  std::string replaces;
  if (RE2::PartialMatch(statement, kCreate, &replaces))
    RE2::Replace(&statement, kCreate,
                 replaces.empty() ? R"(CREATE \2 \3 AS)" : R"(DROP \2 IF EXISTS \3; CREATE \2 \3 AS)");
  return statement;
}

Error explained(std::string_view complaint, std::string_view statement) {
  const auto after = [&](std::string_view start) { return std::string(complaint.substr(start.size())); };
  if (constexpr std::string_view kStart = "no such table: "; complaint.starts_with(kStart))
    return {Error::Kind::kUsage, say("there is no table {}", after(kStart)), nearest_advice(after(kStart))};
  if (constexpr std::string_view kStart = "no such column: "; complaint.starts_with(kStart))
    return {Error::Kind::kUsage, say("there is no column {}", after(kStart)), columns_advice(statement)};
  if (constexpr std::string_view kStart = "no such function: "; complaint.starts_with(kStart)) {
    return {Error::Kind::kUsage, say("there is no function {}", after(kStart)),
            say("Besides SQLite's own, there are regexp, str_split, trace_start, trace_end and trace_dur.")};
  }
  if (contains(complaint, "authoriz") || contains(complaint, "may not be modified"))
    return {Error::Kind::kUsage, say("a query can only read"),
            say("Use SELECT. To keep its rows for a later statement, use CREATE TABLE … AS.")};
  return {Error::Kind::kUsage, say("SQLite cannot run the query: {}", complaint),
          say("Correct it, and run it again.")};
}

}  // namespace frameowl::query
