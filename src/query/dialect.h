#pragma once

#include <string>
#include <string_view>

#include "base/error.h"
#include "model/run.h"

struct sqlite3;

// What trace_processor adds to SQLite, as far as people's queries use it.
namespace frameowl::query {

// `span` is that of all files, and outlives the database.
void add_functions(sqlite3* database, const Interval& span);

// Takes the first statement off `sql`, and gives it as SQLite's own SQL; empty if there is nothing to run.
// Throws for a module that is not here.
std::string take_statement(std::string_view& sql);

// The error for what SQLite said, with the nearest table or the columns that there are.
Error explained(std::string_view complaint, std::string_view statement);

}  // namespace frameowl::query
