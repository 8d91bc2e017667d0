#include "import/open_instruments.h"

#include <algorithm>
#include <filesystem>

#include "import/program_output.h"
#include "import/xctrace/reader.h"

namespace frameowl {
namespace {

namespace fs = std::filesystem;

// All exports go to one file, one after the other.
class Exporter {
 public:
  Exporter(const std::string& path, const Clock& clock) : path_(fs::absolute(path)), output_(clock) {}

  void add(const std::vector<std::string>& query) {
    std::vector<std::string> command = {"xcrun", "xctrace", "export", "--input", path_};
    command.insert(command.end(), query.begin(), query.end());
    const ProgramResult result = output_.add(command, {xctrace::kMaxExportTime, xctrace::kMaxExportBytes});
    if (result.end != ProgramResult::kDone) throw error_of(result);
  }

  std::unique_ptr<ByteSource> read() const { return output_.read(); }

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
  ProgramOutput output_;
};

void export_last_run(Exporter& exporter) {
  using namespace xctrace;
  exporter.add({"--toc"});
  const xctrace::ListedRun run = read_contents(*exporter.read()).runs.back();
  bool has_any = false;
  for (const std::string_view table : {kSurfacesTable, kHitchesTable, kOlderHitchesTable, kHangsTable}) {
    if (std::ranges::count(run.tables, table) == 0) continue;
    has_any = true;
    // One at a time, since an export of several does not give each its schema.
    exporter.add({"--xpath", fmt::format(R"(/trace-toc/run[@number="{}"]/data/table[@schema="{}"])",
                                         run.number, table)});
  }
  if (!has_any) {
    throw Error(Error::Kind::kInput, say("has no displayed surfaces, hitches or hangs in its last run"),
                say("Record with the template Animation Hitches, or add the instrument Display."));
  }
}

}  // namespace

bool is_instruments_trace(const std::string& path) {
  std::error_code ignored;
  return fs::is_directory(path, ignored) && (fs::exists(fs::path(path) / "form.template", ignored) ||
                                             fs::exists(fs::path(path) / "corespace", ignored) ||
                                             fs::canonical(path, ignored).extension() == ".trace");
}

Run open_instruments_trace(const std::string& path, const Clock& clock) {
  Exporter exporter(path, clock);
  export_last_run(exporter);
  return xctrace::read_trace(*exporter.read());
}

std::string export_instruments_trace(const std::string& path) {
  const Clock clock = steady_now;
  Exporter exporter(path, clock);
  export_last_run(exporter);
  return exporter.read()->read_all(SIZE_MAX);
}

}  // namespace frameowl
