#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "recording/sqlite/database.h"
#include "recording/store.h"

// A recording as SQLite tables. Format 1 was such a file, and an export still is.
namespace frameowl::recording {

bool starts_as_format_1(std::string_view head);

RecordingInfo read_info(const Database& database);
// Throws if the database's own structure shows damage.
void require_sound(const Database& database);
// A recorder of format 1 that died left its last moments in a -wal file. Nothing in that log names its
// database, so it is applied only where the rows show that it continues this very file.
Database::Mode mode_for(const std::string& path);

void write_tables(const Store& store, const RecordingInfo& info, const std::vector<Mark>& marks,
                  const std::string& path);

}  // namespace frameowl::recording
