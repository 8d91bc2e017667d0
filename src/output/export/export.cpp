#include "output/export/export.h"

#include <fmt/core.h>

#include <boost/algorithm/string/predicate.hpp>

#include "base/error.h"
#include "base/text.h"

namespace frameowl::exports {
namespace {

constexpr Format kFormats[] = {
    {"csv", ".csv", "text/csv", write_csv},
    {"jsonl", ".jsonl", "application/jsonl", write_jsonl},
    {"xlsx", ".xlsx", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet", write_xlsx},
    {"perfetto", ".perfetto-trace", "application/octet-stream", write_perfetto},
};

}  // namespace

bool looks_exported(std::string_view head) {
  const bool is_workbook = head.starts_with("PK") && contains(head, "[Content_Types].xml");
  return is_workbook || head.starts_with("\x89PNG") || looks_like_perfetto_export(head);
}

const Format& format_named(std::string_view name) {
  for (const Format& format : kFormats) {
    if (boost::iequals(name, format.name) || boost::iequals(name, format.extension)) return format;
  }
  throw Error(Error::Kind::kUsage,
              name.empty() ? "no format is given" : fmt::format("there is no format {}", name),
              "Give --format csv, jsonl, xlsx or perfetto.");
}

}  // namespace frameowl::exports
