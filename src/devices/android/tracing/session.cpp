#include "devices/android/tracing/session.h"

#include <fmt/format.h>

#include "base/text.h"
#include "devices/android/adb/quote.h"

namespace frameowl::devices::android {
namespace {

// The last flush, stopping the sources and writing the file each take up to a few seconds.
constexpr Nanos kTimeToStop = 30 * kSecond;

}  // namespace

TraceSession::TraceSession(Workspace& workspace, const std::string& config)
    : workspace_(workspace),
      path_(workspace.new_trace_path()),
      process_(workspace.phone().start("echo $$; exec perfetto --txt -c - -o " + path_)) {
  const Deadline deadline = workspace.phone().options().wait_limit.deadline();
  try {
    process_.write(config, deadline);
    process_.close_input(deadline);
  } catch (const LinkError& error) {
    // If it is perfetto that has gone, what it said is still to be read.
    if (!error.is(kDisconnected)) throw;
  }
  while (read(deadline), !log_.connected || !process_.output().out.ends_with('\n'))
    deadline.check("perfetto");
}

bool TraceSession::read(const Deadline& deadline) {
  if (!process_.read(deadline)) return false;
  log_ = PerfettoLog::parse(process_.output().err, path_);
  if (log_.refused || (ended() && (!process_.output().ok() || !log_.connected))) {
    throw LinkError(kPerfettoFailed, say("perfetto failed on the phone: {}", remarks()));
  }
  return true;
}

void TraceSession::follow(Nanos length) {
  for (const Deadline deadline(length, {}); !ended() && read(deadline) && !deadline.passed();) {
  }
}

void TraceSession::stop() {
  follow(0);
  if (ended()) return;
  const std::vector<std::string_view> pid = words_of(process_.output().out);
  if (pid.empty()) bad_data(say("no pid of perfetto"));
  workspace_.shell().run(command_line({"kill", "-TERM", std::string(pid[0])}));
  const Deadline deadline(kTimeToStop + workspace_.phone().options().wait_limit.timeout, {});
  while (read(deadline), !ended()) deadline.check("perfetto");
}

std::vector<WrittenTrace> TraceSession::take_written() {
  const std::size_t from = std::exchange(taken_, log_.written.size());
  return {log_.written.begin() + static_cast<std::ptrdiff_t>(from), log_.written.end()};
}

}  // namespace frameowl::devices::android
