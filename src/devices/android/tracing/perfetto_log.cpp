#include "devices/android/tracing/perfetto_log.h"

#include <fmt/format.h>

#include "base/text.h"

namespace frameowl::devices::android {
namespace {

// A line is "[123.456] perfetto_cmd.cc:789 message", on older phones in colour and without the time.
std::string message_of(std::string_view line) {
  std::string plain;
  for (std::size_t i = 0; i < line.size(); ++i) {
    if (line[i] == '\x1b') {
      i = std::min(line.find('m', i), line.size());
    } else if (static_cast<unsigned char>(line[i]) >= ' ') {
      plain += line[i];
    }
  }
  const std::size_t source = plain.find(".cc:");
  if (source != std::string::npos) plain.erase(0, plain.find_first_not_of("0123456789 ", source + 4));
  return plain;
}

void read_written(std::string_view message, const std::string& path, PerfettoLog& log) {
  const std::vector<std::string_view> words = words_of(message);
  if (words.size() != 5 || !words[4].starts_with(path)) return;
  const WrittenTrace trace{std::string(words[4]), leading_number<std::uint64_t>(words[1]).value_or(0)};
  const bool ours = trace.path.find_first_not_of(".0123456789", path.size()) == std::string::npos;
  if (ours && trace.bytes > 0) log.written.push_back(trace);
}

}  // namespace

Message PerfettoLog::last_words() const {
  constexpr std::size_t kRemarksShown = 4;
  if (remarks.empty()) return say("it gave no reason");
  const auto shown = static_cast<std::ptrdiff_t>(std::min(remarks.size(), kRemarksShown));
  return fmt::format("{}", fmt::join(remarks.end() - shown, remarks.end(), "; "));
}

PerfettoLog PerfettoLog::parse(std::string_view text, const std::string& path) {
  PerfettoLog log;
  for (const std::string_view line : lines_of(text.substr(0, text.rfind('\n') + 1))) {
    const std::string message = message_of(line);
    if (message.starts_with("Connected to the Perfetto traced service")) {
      log.connected = true;
    } else if (message.starts_with("Wrote ")) {
      read_written(message, path, log);
    } else if (message.starts_with("Trace written into the output file")) {
      log.written.push_back({path});
    } else if (!message.empty()) {
      log.refused = log.refused || message.starts_with("Service error");
      log.remarks.push_back(message);
    }
  }
  return log;
}

}  // namespace frameowl::devices::android
