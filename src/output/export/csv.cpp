#include "model/live/recorded_run.h"
#include "output/export/export.h"
#include "output/export/sample_table.h"
#include "output/table/csv_row.h"

namespace frameowl::exports {

void write_csv(const Part& part, const Sink& sink) {
  const Run run = run_of(part.reader.read_all());
  const Scenes scenes(run.marks);
  const std::vector<const Series*> columns = columns_of(run);
  std::string line;
  {
    CsvRow header(line);
    header << "t";
    for (const Series* series : columns) header << series->key.text();
    for (const std::string_view name : kTextColumns) header << name;
  }
  const auto is_plain = [](const Mark& mark) { return mark.kind != Mark::kScene || is_ascii(mark.text); };
  if (part.for_spreadsheets && !(is_ascii(line) && std::ranges::all_of(run.marks, is_plain)))
    sink(kByteOrderMark);
  for (std::size_t tick = 0; tick < run.ticks.size(); ++tick) {
    if (!part.has_tick(run.ticks[tick])) continue;
    sink(line);
    line.clear();
    CsvRow row(line);
    row << Measured(to_seconds(run.ticks[tick]));
    for (const Series* series : columns) row << series->at(tick).value_or(Measured());
    row << scenes.of_tick(run.ticks[tick]) << missing_text(run, tick)
        << std::int64_t{run.capture.live->subject.simulated};
  }
  sink(line);
}

}  // namespace frameowl::exports
