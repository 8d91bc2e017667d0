#include "query/row_finder.h"

#include <algorithm>
#include <tuple>
#include <utility>

namespace frameowl::query {
namespace {

// 7 and 7.0 are equal in SQL.
std::size_t hash_of(const Cell& cell) {
  if (const auto text = cell.text()) return std::hash<std::string_view>()(*text);
  return std::hash<double>()(cell.number().value_or(0));
}

}  // namespace

RowFinder::RowFinder(const Table& table, std::deque<Input>& inputs) : table_(table) {
  PartList parts;
  for (Input& input : inputs) table.list_parts(input, parts);
  parts_ = parts.take();
  for (const Part& part : parts_) row_count_ += part.rows;
}

void RowFinder::add_all(RowRanges& found) const {
  for (std::uint32_t part = 0; part < parts_.size(); ++part) found.push_back({{part, 0}, parts_[part].rows});
}

void RowFinder::add_with_id(std::int64_t id, RowRanges& found) const {
  const auto after = std::partition_point(parts_.begin(), parts_.end(),
                                          [&](const Part& part) { return part.first_id <= id; });
  if (after == parts_.begin()) return;
  const auto index = static_cast<std::size_t>(id - after[-1].first_id);
  if (index < after[-1].rows)
    found.push_back(
        {{static_cast<std::uint32_t>(after - parts_.begin() - 1), static_cast<std::uint32_t>(index)}, 1});
}

void RowFinder::add_equal(const Column& column, const Cell& value, RowRanges& found) {
  if (column.text_id != nullptr) {
    const TextIndex& index = text_index(column);
    const auto text = std::lower_bound(index.texts.begin(), index.texts.end(), value.text().value_or(""));
    if (text != index.texts.end()) found.push_back(index.rows_of(text - index.texts.begin()));
    return;
  }
  const bool is_of_part = column.key == Column::Key::kOfPart;
  // One search is quicker without an index. A second is most likely one of a join's many.
  if (!is_of_part && ++searches_[&column] == 1) return add_all(found);
  const HashIndex& index = hash_index(column);
  const auto [first, last] = std::equal_range(index.hashes.begin(), index.hashes.end(), hash_of(value));
  const std::span places = std::span(index.places).subspan(first - index.hashes.begin(), last - first);
  if (!is_of_part) return found.push_back({{}, places.size(), places.data()});
  for (const RowPlace place : places) found.push_back({place, parts_[place.part].rows});
}

void RowFinder::add_by_text(const Column& column, const std::function<bool(const std::string&)>& matches,
                            RowRanges& found) {
  const TextIndex& index = text_index(column);
  if (!matches) return found.push_back({{}, index.places.size(), index.places.data()});
  for (std::size_t text = 0; text < index.texts.size(); ++text) {
    if (matches(std::string(index.texts[text]))) found.push_back(index.rows_of(text));
  }
}

void RowFinder::keep_times(const Column& time, Interval span, RowRanges& found) const {
  for (RowRange& range : found) {
    const auto count_while = [&](const auto& is_before) {
      std::size_t low = 0;
      for (std::size_t high = range.count; low < high;) {
        const std::size_t middle = (low + high) / 2;
        if (is_before(*time.read(row_at(range[middle])).integer())) {
          low = middle + 1;
        } else {
          high = middle;
        }
      }
      return low;
    };
    const std::size_t from = count_while([&](Nanos at) { return at < span.start; });
    const std::size_t to = count_while([&](Nanos at) { return at <= span.end; });
    range.count = to - std::min(from, to);
    range.first.index += from;
    if (range.listed != nullptr) range.listed += from;
  }
}

const RowFinder::HashIndex& RowFinder::hash_index(const Column& column) {
  if (const auto made = hash_indexes_.find(&column); made != hash_indexes_.end()) return made->second;
  const auto time = std::ranges::find(table_.columns, Column::Key::kTime, &Column::key);
  const bool has_times = time != table_.columns.end() && column.key != Column::Key::kOfPart;
  std::vector<std::tuple<std::size_t, Nanos, std::uint64_t>> entries;
  for (std::uint64_t part = 0; part < parts_.size(); ++part) {
    const std::size_t rows = column.key == Column::Key::kOfPart ? 1 : parts_[part].rows;
    for (std::size_t row = 0; row < rows; ++row) {
      if (const Cell value = column.read({parts_[part], row}); !value.is_null())
        entries.emplace_back(hash_of(value), has_times ? *time->read({parts_[part], row}).integer() : 0,
                             part << 32 | row);
    }
  }
  std::sort(entries.begin(), entries.end());
  HashIndex index;
  for (const auto& [hash, at, place] : entries) {
    index.hashes.push_back(hash);
    index.places.push_back({static_cast<std::uint32_t>(place >> 32), static_cast<std::uint32_t>(place)});
  }
  return hash_indexes_[&column] = std::move(index);
}

// A counting sort: only the distinct texts are ever compared.
const RowFinder::TextIndex& RowFinder::text_index(const Column& column) {
  if (const auto made = text_indexes_.find(&column); made != text_indexes_.end()) return made->second;
  // For each text id of each file: first how many rows have it, then where the next of them goes.
  std::map<const Input*, std::vector<std::uint32_t>> slots;
  std::vector<std::pair<std::string_view, std::uint32_t*>> used;
  for (const Part& part : parts_) {
    std::vector<std::uint32_t>& counts = slots[part.input];
    counts.resize(part.input->text_count());
    for (std::size_t row = 0; row < part.rows; ++row) {
      const StringId id = column.text_id({part, row});
      if (counts[id]++ == 0) used.emplace_back(part.input->text(id), &counts[id]);
    }
  }
  std::stable_sort(used.begin(), used.end(), [](const auto& a, const auto& b) { return a.first < b.first; });
  TextIndex index;
  std::uint32_t next = 0;
  for (const auto& [text, slot] : used) {
    if (index.texts.empty() || index.texts.back() != text) {
      index.texts.push_back(text);
      index.starts.push_back(next);
    }
    next += std::exchange(*slot, next);
  }
  index.starts.push_back(next);
  index.places.resize(next);
  for (std::uint32_t part = 0; part < parts_.size(); ++part) {
    std::vector<std::uint32_t>& places = slots[parts_[part].input];
    for (std::uint32_t row = 0; row < parts_[part].rows; ++row)
      index.places[places[column.text_id({parts_[part], row})]++] = {part, row};
  }
  return text_indexes_[&column] = std::move(index);
}

}  // namespace frameowl::query
