#include "output/export/export.h"

#include <boost/algorithm/string/predicate.hpp>

#include "base/error.h"
#include "base/text.h"
#include "os/input_file.h"
#include "os/temporary_folder.h"

namespace frameowl::exports {
namespace {

void write_sqlite(const Part& part, const Sink& sink) {
  const TemporaryFolder folder;
  part.reader.copy_as_tables(folder.path("tables"));
  const auto file = open_file(folder.path("tables"));
  std::vector<char> buffer(1 << 16);
  while (const std::size_t count = file->read(buffer)) sink({buffer.data(), count});
}

constexpr Format kFormats[] = {
    {"csv", ".csv", "text/csv", write_csv},
    {"jsonl", ".jsonl", "application/jsonl", write_jsonl},
    {"xlsx", ".xlsx", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet", write_xlsx},
    {"perfetto", ".perfetto-trace", "application/octet-stream", write_perfetto},
    {"sqlite", ".sqlite", "application/vnd.sqlite3", write_sqlite},
};

}  // namespace

bool looks_exported(std::string_view head) {
  const bool is_workbook = head.starts_with("PK") && contains(head, "[Content_Types].xml");
  const bool is_database = head.starts_with("SQLite format 3") && contains(head, "sample_rows");
  return is_workbook || is_database || head.starts_with("\x89PNG") || looks_like_perfetto_export(head);
}

const Format& format_named(std::string_view name) {
  for (const Format& format : kFormats) {
    if (boost::iequals(name, format.name) || boost::iequals(name, format.extension)) return format;
  }
  throw Error(Error::Kind::kUsage,
              name.empty() ? say("no format is given") : say("there is no format {}", name),
              say("Give --format csv, jsonl, xlsx, perfetto or sqlite."));
}

}  // namespace frameowl::exports
