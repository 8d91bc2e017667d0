#include <fmt/core.h>

#include "analysis/analyze.h"
#include "app/gates/verdict.h"
#include "base/text.h"
#include "os/output_file.h"
#include "output/analysis/analysis_views.h"
#include "output/charts/recording_json.h"
#include "output/compare/compare_views.h"
#include "output/export/export.h"
#include "output/html/report.h"
#include "output/table/csv_row.h"
#include "server/routes/groups.h"

namespace frameowl::server {
namespace {

using library::Item;

constexpr std::string_view kRecordingExtension = ".frameowl";
constexpr std::string_view kTraceExtension = ".perfetto-trace";

std::string with_extension(const Item& item, std::string_view extension) {
  std::string_view stem = item.name;
  for (const std::string_view own : {kRecordingExtension, kTraceExtension}) {
    if (stem.ends_with(own)) stem.remove_suffix(own.size());
  }
  return std::string(stem) += extension;
}

// A renamed item gets back the extension that it came with.
std::string file_name(const Item& item) {
  const std::string extension =
      item.extension.empty() && item.format == "perfetto" && !contains(item.name, ".")
          ? std::string(kTraceExtension)
          : item.extension;
  return item.name.ends_with(extension) ? item.name : item.name + extension;
}

Response attachment_of(Services& services, const Item& item, const std::string& number) {
  std::string bytes = services.items.attachment_bytes(item, number);
  const std::string type = charts::image_type(bytes);
  if (!type.empty()) return {type, std::move(bytes)};
  return Response("application/octet-stream", std::move(bytes))
      .as_download(with_extension(item, "-" + number) += kTraceExtension);
}

Response attachment(Services& services, const Request& request) {
  return attachment_of(services, services.items.item(request.text("id")), request.text("attachment"));
}

Response file(Services& services, const Request& request) {
  const std::string id = request.text("id");
  const std::size_t separator = id.find(charts::kAttachmentSeparator);
  const Item item = services.items.item(id.substr(0, separator));
  if (separator != std::string::npos) return attachment_of(services, item, id.substr(separator + 1));
  const std::string path = services.library.path_of(item);
  if (!item.is_recording()) return Response::of_file(path).as_download(file_name(item));
  const library::Library::Draft copy(services.library, item.name);
  services.library.copy_recording(item, copy.path());
  return Response::of_file(copy.path()).as_download(with_extension(item, kRecordingExtension));
}

// What is on screen: the app and the range that the request names, in the item's own unit of time.
struct Shown {
  Shown(Services& services, const Request& request)
      : opened(services.items.open(request.text("id"))),
        unit(opened->run().capture.live ? kSecond : kMicrosecond),
        part(opened->analysis_of(request.text("app"), request.time("from", unit), request.time("to", unit))) {
  }

  const Analysis& analysis() const { return part ? *part : opened->analysis(); }

  compare::RunVerdict verdict(const Services& services) const {
    const std::vector<App>& apps = analysis().apps;
    return compare::verdict_on(opened->run(), analysis(), opened->name(),
                               services.trends.budget_of(apps.empty() ? "" : apps.front().name),
                               say("the budget"));
  }

  // Such as "-12s-30s", so that a part is not taken for the whole.
  std::string suffix() const {
    const Interval all = opened->run().span;
    const Interval window = analysis().window.clipped_to(all);
    if (window == all) return "";
    return fmt::format("-{:.1f}s-{:.1f}s", to_seconds(window.start - all.start),
                       to_seconds(window.end - all.start));
  }

  std::shared_ptr<const OpenItem> opened;
  Nanos unit;
  std::optional<Analysis> part;
};

Response verdict(Services& services, const Request& request) {
  return Json{{"verdict", to_json(Shown(services, request).verdict(services))}};
}

Response export_analysis(Services& services, const Request& request, const Item& item,
                         const std::string& format) {
  const Shown shown(services, request);
  const Run& run = shown.opened->run();
  if (format == "html") {
    std::string name = item.name;
    std::ranges::replace(name, '/', '_');
    return Response("text/html; charset=utf-8",
                    html::report(run, shown.analysis(), {.file = name, .verdict = shown.verdict(services)}))
        .as_download(with_extension(item, shown.suffix() + ".html"));
  }
  if (format == "json") {
    return Response("application/json", analysis_json(run, shown.analysis(), item.name))
        .as_download(with_extension(item, shown.suffix() + ".json"));
  }
  AnalysisOptions options = shown.opened->options();
  options.app = request.text("app");
  options.from = request.time("from", shown.unit);
  options.to = request.time("to", shown.unit);
  options.list_frames = true;
  const std::string name = with_extension(item, shown.suffix() + "-frames.csv");
  return Response("text/csv; charset=utf-8", csv_for(name, frames_csv(run, analyze(run, options))))
      .as_download(name);
}

Response export_item(Services& services, const Request& request) {
  request.required("format");
  const std::string format =
      request.choice("format", {"html", "json", "frames", "csv", "jsonl", "xlsx", "perfetto", "sqlite"});
  const Item item = services.items.item(request.text("id"));
  if (format == "html" || format == "json" || format == "frames")
    return export_analysis(services, request, item, format);
  require_recording(item);
  const bool is_part = request.time("from", kSecond) || request.time("to", kSecond);
  if (is_part && format == "sqlite")
    throw bad_request(say("SQLite holds the whole recording, and takes no range"));
  const library::Library::Draft renamed(services.library, item.name);
  if (!item.renamed_marks.empty()) services.library.copy_recording(item, renamed.path());
  const recording::Reader reader(item.renamed_marks.empty() ? services.library.path_of(item)
                                                            : renamed.path());
  exports::Part part(reader);
  part.for_spreadsheets = true;
  std::string suffix;
  if (is_part) {
    const Shown shown(services, request);
    part.range = shown.analysis().window;
    suffix = shown.suffix();
  }
  const library::Library::Draft scratch(services.library, item.name);
  const exports::Format& wanted = exports::format_named(format);
  OutputFile output(scratch.path());
  wanted.write(part, [&](std::string_view bytes) { output.write(bytes); });
  output.close();
  Response response = Response::of_file(scratch.path());
  response.type = wanted.media_type;
  return std::move(response).as_download(with_extension(item, suffix.append(wanted.extension)));
}

}  // namespace

Routes download_routes(Services& services) {
  return {{"GET", "/api/library/{id}/verdict", with(services, verdict)},
          {"GET", "/api/library/{id}/file", with(services, file)},
          {"GET", "/api/library/{id}/export", with(services, export_item)},
          {"GET", "/api/library/{id}/attachments/{attachment}", with(services, attachment)}};
}

}  // namespace frameowl::server
