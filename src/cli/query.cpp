#include <algorithm>
#include <filesystem>
#include <memory>

#include "app/query/answer.h"
#include "base/parallel.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/gate_arguments.h"
#include "cli/outputs.h"
#include "cli/tell.h"
#include "cli/values.h"
#include "import/open_run.h"
#include "json/schema.h"
#include "os/interruption.h"
#include "os/output_file.h"
#include "os/terminal.h"
#include "output/table/csv_row.h"

namespace frameowl::cli {
namespace {

struct QueryArguments {
  std::vector<std::string> words;
  std::string csv;
  std::string json;
  int threads = default_threads();

  bool wants_table() const { return csv.empty() && json.empty(); }
};

// As `.tables` and `.schema NAME` do in SQLite's shell. False for SQL.
bool show_tables(std::string_view line) {
  const std::vector<std::string_view> words = words_of(line);
  if (words.empty() || !words[0].starts_with('.')) return false;
  write_output("-", query::schema_text(words.size() > 1 ? words[1] : ""));
  return true;
}

// SQL always has a space in it, and is never the name of a file.
std::optional<std::string> take_sql(std::vector<std::string>& words) {
  std::error_code ignored;
  const bool is_one_word = words_of(words.back()).size() < 2 && words.back() != ".tables";
  if (is_one_word || std::filesystem::exists(words.back(), ignored)) return std::nullopt;
  std::string sql = std::move(words.back());
  words.pop_back();
  if (words.empty())
    throw Error(Error::Kind::kUsage, say("there is no file to ask"),
                say("Give the files first, and the SQL last."));
  return sql;
}

std::vector<query::File> open_files(const std::vector<std::string>& paths, unsigned threads) {
  // Never freed: the process is about to end, and taking a long trace apart is slow.
  static std::vector<Run>& runs = *new std::vector<Run>(paths.size());
  parallel_for(paths.size(), threads, [&](std::size_t index) {
    runs[index] = open_run(paths[index], std::max(1U, threads / static_cast<unsigned>(paths.size())));
  });
  std::vector<query::File> files(paths.size());
  for (std::size_t index = 0; index < paths.size(); ++index) files[index] = {paths[index], &runs[index]};
  return files;
}

void answer(query::Database& database, const std::string& sql, const QueryArguments& arguments,
            const std::function<bool()>& should_stop = {}) {
  const query::Answer found(
      database, sql,
      {.table = arguments.wants_table(), .csv = !arguments.csv.empty(), .json = !arguments.json.empty()},
      should_stop);
  for (const Message& note : found.notes()) warn(note);
  write_reports([&] { return arguments.wants_table() ? found.table() : ""; },
                {{arguments.csv, [&] { return csv_for(arguments.csv, found.csv()); }},
                 {arguments.json, [&] { return json_document(found.json()); }}});
}

void prompt(query::Database& database) {
  tell(say("End a query with a semicolon. .tables lists the tables, Ctrl-C stops a query, and .quit ends."));
  std::string sql;
  while (true) {
    std::fputs(sql.empty() ? "sql> " : "...> ", stderr);
    const std::optional<std::string> typed = read_typed_line();
    if (!typed) return;
    const std::string& line = *typed;
    const std::vector<std::string_view> words = words_of(line);
    if (sql.empty() && words.empty()) continue;
    if (sql.empty() && words[0].starts_with('.')) {
      if (words[0] == ".quit" || words[0] == ".q" || words[0] == ".exit") return;
      show_tables(line);
      continue;
    }
    sql += line + '\n';
    if (query::is_complete(sql)) {
      try {
        const CtrlCWatch watch;
        answer(database, std::exchange(sql, {}), {}, CtrlCWatch::was_pressed);
      } catch (const Error& error) {
        warn(error.cause(), error.next_step());
      }
    }
  }
}

ExitCode run(QueryArguments& arguments) {
  std::optional<std::string> sql = take_sql(arguments.words);
  open_folders(arguments.words);
  check_outputs(arguments.words, {arguments.csv, arguments.json});
  const bool can_prompt = is_terminal(stdin) && arguments.wants_table();
  if (!sql && (std::ranges::count(arguments.words, "-") > 0 || (is_terminal(stdin) && !can_prompt)))
    throw Error(Error::Kind::kUsage, say("there is no SQL to run"),
                say("Give the files first, and the SQL last."));
  if (!sql && !can_prompt) sql = read_whole_file("-", query::kLongestQuery, FileContent::kText);
  if (sql && show_tables(*sql)) return ExitCode::kDone;
  const unsigned threads = thread_count(arguments.threads);
  query::Database database(open_files(arguments.words, threads), threads);
  sql ? answer(database, *sql, arguments) : prompt(database);
  return ExitCode::kDone;
}

}  // namespace

Command query_command() {
  const auto arguments = std::make_shared<QueryArguments>();
  return {
      "query",
      say("Ask runs a question in SQL, with the tables of trace_processor"),
      {
          {"FILE", &arguments->words, "",
           say("The runs, and last the SQL. Without SQL it prompts, or reads it from standard input"), true},
          {"--csv", &arguments->csv, "FILE", say("Write the rows as CSV; - for standard output")},
          json_argument(arguments->json),
          {"--threads", &arguments->threads, "N", say("Use this many threads; the result is the same")},
      },
      [arguments] { return run(*arguments); }};
}

}  // namespace frameowl::cli
