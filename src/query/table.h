#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "query/cell.h"
#include "query/input.h"

// A table is a way to read the columns of a run where they lie. Its words are in catalog/data/tables.txt.
namespace frameowl::query {

// Rows that lie together in a run, such as one thread's slices.
struct Part {
  Input* input = nullptr;
  // What these two count is up to the table, such as a thread and which of its lists.
  std::size_t owner = 0;
  std::size_t list = 0;
  std::size_t rows = 0;
  // Its rows' ids count up from here, and those of the next part are higher.
  std::int64_t first_id = 0;
};

struct Row {
  const Part& part;
  std::size_t index;

  Input& input() const { return *part.input; }
  const Run& run() const { return part.input->run(); }
  std::int64_t id() const { return part.first_id + static_cast<std::int64_t>(index); }
};

struct Column {
  enum class Type : std::uint8_t { kInteger, kReal, kText };
  // What lets a filter on it skip rows. Any other column gets an index when it is first searched twice.
  enum class Key : std::uint8_t {
    kNone,
    kId,      // the row's id
    kOfPart,  // the same in all rows of a part
    kTime,    // ascending within a part
  };

  std::string_view name;
  Type type = Type::kInteger;
  Cell (*read)(const Row&) = nullptr;
  Key key = Key::kNone;
  // For a text of Input::text, by which rows can be matched and grouped without comparing texts.
  StringId (*text_id)(const Row&) = nullptr;
};

// Numbers the parts that it is given, across files.
class PartList {
 public:
  void add(Input& input, std::size_t rows, std::size_t owner = 0, std::size_t list = 0) {
    if (rows > 0) parts_.push_back({&input, owner, list, rows, next_id_});
    skip(rows);
  }
  // For rows that another table has under these ids.
  void skip(std::size_t rows) { next_id_ += static_cast<std::int64_t>(rows); }
  std::vector<Part> take() { return std::move(parts_); }

 private:
  std::vector<Part> parts_;
  std::int64_t next_id_ = 0;
};

struct Table {
  std::string_view name;
  void (*list_parts)(Input&, PartList&) = nullptr;
  // `all_tables` puts `id` before them, and `file` after.
  std::vector<Column> columns;
  // Null if every row exists.
  bool (*has)(const Row&) = nullptr;
  // Makes it a function of an id, as in descendant_slice(7), which gives the rows with these ids.
  std::vector<std::int64_t> (*related)(const Row&) = nullptr;
  // Where a row lies in memory, so that rows which are read out of their order can be fetched ahead. May be
  // null.
  const void* (*address)(const Row&) = nullptr;
};

std::span<const Table> all_tables();

}  // namespace frameowl::query
