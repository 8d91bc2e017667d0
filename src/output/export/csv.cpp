#include "analysis/recording/by_second.h"
#include "output/export/export.h"
#include "output/export/sample_table.h"
#include "output/table/csv_row.h"

namespace frameowl::exports {

void write_csv(const recording::Reader& reader, const Sink& sink) {
  const Recording recording = recorded::by_second(reader.read_all());
  const Scenes scenes(recording.marks);
  const std::vector<const Series*> columns = columns_of(recording);
  std::string line;
  {
    CsvRow header(line);
    header << "t";
    for (const Series* series : columns) header << series->key.text();
    for (const std::string_view name : kTextColumns) header << name;
  }
  for (std::size_t tick = 0; tick < recording.ticks.size(); ++tick) {
    sink(line);
    line.clear();
    CsvRow row(line);
    row << Measured(to_seconds(recording.ticks[tick]));
    for (const Series* series : columns) row << series->at(tick).value_or(Measured());
    row << scenes.of_tick(recording.ticks[tick]) << missing_text(recording, tick)
        << std::int64_t{recording.info.subject.simulated};
  }
  sink(line);
}

}  // namespace frameowl::exports
