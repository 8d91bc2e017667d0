#include "analysis/analyze.h"
#include "base/parallel.h"
#include "os/output_file.h"
#include "output/analysis/analysis_views.h"
#include "output/charts/recording_json.h"
#include "output/export/export.h"
#include "output/html/report.h"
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
  if (!item.is_recording()) return Response::of_file(path).as_download(item.name);
  const library::Library::Draft copy(services.library, item.name);
  library::copy_whole(path, copy.path());
  return Response::of_file(copy.path()).as_download(with_extension(item, kRecordingExtension));
}

Response export_analysis(const Item& item, const OpenItem& opened, const std::string& format) {
  const Run& run = opened.run();
  if (format == "html") {
    std::string name = item.name;
    std::ranges::replace(name, '/', '_');
    return Response("text/html; charset=utf-8", html::report(run, opened.analysis(), {name}))
        .as_download(with_extension(item, ".html"));
  }
  if (format == "json") {
    return Response("application/json", analysis_json(run, opened.analysis(), item.name))
        .as_download(with_extension(item, ".json"));
  }
  return Response("text/csv; charset=utf-8", frames_csv(run, analyze(run, {.threads = core_count()})))
      .as_download(with_extension(item, "-frames.csv"));
}

Response export_item(Services& services, const Request& request) {
  request.required("format");
  const std::string format =
      request.choice("format", {"html", "json", "frames", "csv", "jsonl", "xlsx", "perfetto", "sqlite"});
  const Item item = services.items.item(request.text("id"));
  if (format == "html" || format == "json" || format == "frames") {
    return export_analysis(item, *services.items.open(item.id), format);
  }
  require_recording(item);
  const library::Library::Draft scratch(services.library, item.name);
  const exports::Format& wanted = exports::format_named(format);
  OutputFile output(scratch.path());
  wanted.write(recording::Reader(services.library.path_of(item)),
               [&](std::string_view bytes) { output.write(bytes); });
  output.close();
  Response response = Response::of_file(scratch.path());
  response.type = wanted.media_type;
  return std::move(response).as_download(with_extension(item, wanted.extension));
}

}  // namespace

Routes download_routes(Services& services) {
  return {{"GET", "/api/library/{id}/file", with(services, file)},
          {"GET", "/api/library/{id}/export", with(services, export_item)},
          {"GET", "/api/library/{id}/attachments/{attachment}", with(services, attachment)}};
}

}  // namespace frameowl::server
