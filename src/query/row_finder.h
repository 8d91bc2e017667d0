#pragma once

#include <deque>
#include <functional>
#include <map>
#include <span>
#include <vector>

#include "query/table.h"

namespace frameowl::query {

struct RowPlace {
  std::uint32_t part = 0;
  std::uint32_t index = 0;
};

// Rows one after the other in a part, or those of a list.
struct RowRange {
  RowPlace first;
  std::size_t count = 0;
  const RowPlace* listed = nullptr;

  RowPlace operator[](std::size_t at) const {
    return listed != nullptr ? listed[at]
                             : RowPlace{first.part, first.index + static_cast<std::uint32_t>(at)};
  }
};

using RowRanges = std::vector<RowRange>;

// Finds the rows of one table that may match a filter. It can give more than those: SQLite checks each again.
class RowFinder {
 public:
  RowFinder(const Table& table, std::deque<Input>& inputs);

  const Table& table() const { return table_; }
  std::span<const Part> parts() const { return parts_; }
  std::size_t row_count() const { return row_count_; }
  Row row_at(RowPlace place) const { return {parts_[place.part], place.index}; }

  void add_all(RowRanges& found) const;
  void add_with_id(std::int64_t id, RowRanges& found) const;
  void add_equal(const Column& column, const Cell& value, RowRanges& found);
  // For a column with text ids. In the order of the texts; without `matches` all rows, NULL first.
  void add_by_text(const Column& column, const std::function<bool(const std::string&)>& matches,
                   RowRanges& found);
  // Narrows ranges that were not found by a text id to the rows whose `time` lies in `span`, both ends
  // included.
  void keep_times(const Column& time, Interval span, RowRanges& found) const;

 private:
  // Rows, or parts, in the order of their values' hashes, and then of time.
  struct HashIndex {
    std::vector<std::size_t> hashes;
    std::vector<RowPlace> places;
  };
  // Rows in the order of their texts. Those of texts[i] start at starts[i].
  struct TextIndex {
    std::vector<std::string_view> texts;
    std::vector<std::size_t> starts;
    std::vector<RowPlace> places;

    RowRange rows_of(std::size_t text) const {
      return {{}, starts[text + 1] - starts[text], &places[starts[text]]};
    }
  };

  const HashIndex& hash_index(const Column& column);
  const TextIndex& text_index(const Column& column);

  const Table& table_;
  std::vector<Part> parts_;
  std::size_t row_count_ = 0;
  std::map<const Column*, int> searches_;
  std::map<const Column*, HashIndex> hash_indexes_;
  std::map<const Column*, TextIndex> text_indexes_;
};

}  // namespace frameowl::query
