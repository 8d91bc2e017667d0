#include "import/open_instruments.h"

#include <algorithm>
#include <filesystem>

#include "base/parallel.h"
#include "import/export_folder.h"
#include "import/program_output.h"
#include "import/xctrace/reader.h"
#include "import/xctrace/thread_rows.h"
#include "import/xctrace/xml.h"

namespace frameowl {
namespace {

namespace fs = std::filesystem;

// Gathers all exports as one text.
class Exporter {
 public:
  Exporter(const std::string& path, const Clock& clock) : path_(fs::absolute(path).string()), clock_(clock) {}

  void add(const std::vector<std::string>& query) {
    if (const ProgramResult result = try_to_add(query); result.end != ProgramResult::kDone)
      throw error_of(result);
  }

  // Nothing is added unless all of it could be.
  ProgramResult try_to_add(const std::vector<std::string>& query) {
    // Room for the notes on tables that failed.
    constexpr std::uint64_t kMostText = xctrace::kMaxExportBytes - (1 << 20);
    std::vector<std::string> command = {"xcrun", "xctrace", "export", "--input", path_};
    command.insert(command.end(), query.begin(), query.end());
    ProgramOutput output(clock_);
    ProgramResult result = output.add(
        command, {xctrace::kMaxExportTime, kMostText - std::min<std::uint64_t>(kMostText, text.size())});
    if (result.end == ProgramResult::kDone) text += output.read()->read_all(SIZE_MAX);
    return result;
  }

  std::string text;

 private:
  static Error error_of(const ProgramResult& result) {
    if (result.end == ProgramResult::kAbsent) {
      return {Error::Kind::kInput, say("is an Instruments trace, which only a Mac with Xcode can open"),
              say("Analyze it there, or export it there and give the XML: xcrun xctrace export --input "
                  "NAME.trace "
                  "--xpath '/trace-toc/run/data/table[@schema=\"hitches\"]' > hitches.xml")};
    }
    if (result.end == ProgramResult::kFailed) {
      return {
          Error::Kind::kInput,
          say("cannot be exported: xctrace ended with {}: {}", result.exit_code, result.log),
          say("Check that Instruments opens it, and that xcode-select names an Xcode as new as the one that "
              "recorded it.")};
    }
    return {Error::Kind::kInput,
            result.end == ProgramResult::kTookTooLong
                ? say("is too long: xctrace took over {} s to export it", xctrace::kMaxExportTime / kSecond)
                : say("is too long: xctrace wrote over {} MiB to export it", xctrace::kMaxExportBytes >> 20),
            say("Record a shorter run, or one with fewer instruments.")};
  }

  std::string path_;
  const Clock& clock_;
};

std::string export_last_run(const std::string& path, const Clock& clock) {
  using namespace xctrace;
  Exporter exporter(path, clock);
  exporter.add({"--toc"});
  const ListedRun run = read_contents(*open_memory(exporter.text)).runs.back();
  const auto has = [&](std::string_view table) { return std::ranges::count(run.tables, table) > 0; };
  // One at a time, since an export of several does not give each its schema.
  const auto query_for = [&](std::string_view table) -> std::vector<std::string> {
    return {"--xpath",
            fmt::format(R"(/trace-toc/run[@number="{}"]/data/table[@schema="{}"])", run.number, table)};
  };
  const std::size_t contents = exporter.text.size();
  for (const std::string_view table : {kSurfacesTable, kHitchesTable, kOlderHitchesTable, kHangsTable}) {
    if (has(table)) exporter.add(query_for(table));
  }
  // These only explain those, and xctrace crashes on some of them.
  for (const std::span<const std::string_view> tables :
       {std::span<const std::string_view>(kStageTables), ThreadRows::tables()}) {
    for (const std::string_view table : tables) {
      if (has(table) && exporter.try_to_add(query_for(table)).end != ProgramResult::kDone)
        exporter.text += fmt::format(R"(<{0}><not-exported table="{1}"/></{0}>)", kTablesRoot, table);
    }
  }
  if (exporter.text.size() == contents) {
    throw Error(Error::Kind::kInput,
                say("has no displayed surfaces, hitches, hangs or samples in its last run"),
                say("Record with the template Animation Hitches or Time Profiler."));
  }
  return std::move(exporter.text);
}

}  // namespace

bool is_instruments_trace(const std::string& path) {
  std::error_code ignored;
  return fs::is_directory(path, ignored) && (fs::exists(fs::path(path) / "form.template", ignored) ||
                                             fs::exists(fs::path(path) / "corespace", ignored) ||
                                             fs::canonical(path, ignored).extension() == ".trace");
}

Run open_instruments_trace(const std::string& path, const Clock& clock) {
  const std::string text = export_last_run(path, clock);
  return xctrace::read_trace(*open_memory(text), {}, core_count());
}

std::string export_instruments_trace(const std::string& path) {
  if (is_instruments_trace(path)) return export_last_run(path, steady_now);
  return join_exports(exports_in(path))->read_all(xctrace::kMaxExportBytes);
}

}  // namespace frameowl
