#include "devices/android/tracing/trace_stream.h"

#include <fmt/core.h>

#include "base/text.h"
#include "devices/android/adb/quote.h"

namespace frameowl::devices::android {
namespace {

constexpr std::size_t kPieceBytes = 1 << 20;
constexpr std::size_t kSuffixLetters = 6;
// Each command is a process on the phone.
constexpr std::size_t kPiecesRemovedTogether = 4;
constexpr std::string_view kOverLine = "frameowl-over\n";

}  // namespace

// Each empty line lets it go on. Any other, silence, or the end of the link stops perfetto, while `split`
// still drains the pipe. The files go when the link does. SELinux lets perfetto use a shell's pipes, but
// neither its files nor adbd's socket. mksh's `read -t` fails with 2 when a child ends meanwhile.
std::string streaming_command(const std::string& config, const std::string& spool) {
  return fmt::format(
      "trap '' HUP; {{ printf %s {0} | perfetto --txt -c - -o - & "
      "while {{ read -t {1} word 2>/dev/null || [ $? = 2 ]; }} && [ -z \"$word\" ] && kill -0 $! "
      "2>/dev/null; "
      "do :; done; "
      "kill $! 2>/dev/null; wait; echo frameowl-over >&2; while read word; do :; done; }} | "
      "{{ split -a {2} -b {3} - {4}; rm -f {4}*; }}",
      shell_word(config), kLongestBacklog / kSecond, kSuffixLetters, kPieceBytes, spool);
}

TraceStream::TraceStream(Workspace& workspace, const std::string& config)
    : workspace_(workspace),
      spool_(workspace.new_spool()),
      process_(workspace.phone().start(streaming_command(config, spool_))) {
  const Deadline deadline = workspace.phone().options().wait_limit.deadline();
  while (!log_.connected && !perfetto_is_over_) {
    deadline.check("perfetto");
    send("\n");
    listen(50 * kMillisecond);
  }
}

void TraceStream::send(std::string_view line) {
  process_.write(line, workspace_.phone().options().wait_limit.deadline());
}

void TraceStream::listen(Nanos length) {
  if (!process_.read(Deadline(length, {}))) return;
  std::string said = process_.output().err;
  const std::size_t over = said.find(kOverLine);
  if (over != std::string::npos) said.erase(over);
  perfetto_is_over_ = over != std::string::npos;
  log_ = PerfettoLog::parse(said, "-");
  if (log_.refused || process_.ended() || (perfetto_is_over_ && !log_.connected))
    throw LinkError(kPerfettoFailed, say("perfetto failed on the phone: {}", remarks()));
}

std::string TraceStream::path_of(std::size_t piece) const {
  std::string suffix(kSuffixLetters, 'a');
  for (auto letter = suffix.rbegin(); letter != suffix.rend(); ++letter, piece /= 26)
    *letter = static_cast<char>('a' + piece % 26);
  return spool_ + suffix;
}

std::string TraceStream::read() {
  // Known before the files are read, so that those are whole by then.
  const bool was_over = perfetto_is_over_;
  listen(0);
  std::vector<std::string> commands = {fmt::format("tail -c +{} {}", offset_ + 1, path_of(piece_))};
  if (piece_ - oldest_piece_ >= kPiecesRemovedTogether) {
    std::vector<std::string> removal = {"rm", "-f"};
    while (oldest_piece_ < piece_) removal.push_back(path_of(oldest_piece_++));
    commands.push_back(command_line(removal));
  }
  // A piece that is not begun yet gives nothing.
  std::string bytes = std::move(workspace_.shell().run_batch(commands)[0].out);
  offset_ += bytes.size();
  caught_up_ = offset_ < kPieceBytes;
  if (!caught_up_) {
    ++piece_;
    offset_ = 0;
  } else if (!perfetto_is_over_) {
    send("\n");
  }
  ended_ = was_over && caught_up_;
  return bytes;
}

void TraceStream::stop() { send("stop\n"); }

}  // namespace frameowl::devices::android
