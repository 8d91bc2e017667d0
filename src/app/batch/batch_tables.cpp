#include "app/batch/batch_views.h"
#include "base/units.h"
#include "json/values.h"
#include "os/output_file.h"
#include "output/table/csv_row.h"

namespace frameowl::batch {
namespace {

std::optional<std::int64_t> known_if(bool known, std::int64_t number) {
  return known ? std::optional(number) : std::nullopt;
}

std::string runs_header(const Summary& summary) {
  std::string line =
      "file,error,format,simulated,complete,problems,device,tags,app,pid,top_cause,top_culprit,";
  {
    CsvRow row(line);
    for (const std::string& name : summary.value_names) row << name;
  }
  return line;
}

void add_run(const Summary& summary, const RunRow& run, std::string& out) {
  const bool was_read = run.error.empty();
  const CulpritRow top = run.culprits.empty() ? CulpritRow() : run.culprits[0];
  CsvRow row(out);
  row << run.file << run.error << run.format << known_if(was_read, run.simulated)
      << known_if(was_read, run.complete) << run.problems << run.device << run.tags << run.app
      << known_if(run.pid != 0, run.pid) << top.cause << top.culprit;
  for (const std::string& name : summary.value_names) {
    const auto value = run.values.find(name);
    row << (value == run.values.end() ? Measured() : Measured(to_millionth(value->second)));
  }
}

std::string incident_lines(const RunRow& run) {
  std::string lines;
  for (const IncidentRow& incident : run.incidents) {
    CsvRow(lines) << run.file << run.app << known_if(run.pid != 0, run.pid) << incident.kind
                  << incident.start_ns << incident.end_ns << Measured(to_ms(incident.lost_ns))
                  << incident.cause << incident.culprit << std::int64_t{run.simulated};
  }
  return lines;
}

std::string culprits_table(const Summary& summary) {
  std::string table = "cause,culprit,lost_ms,incidents,runs,simulated\n";
  for (const CulpritRow& culprit : summary.culprits) {
    CsvRow(table) << culprit.cause << culprit.culprit << Measured(to_ms(culprit.lost_ns)) << culprit.incidents
                  << culprit.runs << std::int64_t{culprit.simulated};
  }
  return table;
}

// False, with nothing written, if they need a mark and have none.
bool write_row_tables(const std::string& folder, const Summary& summary, const Rows& rows,
                      std::string_view mark) {
  OutputFile runs(folder + "/runs.csv");
  OutputFile incidents(folder + "/incidents.csv");
  bool fits = true;
  const auto write = [&](OutputFile& file, const std::string& lines) {
    fits = fits && (!mark.empty() || is_ascii(lines));
    if (fits) file.write(lines);
  };
  write(runs, std::string(mark) + runs_header(summary));
  write(incidents, std::string(mark) + "file,app,pid,kind,start_ns,end_ns,lost_ms,cause,culprit,simulated\n");
  rows([&](const RunRow& run) {
    std::string line;
    add_run(summary, run, line);
    write(runs, line);
    write(incidents, incident_lines(run));
  });
  if (!fits) return false;
  runs.close();
  incidents.close();
  return true;
}

}  // namespace

void write_tables(const std::string& folder, const Summary& summary, const Rows& rows) {
  if (!write_row_tables(folder, summary, rows, "")) write_row_tables(folder, summary, rows, kByteOrderMark);
  const std::string culprits = folder + "/culprits.csv";
  write_output(culprits, csv_for(culprits, culprits_table(summary)));
}

}  // namespace frameowl::batch
