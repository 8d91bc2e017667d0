#include "import/open_instruments.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <boost/algorithm/string/trim.hpp>
#include <filesystem>
#include <thread>

#include "import/xctrace/reader.h"
#include "os/child_process.h"
#include "os/descriptor.h"
#include "os/input_file.h"
#include "os/temporary_folder.h"

namespace frameowl {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMaxLogBytes = 400;

Error failed_export(std::string_view why) {
  return {Error::Kind::kInput, fmt::format("cannot be exported: {}", why),
          "Check that Instruments opens it, and that xcode-select names an Xcode as new as the one that "
          "recorded it."};
}

class AppendedFile {
 public:
  explicit AppendedFile(std::string path)
      : path_(std::move(path)),
        descriptor_(open(path_.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, S_IRUSR | S_IWUSR)) {
    if (!descriptor_) throw failed_export(std::strerror(errno));
  }

  int descriptor() const { return descriptor_.number(); }
  std::uint64_t size() const { return lseek(descriptor(), 0, SEEK_END); }
  std::unique_ptr<ByteSource> read() const { return open_file(path_); }

 private:
  std::string path_;
  Descriptor descriptor_;
};

// All exports go to one file, one after the other.
class Exporter {
 public:
  Exporter(const std::string& path, const Clock& clock) : path_(fs::absolute(path)), clock_(clock) {}

  void add(const std::vector<std::string>& query) {
    std::vector<std::string> command = {"xcrun", "xctrace", "export", "--input", path_};
    command.insert(command.end(), query.begin(), query.end());
    const Nanos start = clock_();
    const std::unique_ptr<ChildProcess> child = launch(command);
    while (!child->poll()) {
      if (clock_() - start > xctrace::kMaxExportTime)
        throw too_much(fmt::format("took over {} s", xctrace::kMaxExportTime / kSecond));
      if (output_.size() + log_.size() > xctrace::kMaxExportBytes)
        throw too_much(fmt::format("wrote over {} MiB", xctrace::kMaxExportBytes >> 20));
      std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    if (child->wait() != 0) {
      throw failed_export(fmt::format("xctrace ended with {}: {}", child->wait(),
                                      boost::trim_copy(std::string(log_.read()->peek(kMaxLogBytes)))));
    }
  }

  std::unique_ptr<ByteSource> read() const { return output_.read(); }

 private:
  static Error too_much(std::string_view what) {
    return {Error::Kind::kInput, fmt::format("is too long: xctrace {} to export it", what),
            "Record a shorter run, or one with fewer instruments."};
  }

  std::unique_ptr<ChildProcess> launch(const std::vector<std::string>& command) const {
    try {
      return std::make_unique<ChildProcess>(
          command, ChildOptions{.output = output_.descriptor(), .errors = log_.descriptor()});
    } catch (const Error&) {
      throw Error(
          Error::Kind::kInput, "is an Instruments trace, which only a Mac with Xcode can open",
          "Analyze it there, or export it there and give the XML: xcrun xctrace export --input NAME.trace "
          "--xpath '/trace-toc/run/data/table[@schema=\"hitches\"]' > hitches.xml");
    }
  }

  std::string path_;
  const Clock& clock_;
  TemporaryFolder folder_;
  AppendedFile output_{folder_.path("export.xml")};
  AppendedFile log_{folder_.path("log")};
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
    throw Error(Error::Kind::kInput, "has no displayed surfaces, hitches or hangs in its last run",
                "Record with the template Animation Hitches, or add the instrument Display.");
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
