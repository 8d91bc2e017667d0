#include <algorithm>

#include "query/tables/families.h"

namespace frameowl::query {
namespace {

// A thread's three lists have ids one after the other.
enum List : std::uint8_t { kMarked, kCalls, kReplies, kLane };

struct ThreadSlice {
  List list;
  std::size_t index;
};

const Thread& owner_of(const Row& row) { return row.run().threads[row.part.owner]; }

std::size_t size_of(const Thread& thread, List list) {
  if (list == kMarked) return thread.slices.size();
  return list == kCalls ? thread.binder_calls.size() : thread.binder_replies.size();
}

Interval span_of(const Thread& thread, ThreadSlice slice) {
  if (slice.list == kMarked) return thread.slices[slice.index].interval();
  return slice.list == kCalls ? thread.binder_calls[slice.index].waited : thread.binder_replies[slice.index];
}

ThreadSlice slice_in(const Row& row) { return {static_cast<List>(row.part.list), row.index}; }

Interval slice_span(const Row& row) {
  if (row.part.list == kLane) return row.input().lanes()[row.part.owner].entries[row.index].span;
  return span_of(owner_of(row), slice_in(row));
}

// Of another slice of the row's thread.
std::int64_t slice_id(const Row& row, ThreadSlice slice) {
  const auto offset = [&](std::size_t list) {
    return (list > kMarked ? size_of(owner_of(row), kMarked) : 0) +
           (list > kCalls ? size_of(owner_of(row), kCalls) : 0);
  };
  return row.part.first_id - static_cast<std::int64_t>(offset(row.part.list)) +
         static_cast<std::int64_t>(offset(slice.list) + slice.index);
}

std::size_t count_starting_before(const Thread& thread, List list, Nanos time) {
  std::size_t low = 0;
  for (std::size_t high = size_of(thread, list); low < high;) {
    const std::size_t middle = (low + high) / 2;
    if (span_of(thread, {list, middle}).start < time) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}

// A run keeps binder's slices apart from those that the thread marked, so they are nested here.
std::optional<ThreadSlice> parent_of(const Thread& thread, ThreadSlice child) {
  // Binder's slices nest only where a call calls back, so one around this is among the last few.
  constexpr std::size_t kMostSiblingsPassed = 8;
  const Interval span = span_of(thread, child);
  std::optional<ThreadSlice> parent;
  SliceId marked = child.list == kMarked ? thread.slices[child.index].parent : thread.slice_at(span.start);
  while (child.list != kMarked && marked != kNone && thread.slices[marked].end < span.end)
    marked = thread.slices[marked].parent;
  if (marked != kNone) parent = {kMarked, marked};
  for (const List list : {kCalls, kReplies}) {
    std::size_t index = count_starting_before(thread, list, span.start);
    for (std::size_t passed = 0; index > 0 && passed < kMostSiblingsPassed; ++passed) {
      const Interval around = span_of(thread, {list, --index});
      if (parent && around.start <= span_of(thread, *parent).start) break;
      if (around.end < span.end || around.end <= span.start) continue;
      parent = {list, index};
      break;
    }
  }
  return parent;
}

std::vector<std::int64_t> ancestors(const Row& row) {
  std::vector<std::int64_t> ids;
  if (row.part.list == kLane) return ids;
  for (auto slice = parent_of(owner_of(row), slice_in(row)); slice; slice = parent_of(owner_of(row), *slice))
    ids.push_back(slice_id(row, *slice));
  return ids;
}

std::vector<std::int64_t> descendants(const Row& row) {
  std::vector<std::int64_t> ids;
  if (row.part.list == kLane) return ids;
  const Thread& thread = owner_of(row);
  const Interval span = slice_span(row);
  for (const List list : {kMarked, kCalls, kReplies}) {
    for (std::size_t index = count_starting_before(thread, list, span.start);
         index < size_of(thread, list) && span_of(thread, {list, index}).start <= span.end; ++index) {
      auto above = parent_of(thread, {list, index});
      while (above && slice_id(row, *above) != row.id()) above = parent_of(thread, *above);
      if (above) ids.push_back(slice_id(row, {list, index}));
    }
  }
  return ids;
}

Cell parent_id(const Row& row) {
  const auto parent = row.part.list == kLane ? std::nullopt : parent_of(owner_of(row), slice_in(row));
  return parent ? Cell(slice_id(row, *parent)) : Cell();
}

StringId slice_name(const Row& row) {
  switch (row.part.list) {
    case kMarked: return owner_of(row).slices[row.index].name;
    case kCalls: return row.input().id_of(Input::kBinderCall);
    case kReplies: return row.input().id_of(Input::kBinderReply);
    default: return row.input().lanes()[row.part.owner].entries[row.index].name;
  }
}

Cell track_of_slice(const Row& row) {
  return row.part.list == kLane ? row.input().track_of_lane(row.part.owner)
                                : row.input().track_of_thread(row.part.owner);
}

const void* address_of_slice(const Row& row) {
  return row.part.list == kMarked ? owner_of(row).slices.data() + row.index : nullptr;
}

void list_all_slices(Input& input, PartList& parts) { list_slices(input, parts, std::nullopt); }

}  // namespace

void list_slices(Input& input, PartList& parts, std::optional<Lane::Kind> only) {
  const auto add = [&](bool wanted, std::size_t rows, std::size_t owner, List list) {
    wanted ? parts.add(input, rows, owner, list) : parts.skip(rows);
  };
  for (std::size_t thread = 0; thread < input.run().threads.size(); ++thread) {
    for (const List list : {kMarked, kCalls, kReplies})
      add(!only, size_of(input.run().threads[thread], list), thread, list);
  }
  for (std::size_t lane = 0; lane < input.lanes().size(); ++lane)
    add(!only || input.lanes()[lane].kind == only, input.lanes()[lane].entries.size(), lane, kLane);
}

std::vector<Column> slice_columns() {
  return {
      {"ts", kInteger, [](const Row& row) -> Cell { return slice_span(row).start; }, Key::kTime},
      {"dur", kInteger, [](const Row& row) -> Cell { return duration_of(slice_span(row)); }},
      {"track_id", kInteger, track_of_slice, Key::kOfPart},
      {"category", kText,
       [](const Row& row) -> Cell {
         return row.part.list == kCalls || row.part.list == kReplies ? "binder" : "";
       },
       Key::kOfPart},
      {"name", kText, [](const Row& row) -> Cell { return row.input().text(slice_name(row)); }, Key::kNone,
       slice_name},
      {"depth", kInteger, [](const Row& row) -> Cell { return ancestors(row).size(); }},
      {"parent_id", kInteger, parent_id},
  };
}

void add_slice_tables(std::vector<Table>& tables) {
  std::vector<Column> columns = slice_columns();
  tables.push_back({"ancestor_slice", list_all_slices, columns, nullptr, ancestors});
  tables.push_back({"descendant_slice", list_all_slices, columns, nullptr, descendants});
  columns.push_back({"slice_id", kInteger, id_of, Key::kId});
  tables.insert(
      tables.end() - 2,
      {.name = "slice", .list_parts = list_all_slices, .columns = columns, .address = address_of_slice});
}

}  // namespace frameowl::query
