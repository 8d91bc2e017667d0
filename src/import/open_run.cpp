#include "import/open_run.h"

#include "base/error.h"
#include "base/naming_errors.h"
#include "base/privacy.h"
#include "base/text.h"
#include "base/unpack.h"
#include "base/utf8_source.h"
#include "import/dumpsys/saved_dump.h"
#include "import/macrobenchmark/reader.h"
#include "import/open_instruments.h"
#include "import/perfetto/reader.h"
#include "import/systrace/container.h"
#include "import/systrace/reader.h"
#include "import/unpacked_recording.h"
#include "import/xctrace/reader.h"
#include "os/input_file.h"
#include "recording/reader.h"

namespace frameowl {
namespace {

constexpr std::size_t kHeadBytes = std::size_t{64} << 10;

Run read_text(ByteSource& text, unsigned threads) {
  if (xctrace::looks_like_export(text.peek(kHeadBytes))) return xctrace::read_trace(text);
  if (systrace::looks_like_trace(text.peek(systrace::kHeadBytes)))
    return systrace::read_trace(text, {threads});
  if (macrobenchmark::looks_like_results(text.peek(kHeadBytes))) return macrobenchmark::read_trace(text);
  if (dumpsys::looks_like_dump(text.peek(dumpsys::kHeadBytes))) return dumpsys::read_trace(text);
  throw Error(Error::Kind::kInput, "is not a trace, a dump or a recording that Frameowl reads",
              "Give a Perfetto trace, a systrace, a .frameowl recording, a dump of gfxinfo or SurfaceFlinger "
              "--latency, Macrobenchmark's JSON or an Instruments export. It may be gzipped or zipped.");
}

Run read_by_content(std::unique_ptr<ByteSource> source, unsigned threads) {
  source = unpack(std::move(source));
  const std::string_view head = source->peek(kHeadBytes);
  if (head.empty()) {
    throw Error(Error::Kind::kInput, source->was_cut() ? "is cut off before its first data" : "is empty",
                "Copy it from the phone again once the recording has ended, or record it again.");
  }
  if (recording::looks_like_recording(head)) return read_streamed_recording(*source);
  if (perfetto::looks_like_trace(head)) return perfetto::read_trace(*source, {threads});
  return read_text(*as_utf8(std::move(source)), threads);
}

// A report can quote a dump, but then it is JSON, a table of frames or a page.
bool is_measured_text(std::string_view head) {
  if (macrobenchmark::looks_like_results(head)) return true;
  if (head.starts_with('{') || head.starts_with("pid,process,")) return false;
  if (systrace::is_page(head)) return contains(head, "<title>Android System Trace</title>");
  return xctrace::looks_like_export(head) || systrace::looks_like_trace(head) ||
         dumpsys::looks_like_frames(head);
}

}  // namespace

bool holds_measurements(const std::string& path) {
  const std::unique_ptr<ByteSource> file = open_file(path);
  const std::string_view head = file->peek(kHeadBytes);
  return head.find('\0') != kNotFound || is_measured_text(head);
}

Run read_any_trace(std::unique_ptr<ByteSource> source, const std::string& name, unsigned threads) {
  return naming_errors(name, [&] { return read_by_content(std::move(source), threads); });
}

Run open_run(const std::string& path, unsigned threads, Progress progress) {
  keep_homes_private(path);
  if (path == "-") {
    return naming_errors("standard input",
                         [&] { return read_by_content(open_file(path, progress), threads); });
  }
  if (is_instruments_trace(path)) return naming_errors(path, [&] { return open_instruments_trace(path); });
  if (is_plain_recording(path)) return trace_of(recording::Reader(path).read_all());
  return naming_errors(path, [&] {
    std::unique_ptr<ByteSource> source = open_file(path, progress);
    if (std::filesystem::is_regular_file(path) && perfetto::looks_like_trace(source->peek(kHeadBytes)))
      return perfetto::read_trace(*map_windows(path, progress), {threads});
    return read_by_content(std::move(source), threads);
  });
}

}  // namespace frameowl
