#include "os/child_process.h"

#include <array>

#include "os/file.h"
#include "os/host_calls.h"
#include "os/system_reason.h"

namespace frameowl {
namespace {

// In a group of its own. Returns what it prints.
File start_with_pipe(std::optional<ChildProcess>& child, const std::vector<std::string>& command) {
  auto [ours, theirs] = host::open_pipe();
  child.emplace(command, ChildOptions{.output = theirs.number(), .own_group = true});
  return File(std::move(ours));
}

bool read_more(const File& pipe, std::string& text) {
  std::array<char, 4096> buffer{};
  const std::size_t count = pipe.read_some(buffer).value_or(0);
  text.append(buffer.data(), count);
  return count > 0;
}

}  // namespace

Error host::cannot_start(const std::string& program, int reason) {
  return {Error::Kind::kUsage, say("cannot start {}: {}", program, system_reason(reason)),
          say("Check that the program is installed, and that it is on PATH.")};
}

ChildProcess::~ChildProcess() {
  stop(Stop::kKill);
  wait();
}

std::optional<int> ChildProcess::poll() {
  reap(false);
  return result_;
}

int ChildProcess::wait() {
  while (!result_) reap(true);
  return *result_;
}

std::string start_for_first_line(std::optional<ChildProcess>& child,
                                 const std::vector<std::string>& command) {
  const File pipe = start_with_pipe(child, command);
  std::string text;
  while (text.find('\n') == std::string::npos) {
    if (!read_more(pipe, text)) return {};
  }
  return text.substr(0, text.find('\n'));
}

std::optional<std::string> output_of(const std::vector<std::string>& command) {
  std::optional<ChildProcess> child;
  const File pipe = start_with_pipe(child, command);
  std::string text;
  while (read_more(pipe, text)) continue;
  return child->wait() == 0 ? std::optional(text) : std::nullopt;
}

}  // namespace frameowl
