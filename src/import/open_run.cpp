#include "import/open_run.h"

#include <filesystem>

#include "base/naming_errors.h"
#include "base/privacy.h"
#include "base/text.h"
#include "base/unpack.h"
#include "base/utf8_source.h"
#include "import/export_folder.h"
#include "import/formats.h"
#include "import/open_instruments.h"
#include "import/perfetto/reader.h"
#include "import/systrace/container.h"
#include "import/unpacked_recording.h"
#include "import/xctrace/reader.h"
#include "json/schema.h"
#include "model/live/recorded_run.h"
#include "recording/reader.h"

namespace frameowl {

extern const FormatReader kRecordingReader = {
    .recognises = recording::looks_like_recording,
    .read = [](ByteSource& source, unsigned) { return read_streamed_recording(source); }};

namespace {

constexpr std::size_t kHeadBytes = std::size_t{64} << 10;

const FormatReader* reader_for(ByteSource& source, bool is_text) {
  for (const FormatReader* const reader : format_readers()) {
    if (reader->is_text == is_text && reader->recognises(source.peek(reader->head_bytes))) return reader;
  }
  return nullptr;
}

Run read_unpacked(std::unique_ptr<ByteSource> source, unsigned threads) {
  if (source->peek(1).empty()) {
    throw Error(Error::Kind::kInput,
                source->was_cut() ? say("is cut off before its first data") : say("is empty"),
                say("Copy it from the phone again once the recording has ended, or record it again."));
  }
  if (const FormatReader* const reader = reader_for(*source, false)) {
    if (was_copied_as_text(source->peek(kHeadBytes))) throw refusal_of_text_copy();
    return reader->read(*source, threads);
  }
  source = as_utf8(std::move(source));
  if (const FormatReader* const reader = reader_for(*source, true)) return reader->read(*source, threads);
  const std::string_view head = source->peek(kHeadBytes);
  throw was_copied_as_text(head) ? refusal_of_text_copy() : refusal_of_unknown(head);
}

Run read_by_content(std::unique_ptr<ByteSource> source, unsigned threads) {
  const bool may_be_spoiled = was_copied_as_text(source->peek(kHeadBytes));
  try {
    return read_unpacked(unpack(std::move(source)), threads);
  } catch (const Error&) {
    if (may_be_spoiled) throw refusal_of_text_copy();
    throw;
  }
}

// A file on disk is mapped, which saves copying a long trace.
Run read_file_at(const std::string& path, unsigned threads, const OpenOptions& options) {
  if (path != "-" && is_instruments_trace(path)) return open_instruments_trace(path);
  if (std::error_code ignored; path != "-" && std::filesystem::is_directory(path, ignored))
    return xctrace::read_trace(*join_exports(exports_in(path)), {}, threads);
  std::unique_ptr<ByteSource> source = open_file(path, options.progress);
  if (path != "-" && std::filesystem::is_regular_file(path) &&
      perfetto::looks_like_trace(source->peek(kHeadBytes)))
    return perfetto::read_trace(*map_windows(path, options.progress),
                                {.threads = threads, .keeps_idle_states = !options.only_to_analyze});
  return read_by_content(std::move(source), threads);
}

Run with_named_code(Run run, Build build = Build::kUnderTest) {
  name_code(run, build);
  return run;
}

}  // namespace

bool holds_measurements(const std::string& path) {
  const std::unique_ptr<ByteSource> file = open_file(path);
  const std::string_view head = file->peek(kHeadBytes);
  if (head.find('\0') != kNotFound) return true;
  // A report can quote a dump, but then it is JSON, a table of frames or a page.
  if (starts_as_json_document(head) || head.starts_with("pid,process,")) return false;
  if (systrace::is_page(head)) return contains(head, "<title>Android System Trace</title>");
  return reader_for(*file, true) != nullptr;
}

Run read_any_trace(std::unique_ptr<ByteSource> source, const std::string& name, unsigned threads) {
  return naming_errors(name, [&] { return with_named_code(read_by_content(std::move(source), threads)); });
}

Run open_exports(const std::vector<std::string>& paths, unsigned threads) {
  for (const std::string& path : paths) keep_homes_private(path);
  const std::unique_ptr<ByteSource> joined = join_exports(paths);
  return naming_errors(say_joined({paths.begin(), paths.end()}),
                       [&] { return with_named_code(xctrace::read_trace(*joined, {}, threads)); });
}

Run open_run(const std::string& path, unsigned threads, const OpenOptions& options) {
  keep_homes_private(path);
  if (path != "-" && is_plain_recording(path)) return run_of(recording::Reader(path).read_all());
  return naming_errors(path == "-" ? say("standard input") : Message(path),
                       [&] { return with_named_code(read_file_at(path, threads, options), options.build); });
}

}  // namespace frameowl
