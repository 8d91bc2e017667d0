#include "import/xctrace/export.h"

#include <algorithm>
#include <tuple>

#include "base/text.h"
#include "import/xctrace/row_parts.h"
#include "import/xctrace/xml.h"

namespace frameowl::xctrace {
namespace {

std::optional<std::int64_t> integer_of(const Value* value) {
  return value != nullptr ? std::optional(value->integer()) : std::nullopt;
}

DisplayedSurface surface_of(const Row& row) {
  DisplayedSurface surface = {span_of(row), std::string(label_of(row.find("display-name")))};
  // As in "Surface 21 (Game (4242):Frame 7:Surface 139)".
  const std::string_view label = label_of(row.find("event-label"));
  if (const std::size_t from = label.find(" ("), to = label.find("):Frame"); to != kNotFound && from < to)
    std::tie(surface.process, surface.pid) = name_and_pid(label.substr(from + 2, to - from - 1));
  return surface;
}

std::string swap_of(const Row& row) {
  const Value* const id = row.find("swap-id");
  return id == nullptr
             ? ""
             : std::string(label_of(row.find("display"))).append("\n").append(id->text.substr(0, 20));
}

Delay delay_of(const Row& row, std::string_view label_column) {
  const auto [process, pid] = name_and_pid(label_of(row.find("process")));
  return {span_of(row), std::string(process), pid, std::string(label_of(row.find(label_column))),
          swap_of(row)};
}

// A row that is nested in another repeats a part of its frame.
void add_stage(const Row& row, std::span<const std::string_view> tables, Export& found) {
  const auto table = std::ranges::find(tables, row.schema);
  if (table == tables.end() || row.find("start") == nullptr || row.find("duration") == nullptr) return;
  if (const Value* const level = row.find("containment-level"); level != nullptr && level->text != "0")
    return;
  found.stages.push_back(
      {span_of(row), *table, swap_of(row), name_and_pid(label_of(row.find("process"))).second});
}

Display display_of(const Row& row) {
  return {std::string(label_of(row.find("device-name"))), integer_of(row.find("display-id"))};
}

TimeBase time_base_of(const Row& row) {
  const std::span<const Value* const> ratio = row.at("timebase-info").parts;
  if (ratio.size() != 2 || ratio[0]->integer() == 0 || ratio[1]->integer() == 0)
    throw damaged(say("the time base is not a ratio"));
  const TimeBase base = {row.at("mabs-epoch").integer(), ratio[0]->integer(), ratio[1]->integer()};
  if (__int128_t{base.epoch_ticks} * base.numerator / base.denominator > kMaxTime)
    throw damaged(say("the clock starts too late to be true"));
  return base;
}

void add_row(const Row& row, Export& found) {
  found.threads->add(row);
  if (row.schema.starts_with("hitches-")) {
    add_stage(row, kStageTables, found);
    add_stage(row, kLifetimeTables, found);
  }
  if (row.schema == kSurfacesTable) found.surfaces.push_back(surface_of(row));
  if (row.schema == kHitchesTable || row.schema == kOlderHitchesTable)
    found.hitches.push_back(delay_of(row, "narrative-description"));
  if (row.schema == kHangsTable) found.hangs.push_back(delay_of(row, "hang-type"));
  if (row.schema == kDisplaysTable) found.displays.push_back(display_of(row));
  if (row.schema == kTimeTable) found.time_bases.push_back(time_base_of(row));
}

template <class Item, class Key>
void sort_unique(std::vector<Item>& items, const Key& key) {
  std::stable_sort(items.begin(), items.end(), [&](const Item& a, const Item& b) { return key(a) < key(b); });
  items.erase(std::unique(items.begin(), items.end()), items.end());
}

}  // namespace

Nanos TimeBase::to_uptime(Nanos trace_time) const {
  return static_cast<Nanos>(__int128_t{epoch_ticks} * numerator / denominator) + trace_time;
}

Export read_export(ByteSource& source, Contents contents, unsigned threads) {
  Export found;
  std::optional<int> run;
  const auto visit = [&](const Row& row) {
    if (!run || row.run > *run) {
      found = {};
      run = row.run;
    }
    if (row.run == *run) add_row(row, found);
  };
  Tables tables = read_tables(source, visit, std::move(contents), threads);
  found.run = run.value_or(std::max(1, static_cast<int>(tables.contents.runs.size())));
  found.tables = std::move(tables);
  sort_unique(found.surfaces,
              [](const DisplayedSurface& one) { return std::tie(one.shown.start, one.display); });
  const auto delay_key = [](const Delay& one) { return std::tie(one.span.start, one.pid); };
  sort_unique(found.hitches, delay_key);
  sort_unique(found.hangs, delay_key);
  return found;
}

}  // namespace frameowl::xctrace
