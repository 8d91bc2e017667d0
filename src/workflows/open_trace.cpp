#include "workflows/open_trace.h"

#include "base/error.h"
#include "base/naming_errors.h"
#include "base/unpack.h"
#include "base/utf8_source.h"
#include "formats/perfetto/reader.h"
#include "formats/systrace/reader.h"

namespace frameowl {
namespace {

constexpr std::size_t kHeadBytes = std::size_t{64} << 10;

Trace read_by_content(std::unique_ptr<ByteSource> source, unsigned threads) {
  source = unpack(std::move(source));
  const std::string_view head = source->peek(kHeadBytes);
  if (head.empty()) {
    throw Error(Error::Kind::kInput, source->was_cut() ? "is cut off before its first data" : "is empty",
                "Copy it from the phone again once the recording has ended, or record it again.");
  }
  if (perfetto::looks_like_trace(head)) return perfetto::read_trace(*source, {threads});
  source = as_utf8(std::move(source));
  if (systrace::looks_like_trace(source->peek(systrace::kHeadBytes)))
    return systrace::read_trace(*source, {threads});
  throw Error(
      Error::Kind::kInput, "is not a trace that Frameowl reads",
      "Give a Perfetto trace (protobuf) or a systrace (text, HTML or .ctrace); it may be gzipped or zipped.");
}

}  // namespace

Trace read_any_trace(std::unique_ptr<ByteSource> source, const std::string& name, unsigned threads) {
  return naming_errors(name, [&] { return read_by_content(std::move(source), threads); });
}

Trace open_trace(const std::string& path, unsigned threads, Progress progress) {
  return naming_errors(path == "-" ? "standard input" : path,
                       [&] { return read_by_content(open_file(path, std::move(progress)), threads); });
}

}  // namespace frameowl
